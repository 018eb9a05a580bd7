package history

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"memhook/internal/disk"
)

// publish builds and signs the commit beside the user's index, holding no lock, so that a failure or a kill
// up to then leaves no trace. Only the last step, which waits for nobody, touches the index and the branch.
func (b *Branch) publish(ctx context.Context, p *plan, message string) (string, error) {
	commit, err := b.build(ctx, p, message)
	if err != nil {
		return "", err
	}
	// A signer may have taken seconds.
	if err := b.busy(); err != nil {
		return "", err
	}
	if b.head(ctx) != p.head {
		return "", errors.Join(context.Cause(ctx), errors.New("the branch moved meanwhile"))
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), commitBudget)
	defer cancel()
	// One process, which outlives a memhook that is killed, does both. The index goes first: a branch
	// ahead of it would make the user's next commit revert ours.
	const both = `alias.memhook-publish=!f() { git update-index -z --index-info && git update-ref -m "$1" HEAD "$2" "$3"; }; f`
	g := b.git
	g.options = append(slices.Clone(g.options), "-c", both)
	subject, _, _ := strings.Cut(message, "\n")
	entries := indexInfo(p, len(commit), func(c *changed) (string, string) { return c.mode, c.id })
	if _, err := g.line(ctx, entries, "memhook-publish", "commit: "+subject, commit, p.head); err != nil {
		b.unstage(ctx, p, len(commit))
		return "", err
	}
	// Without this, tools that do not refresh the index would take the files for changed.
	_ = p.onPaths(ctx, b.git, func(c *changed) bool { return !c.deleted() }, "add", "--refresh")
	return commit, nil
}

func (b *Branch) head(ctx context.Context) string {
	head, _ := b.git.line(ctx, "", "rev-parse", "--verify", "--quiet", "HEAD")
	return head
}

// unstage takes our entries out of the index again. It fails only where staging them did too.
func (b *Branch) unstage(ctx context.Context, p *plan, idSize int) {
	if b.head(ctx) != p.head {
		_ = p.onPaths(ctx, b.git, func(*changed) bool { return true }, "reset", "--quiet")
		return
	}
	entries := indexInfo(p, idSize, func(c *changed) (string, string) { return c.indexMode, c.indexID })
	_, _ = b.git.line(ctx, entries, "update-index", "-z", "--index-info")
}

func indexInfo(p *plan, idSize int, entry func(*changed) (mode, id string)) string {
	var b strings.Builder
	for _, c := range p.files {
		mode, id := entry(c)
		fmt.Fprintf(&b, "%s %s\t%s\x00", mode, cmp.Or(id, strings.Repeat("0", idSize)), c.rel)
	}
	return b.String()
}

func (b *Branch) build(ctx context.Context, p *plan, message string) (string, error) {
	if err := b.store(ctx, p); err != nil {
		return "", err
	}
	files := map[string]*changed{}
	for _, c := range p.files {
		files[c.rel] = c
	}
	tree, err := b.graft(ctx, p.head, files, true)
	if err != nil {
		return "", err
	}
	args := []string{"commit-tree", tree}
	if p.head != "" {
		args = append(args, "-p", p.head)
	}
	if sign, _ := b.git.line(ctx, "", "config", "--type=bool", "commit.gpgSign"); sign == "true" {
		args = append(args, "-S")
	}
	commit, err := b.git.line(ctx, message, args...)
	if err != nil && ctx.Err() == nil {
		err = cmp.Or(Identity(ctx, b.Tree, b.keeper.Environ), err)
	}
	return commit, err
}

// store writes the files as blobs, through the user's filters, and makes sure that they are the texts that were inspected.
func (b *Branch) store(ctx context.Context, p *plan) error {
	kept := slices.DeleteFunc(slices.Clone(p.files), (*changed).deleted)
	var paths strings.Builder
	for _, c := range kept {
		paths.WriteString(cQuote(c.rel) + "\n")
	}
	out, err := b.git.line(ctx, paths.String(), "hash-object", "-w", "--stdin-paths")
	ids := strings.Fields(out)
	if len(ids) != len(kept) {
		return cmp.Or(err, errors.New("git hash-object gave no id"))
	}
	for i, c := range kept {
		if c.id = ids[i]; disk.StampOf(c.doc.Path) != c.stamp {
			return fmt.Errorf("%s changed meanwhile", c.rel)
		}
	}
	return nil
}

// graft returns a tree with files, by their path in it, put in or taken out. It reads only the folders
// on the way to them, so its cost does not grow with the repository. A subtree left empty is "".
func (b *Branch) graft(ctx context.Context, tree string, files map[string]*changed, top bool) (string, error) {
	entries := map[string]string{} // "MODE TYPE ID" by name
	if tree != "" {
		out, err := b.git.run(ctx, "ls-tree", "-z", tree)
		if err != nil {
			return "", err
		}
		for _, record := range records(out) {
			info, name, _ := strings.Cut(record, "\t")
			entries[name] = info
		}
	}
	below := map[string]map[string]*changed{}
	for rel, c := range files {
		switch name, rest, deeper := strings.Cut(rel, "/"); {
		case deeper && below[name] == nil:
			below[name] = map[string]*changed{rest: c}
		case deeper:
			below[name][rest] = c
		case c.deleted():
			delete(entries, name)
		default:
			entries[name] = c.mode + " blob " + c.id
		}
	}
	for name, files := range below {
		const folder = "040000 tree "
		old, isFolder := strings.CutPrefix(entries[name], folder)
		if !isFolder && old != "" {
			return "", fmt.Errorf("%s is a folder now but not in HEAD; commit that change yourself", name)
		}
		id, err := b.graft(ctx, old, files, false)
		if err != nil {
			return "", err
		}
		if entries[name] = folder + id; id == "" {
			delete(entries, name)
		}
	}
	if len(entries) == 0 && !top {
		return "", nil
	}
	var listing strings.Builder
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		listing.WriteString(entries[name] + "\t" + name + "\x00")
	}
	return b.git.line(ctx, listing.String(), "mktree", "-z", "--missing")
}
