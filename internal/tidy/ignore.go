package tidy

import (
	"cmp"
	"maps"
	"slices"

	"memhook/internal/memory"
)

// Ignores tells which files are ignored. Its zero value ignores none.
type Ignores struct {
	// Git is costly, and is asked about many paths at once.
	Git    func(paths []string) (map[string]bool, error)
	Config func(path string) bool
}

// ignoredBy keeps the two apart: a file that only the config ignores still gets committed.
type ignoredBy struct{ git, config bool }

// beyond reports whether a file is ignored in a way that another is not.
func (a ignoredBy) beyond(b ignoredBy) bool { return a.git && !b.git || a.config && !b.config }

func (i Ignores) of(paths []string) (map[string]ignoredBy, error) {
	var byGit map[string]bool
	var err error
	if i.Git != nil {
		byGit, err = i.Git(paths)
	}
	all := make(map[string]ignoredBy, len(paths))
	for _, path := range paths {
		all[path] = ignoredBy{byGit[path], i.Config != nil && i.Config(path)}
	}
	return all, err
}

// answers is what Ignores has said, over all the rounds of a plan.
type answers struct {
	known   map[string]ignoredBy
	numbers int // how many names of each series of shelves were asked about
	err     error
}

// ignored asks, when it meets a new path, about all that a plan is likely to touch.
func (x *outline) ignored(path string) ignoredBy {
	a := x.answers
	if _, ok := a.known[path]; !ok {
		a.numbers = min(max(4, 8*a.numbers), len(x.blocks)+len(x.set.Paths()))
		paths := append(slices.Clone(x.set.Paths()), path, x.doc.Path)
		stems := map[string]bool{}
		for _, k := range []shelfKind{entryShelf, factShelf} {
			stems[series{&section{}, k}.stem()] = true
			for _, b := range x.blocks {
				if b.kind == heading {
					stems[series{b.section, k}.stem()] = true
				}
			}
		}
		for stem := range stems {
			for n := range a.numbers {
				paths = append(paths, x.shelfPath(stem, n+1))
			}
		}
		more, err := x.Ignores.of(paths)
		maps.Copy(a.known, more)
		a.err = cmp.Or(a.err, err)
	}
	return a.known[path]
}

// mayMoveTo reports whether text from the index would be committed and checked in a file just as it is now.
func (x *outline) mayMoveTo(path string) bool {
	same := x.ignored(path) == x.ignored(x.doc.Path)
	if !same {
		x.barred = cmp.Or(x.barred, path)
	}
	return same
}

// isPrivate reports whether a file's words must stay out of the index and its shelves.
func (x *outline) isPrivate(path string) bool { return x.ignored(path).beyond(x.ignored(x.doc.Path)) }

// quotable is a document, or only its name if it is private.
func (x *outline) quotable(path string) *memory.Doc {
	if x.isPrivate(path) {
		return memory.NewDoc(x.set.Store.Place(path), "")
	}
	return x.set.Doc(path)
}
