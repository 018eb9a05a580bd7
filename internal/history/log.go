package history

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"memhook/internal/disk"
	"memhook/internal/memory"
	"memhook/internal/quote"
)

const (
	eventTrailer   = "Event"
	sessionTrailer = "Session"
)

// Revision is one save.
type Revision struct {
	Occasion
	ID, Parent string
	Changes    []Change
}

// Query narrows a log.
type Query struct {
	// Path is a file or folder of the store, or "".
	Path string
	// Text keeps the changes in which it came or went.
	Text string
	// Limit is the most revisions, or 0.
	Limit int
}

// Log returns revisions, newest first, each with the changes that match.
func (r *Repo) Log(ctx context.Context, q Query) ([]Revision, error) {
	args := []string{"--raw", "--no-abbrev", "--no-renames"}
	if q.Limit > 0 {
		args = append(args, "-n", strconv.Itoa(q.Limit))
	}
	if q.Text != "" {
		args = append(args, "-S"+q.Text, "--text")
	}
	if name, ok := r.name(q.Path); ok && q.Path != r.Store.Dir {
		args = append(append(args, "--"), literal(name)...)
	}
	return r.log(ctx, args...)
}

func (r *Repo) log(ctx context.Context, args ...string) ([]Revision, error) {
	if r.Tip() == "" {
		return nil, nil
	}
	if err := r.checkFormat(); err != nil {
		return nil, err
	}
	out, err := r.git().run(ctx, append([]string{"log", "-z", "--format=%H %ct %P%n%b"}, args...)...)
	var revisions []Revision
	for fields := records(out); len(fields) > 0; fields = fields[1:] {
		field := strings.TrimLeft(fields[0], "\n")
		// A change is ":MODE MODE OLD NEW STATUS", and its name is the next field.
		if raw := strings.Fields(field); strings.HasPrefix(field, ":") && len(raw) == 5 && len(fields) > 1 && revisions != nil {
			fields = fields[1:]
			last := &revisions[len(revisions)-1]
			last.Changes = append(last.Changes, Change{fields[0], present(raw[2]), present(raw[3])})
		} else if field != "" {
			revisions = append(revisions, parseRevision(field))
		}
	}
	return revisions, err
}

func parseRevision(text string) Revision {
	var rev Revision
	header, body, _ := strings.Cut(text, "\n")
	var seconds int64
	_, _ = fmt.Sscan(header, &rev.ID, &seconds, &rev.Parent) // the first revision has no parent
	rev.Time = time.Unix(seconds, 0)
	for line := range strings.Lines(body) {
		switch key, value, _ := strings.Cut(strings.TrimSpace(line), ": "); key {
		case eventTrailer:
			rev.Event = Event(value)
		case sessionTrailer:
			rev.Session = value
		}
	}
	return rev
}

// Conversation returns the last conversation that changed the store, as one revision:
// its last, with the Parent of its first and the changes of all of them. It is zero if there is none.
func (r *Repo) Conversation(ctx context.Context) (Revision, error) {
	const horizon = 2000
	revisions, err := r.Log(ctx, Query{Limit: horizon})
	revisions = slices.DeleteFunc(revisions, func(rev Revision) bool {
		return rev.Event != BeforeWrite && rev.Event != AtStop && rev.Event != AtEnd
	})
	if len(revisions) == 0 {
		return Revision{}, err
	}
	whole, changes := revisions[0], map[string]Change{}
	for i, rev := range revisions {
		if rev.Session != whole.Session || rev.Session == "" && i > 0 {
			continue
		}
		whole.Parent = rev.Parent
		for _, c := range rev.Changes {
			if later, ok := changes[c.Name]; ok {
				c.New = later.New
			}
			changes[c.Name] = c
		}
	}
	whole.Changes = sortedChanges(changes)
	return whole, err
}

func sortedChanges(changes map[string]Change) []Change {
	list := slices.SortedFunc(maps.Values(changes), func(a, b Change) int { return strings.Compare(a.Name, b.Name) })
	return slices.DeleteFunc(list, func(c Change) bool { return c.Old == c.New })
}

