package history

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"memhook/internal/disk"
	"memhook/internal/memory"
	"memhook/internal/session"
)

// Event says why a revision was saved.
type Event string

// The events.
const (
	AtStart       Event = "start" // what changed while no conversation was watching
	BeforeWrite   Event = "write"
	AtStop        Event = "stop"
	AtEnd         Event = "end"
	BeforeCommand Event = "command"
	ByCommit      Event = "commit"
	ByRestore     Event = "restore"
	ByCompact     Event = "compact"
)

// Occasion says when, why and for whom a revision is saved.
type Occasion struct {
	Event   Event
	Session string
	Time    time.Time
}

// Change is one file's part in a revision. Old and New are blob ids, "" where there is no file.
type Change struct{ Name, Old, New string }

// Saved is the state of a store after Save.
type Saved struct {
	// Was and Tip are the last revision before and after, "" where there is none.
	Was, Tip string
	Files    []memory.File
}

const (
	lockFile    = "memhook-lock"
	gitLockFile = "memhook-git-lock"
	lockWait    = 10 * time.Second
)

// Save records the store as it is on disk, secrets masked, unless the last revision says the same.
// A file that cannot be read keeps its last version and is named in the error, once.
func (r *Repo) Save(ctx context.Context, o Occasion) (Saved, error) {
	files, err := r.Store.Files()
	if m, ok := r.manifest(); ok && m.digest == Digest(files) || len(files) == 0 && !r.Exists() {
		return Saved{m.tip, m.tip, files}, err
	}
	was := r.Tip()
	if err = r.saveLocked(ctx, o); err != nil {
		err = fmt.Errorf("saving %s to the history: %w", r.Store.Dir, err)
	}
	return Saved{was, r.Tip(), files}, err
}

func (r *Repo) lock(ctx context.Context) (unlock func(), err error) {
	if r.Dir == "" {
		return nil, session.ErrNoHome
	}
	ctx, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	deadline, _ := ctx.Deadline()
	if unlock, err = disk.Lock(r.file(lockFile), time.Until(deadline)); err != nil {
		return nil, err
	}
	// The git of a memhook that was killed may still be at work.
	release, err := disk.Lock(r.file(gitLockFile), time.Until(deadline))
	if err != nil {
		unlock()
		return nil, err
	}
	release()
	return unlock, nil
}

func (r *Repo) saveLocked(ctx context.Context, o Occasion) error {
	unlock, err := r.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	if err := r.create(); err != nil {
		return err
	}
	if err = r.save(ctx, o); exitCode(err) > 0 && o.Event != BeforeWrite {
		return r.mend(ctx, o, err)
	}
	return err
}

func (r *Repo) save(ctx context.Context, o Occasion) error {
	entries, err := r.entries(ctx)
	if err != nil {
		return err
	}
	began := time.Now() // file times go by the real clock
	files, listErr := r.Store.Files()
	digest, problems := Digest(files), []error{listErr}
	gone := maps.Clone(entries)
	imp := &importer{repo: r, ctx: ctx}
	for _, f := range files {
		name := maskName(f.Name)
		delete(gone, name)
		e := entries[name]
		if e.stamp == f.Stamp.Key() {
			continue
		}
		raw, err := disk.ReadText(f.Path)
		if err == nil {
			e.blob = imp.put(name, e.blob, memory.Masked(raw))
		} else if !disk.Missing(err) {
			problems = append(problems, err)
		}
		if e.stamp = f.Stamp.Key(); !f.Stamp.Settled(began) && f.Stamp.Size <= disk.MaxFile {
			e.stamp, digest = 0, "unsettled"
		}
		entries[name] = e
	}
	for _, name := range slices.Sorted(maps.Keys(gone)) {
		// A layer that was switched off, or a folder that cannot be listed, has lost nothing.
		if _, inStore := r.Store.Path(name); inStore && listErr == nil {
			imp.remove(name, entries[name].blob)
			delete(entries, name)
		}
	}
	// First, so that a kill in between cannot make these deletions pass for meant.
	problems = append(problems, r.noteVanished(ctx, imp.changes, o.Event == AtStart || o.Event == BeforeCommand))
	if err := imp.commit(o); err != nil {
		return err
	}
	problems = append(problems, r.writeManifest(r.Tip(), digest, entries))
	if o.Event != BeforeWrite {
		problems = append(problems, imp.repack())
	}
	return errors.Join(problems...)
}

// Rescue saves a text of a file that is not on disk. The next Save puts the file's own text on top of it.
func (r *Repo) Rescue(ctx context.Context, path, text string, o Occasion) error {
	unlock, err := r.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	name, _ := r.name(path)
	imp := &importer{repo: r, ctx: ctx}
	imp.put(name, "", memory.Masked(text))
	return imp.commit(o)
}
