package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"memhook/internal/disk"
	"memhook/internal/memory"
	"memhook/internal/quote"
	"memhook/internal/tidy"
)

func (a *app) indexCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "index DIR", Short: "Build a capped index of a folder of documents; prints it unless --write", Args: cobra.ExactArgs(1)}
	write := cmd.Flags().Bool("write", false, "write DIR/"+tidy.GeneratedName)
	check := cmd.Flags().Bool("check", false, "exit 1 if DIR/"+tidy.GeneratedName+" is out of date")
	cmd.MarkFlagsMutuallyExclusive("write", "check")
	cmd.RunE = a.inProject(func(ctx context.Context, w *memory.Workspace, args []string) error {
		dir := a.abs(w, args[0])
		index, err := tidy.Index(dir, w.Shape(dir), a.ignores(ctx, w))
		switch name := w.Display(index.Path); {
		case err != nil:
		case *check && !index.Fresh():
			err = fmt.Errorf("%s is out of date; run `memhook index %s --write`", name, quote.Path(args[0]))
		case *check:
		case !*write:
			_, err = fmt.Fprint(a.Stdout, index.Text)
		case index.Fresh():
			a.say(name + " is up to date")
		default:
			if err = disk.Write(index.Path, []byte(index.Text), disk.Shared); err == nil {
				a.say(fmt.Sprintf("wrote %s: %s of %s", name, quote.Number(index.Listed), quote.Count(index.Documents, "document")))
			}
		}
		return err
	})
	return cmd
}