// Resolve turns what a user typed into a revision of this history.
func (r *Repo) Resolve(ctx context.Context, rev string) (string, error) {
	if r.Tip() != "" && !strings.HasPrefix(rev, "-") {
		if err := r.checkFormat(); err != nil {
			return "", err
		}
		if id, err := r.git().line(ctx, "", "rev-parse", "--verify", "--quiet", rev+"^{commit}"); err == nil || errors.Is(err, ErrNoGit) {
			return id, err
		}
	}
	return "", fmt.Errorf("no revision %s in the history; `memhook log` lists them", quote.Text(rev, 60))
}

// Version is a file before and after a change. Secrets are masked in both.
type Version struct {
	Change
	Before, After *memory.Doc
}

// Versions reads the texts of changes, leaving out those in a layer that the store no longer has.
func (r *Repo) Versions(ctx context.Context, changes []Change) ([]Version, error) {
	return r.versions(ctx, changes, nil)
}

func (r *Repo) versions(ctx context.Context, changes []Change, unsaved map[string]string) ([]Version, error) {
	var ids []string
	for _, c := range changes {
		if ids = append(ids, c.Old); unsaved == nil {
			ids = append(ids, c.New)
		}
	}
	texts, err := r.git().blobs(ctx, ids)
	if err != nil {
		return nil, err
	}
	maps.Copy(texts, unsaved)
	var versions []Version
	for _, c := range changes {
		if path, ok := r.Store.Path(c.Name); ok {
			place := r.Store.Place(path)
			versions = append(versions, Version{c, memory.NewDoc(place, texts[c.Old]), memory.NewDoc(place, texts[c.New])})
		}
	}
	return versions, nil
}

// Since compares a revision, or the empty store for "", with the disk. It saves nothing.
func (r *Repo) Since(ctx context.Context, rev string) ([]Version, error) {
	then, err := r.tree(ctx, rev)
	if err != nil {
		return nil, err
	}
	last, err := r.entries(ctx)
	if err != nil {
		return nil, err
	}
	files, err := r.Store.Files()
	if err != nil {
		return nil, err
	}
	changes, unsaved := map[string]Change{}, map[string]string{}
	for name, e := range then {
		changes[name] = Change{Name: name, Old: e.blob}
	}
	for _, f := range files {
		name := maskName(f.Name)
		id := then[name].blob
		if e := last[name]; e.stamp != f.Stamp.Key() || e.blob != id {
			if raw, err := disk.ReadText(f.Path); err == nil {
				text := memory.Masked(raw)
				id = blobID(text)
				unsaved[id] = text
			}
		}
		changes[name] = Change{name, then[name].blob, id}
	}
	return r.versions(ctx, sortedChanges(changes), unsaved)
}

// Snapshot is the size of a store at some time.
type Snapshot struct {
	Time   time.Time
	Index  *memory.Doc
	Topics int
}

// At returns the store as last saved before a time or, if the history is younger, as first saved.
func (r *Repo) At(ctx context.Context, when time.Time) (Snapshot, bool, error) {
	// The last of these is the first revision, or the one just before that time.
	revisions, err := r.log(ctx, "--since="+when.Format(time.RFC3339), "--boundary")
	then := Revision{ID: r.Tip(), Occasion: Occasion{Time: when}}
	if len(revisions) > 0 {
		then = revisions[len(revisions)-1]
	}
	if then.ID == "" || err != nil {
		return Snapshot{}, false, err
	}
	name, _ := r.name(r.Store.Index())
	index := make(chan string, 1)
	go func() {
		text, _ := r.git().run(ctx, "cat-file", "blob", then.ID+":"+name) // there may have been no index
		index <- text
	}()
	entries, err := r.tree(ctx, then.ID)
	snapshot := Snapshot{Time: then.Time, Index: memory.NewDoc(r.Store.Place(r.Store.Index()), <-index)}
	for name := range entries {
		if memory.RoleOf(name) == memory.Topic {
			snapshot.Topics++
		}
	}
	return snapshot, err == nil, err
}
