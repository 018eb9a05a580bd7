package cli

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"memhook/internal/history"
	"memhook/internal/memory"
	"memhook/internal/secret"
)

func (a *app) restoreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "restore PATH...",
		Short: "Bring back a deleted file or store, or a file's previous version",
		Long: "Bring back a deleted file, the files deleted from a folder, or the previous version of a file that exists.\n" +
			"The present state is saved first, so restoring a file again undoes it.",
		Args: cobra.MinimumNArgs(1),
	}
	var want history.Restoration
	cmd.Flags().StringVar(&want.From, "from", "", "take the version of this `REV`, as memhook log shows it")
	cmd.Flags().BoolVar(&want.Force, "force", false, "overwrite a file that holds a secret, whose only copy that is")
	cmd.RunE = a.inProject(func(ctx context.Context, w *memory.Workspace, args []string) error {
		var errs []error
		for _, arg := range args {
			errs = append(errs, a.restore(ctx, w, arg, want))
		}
		return errors.Join(errs...)
	})
	return cmd
}

func (a *app) restore(ctx context.Context, w *memory.Workspace, arg string, want history.Restoration) error {
	repos, path, err := a.histories(w, cmp.Or(arg, "."))
	if err != nil {
		return err
	}
	want.Path = path
	versions, err := repos[0].Restore(ctx, want, a.occasion(history.ByRestore))
	for _, v := range versions {
		line := "restored " + w.Display(v.Before.Path)
		if secret.Masked(v.Before.Text) {
			line += "; a secret in it comes back masked, since the history never had it"
		}
		a.say(line)
	}
	if len(versions) == 0 && err == nil {
		a.say(w.Display(path) + " is as in that revision already")
	}
	return err
}
