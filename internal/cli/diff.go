package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"

	"memhook/internal/claude"
	"memhook/internal/disk"
	"memhook/internal/history"
	"memhook/internal/memory"
	"memhook/internal/quote"
	"memhook/internal/secret"
)

const diffContext = 3

func (a *app) diffCommand() *cobra.Command {
	return &cobra.Command{
		Use: "diff [REV] [PATH]", Short: "Show what the last conversation changed, or the changes since a revision", Args: cobra.MaximumNArgs(2),
		RunE: a.inProject(func(ctx context.Context, w *memory.Workspace, args []string) error {
			if len(args) == 1 && (memory.IsMarkdown(args[0]) || strings.ContainsAny(args[0], `/\`) || disk.Exists(a.abs(w, args[0]))) {
				args = []string{"", args[0]}
			}
			args = append(args, "", "")
			repos, path, err := a.histories(w, args[1])
			if err != nil {
				return err
			}
			var versions []history.Version
			if args[0] == "" {
				versions, err = lastConversation(ctx, repos)
			} else {
				versions, err = since(ctx, repos, args[0])
			}
			versions = slices.DeleteFunc(versions, func(v history.Version) bool {
				return path != "" && path != v.After.Store.Dir && !disk.Within(path, v.After.Path)
			})
			for _, v := range versions {
				a.printDiff(w.Display(v.After.Path), v.Before.Raw, v.After.Raw, diffContext)
			}
			if len(versions) == 0 && err == nil {
				a.warn("no changes")
			}
			return err
		}),
	}
}

// lastConversation returns the changes, in all stores, of the conversation that last changed any.
func lastConversation(ctx context.Context, repos []*history.Repo) ([]history.Version, error) {
	var latest history.Revision
	each := make([]history.Revision, len(repos))
	for i, repo := range repos {
		var err error
		if each[i], err = repo.Conversation(ctx); err != nil {
			return nil, err
		}
		if each[i].Time.After(latest.Time) {
			latest = each[i]
		}
	}
	var all []history.Version
	for i, repo := range repos {
		if each[i].Session == latest.Session {
			versions, err := repo.Versions(ctx, each[i].Changes)
			if all = append(all, versions...); err != nil {
				return nil, err
			}
		}
	}
	return all, nil
}

// since compares the disk with a revision, in the stores that have it.
func since(ctx context.Context, repos []*history.Repo, rev string) ([]history.Version, error) {
	var all []history.Version
	found, unknown := false, errors.New("there is no history yet")
	for _, repo := range repos {
		id, err := repo.Resolve(ctx, rev)
		if err != nil {
			unknown = err
			continue
		}
		versions, err := repo.Since(ctx, id)
		if all, found = append(all, versions...), true; err != nil {
			return nil, err
		}
	}
	if !found {
		return nil, unknown
	}
	return all, nil
}

// printDiff masks both texts whole, since a hunk may hold only the middle of a private key.
func (a *app) printDiff(name, before, after string, context int) {
	before, after = secret.Redact(claude.Decode(before)), secret.Redact(claude.Decode(after))
	name = quote.Line(name)
	diff, _ := udiff.ToUnified(name, name, before, udiff.Lines(before, after), context) // the edits are its own
	var b strings.Builder
	for line := range strings.Lines(quote.Block(diff)) {
		if i := strings.IndexByte("-+@", line[0]); i >= 0 && a.colour {
			line = "\x1b[" + []string{"31", "32", "36"}[i] + "m" + strings.TrimSuffix(line, "\n") + "\x1b[0m\n"
		}
		b.WriteString(line)
	}
	fmt.Fprint(a.Stdout, b.String())
}
