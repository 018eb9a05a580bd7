package memory

import (
	"errors"
	"maps"
	"slices"

	"memhook/internal/disk"
)

// Set is the documents of one store. It lists and reads them when first asked,
// which lets a rule look around without doing I/O itself.
type Set struct {
	Store *Store

	onDisk  bool
	listed  bool
	paths   []string
	docs    map[string]*Doc // nil for a file that Overlay took away
	listErr error
	readErr map[string]error
	names   *names
	linker  *Linker
	links   map[string][]Link // by line; an Overlay shares them
}

// OpenSet returns the documents of a store as they are on disk.
func OpenSet(s *Store) *Set {
	return &Set{Store: s, onDisk: true, docs: map[string]*Doc{}, readErr: map[string]error{}, linker: &Linker{}, links: map[string][]Link{}}
}

// NewSet returns a Set of the given texts, by path, that never looks at the disk.
func NewSet(s *Store, texts map[string]string) *Set {
	set := OpenSet(s)
	set.onDisk = false
	for path, text := range texts {
		set.docs[path] = NewDoc(s.Place(path), text)
	}
	return set
}

// Overlay returns the Set as it would be with these documents, by path. A nil one is taken away.
func (s *Set) Overlay(docs map[string]*Doc) *Set {
	other := *s
	other.docs, other.listed, other.names = maps.Clone(s.docs), false, nil
	maps.Copy(other.docs, docs)
	return &other
}

// Paths lists the documents, sorted.
func (s *Set) Paths() []string {
	if s.listed {
		return s.paths
	}
	s.listed, s.paths = true, nil
	if s.onDisk {
		var files []File
		files, s.listErr = s.Store.Files()
		for _, f := range files {
			if _, known := s.docs[f.Path]; !known {
				s.paths = append(s.paths, f.Path)
			}
		}
	}
	for path, doc := range s.docs {
		if doc != nil {
			s.paths = append(s.paths, path)
		}
	}
	slices.Sort(s.paths)
	return s.paths
}

// Has reports whether path is one of the documents.
func (s *Set) Has(path string) bool {
	_, found := slices.BinarySearch(s.Paths(), path)
	return found
}

// Exists is Has that also counts folders, links and files that are not documents.
func (s *Set) Exists(path string) bool {
	if doc, known := s.docs[path]; known {
		return doc != nil
	}
	return s.Has(path) || s.onDisk && disk.StampOf(path) != disk.Stamp{}
}

// Doc returns one of the documents. One that cannot be read is empty, and Err tells why.
func (s *Set) Doc(path string) *Doc {
	if doc := s.docs[path]; doc != nil {
		return doc
	}
	if _, gone := s.docs[path]; gone || !s.onDisk || !s.Has(path) && !s.Store.Contains(path) || !s.Exists(path) {
		return NewDoc(s.Store.Place(path), "")
	}
	s.docs[path], s.readErr[path] = ReadDoc(s.Store.Place(path))
	return s.docs[path]
}

// Docs returns all the documents, in the order of Paths.
func (s *Set) Docs() []*Doc {
	paths := s.Paths()
	docs, errs := make([]*Doc, len(paths)), make([]error, len(paths))
	InParallel(len(paths), func(i int) {
		if docs[i] = s.docs[paths[i]]; docs[i] == nil {
			docs[i], errs[i] = ReadDoc(s.Store.Place(paths[i]))
		}
	})
	for i, path := range paths {
		if s.docs[path] = docs[i]; errs[i] != nil {
			s.readErr[path] = errs[i]
		}
	}
	return docs
}

// Err names what could not be listed or read so far. An index that is too large is a finding, not an error.
func (s *Set) Err() error {
	errs := []error{s.listErr}
	for _, path := range slices.Sorted(maps.Keys(s.readErr)) {
		if doc := s.docs[path]; doc == nil || !doc.Unread || doc.Role != Index {
			errs = append(errs, s.readErr[path])
		}
	}
	return errors.Join(errs...)
}
