package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"memhook/hooks"
)

func (a *app) hookCommand() *cobra.Command {
	var explain bool
	cmd := &cobra.Command{
		Use: "hook", Short: "Answer one hook event from stdin; this is what Claude Code runs", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if a.typed {
				return errors.New("pipe a hook event in, as JSON")
			}
			a.code = hooks.Run(a.Host, explain)
			return nil
		},
	}
	cmd.Flags().BoolVar(&explain, "explain", false, "say on stderr why the answer is what it is")
	return cmd
}
