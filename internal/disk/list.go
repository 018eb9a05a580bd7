package disk

import (
	"io/fs"
	"os"
	"syscall"
)

// Entry is one name in a folder.
type Entry struct {
	Name  string
	Type  fs.FileMode
	Stamp Stamp
}

// List reads a folder, in no order, and stamps those of its regular files whose names are wanted.
func List(dir string, wanted func(name string) bool) ([]Entry, error) {
	f, err := os.OpenFile(dir, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	found, err := f.ReadDir(-1)
	if err != nil {
		return nil, err
	}
	entries := make([]Entry, len(found))
	for i, e := range found {
		entries[i] = Entry{Name: e.Name(), Type: e.Type()}
		if e.Type().IsRegular() && wanted(e.Name()) {
			if entries[i].Stamp, err = stampIn(f, e); err != nil && !Missing(err) {
				return nil, &fs.PathError{Op: "list", Path: dir, Err: err}
			}
		}
	}
	return entries, nil
}
