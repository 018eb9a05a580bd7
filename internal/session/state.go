// Package session keeps the little that memhook must remember from one hook call to the next:
// a file for each conversation and one for each project. None of it is memory, and all of it may be deleted.
package session

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"memhook/internal/disk"
)

// Format is the version of the state files.
const Format = 1

const (
	lockSuffix = ".lock"
	lockWait   = time.Second
	keepFor    = 30 * 24 * time.Hour
)

// ErrNoHome says that there is nowhere to keep state.
var ErrNoHome = errors.New("neither HOME nor CLAUDE_CONFIG_DIR is set")

// State is memhook's folder in the Claude config folder. It is "" when there is none.
type State string

// In returns the State in a Claude config folder.
func In(configDir string) State {
	if configDir == "" {
		return ""
	}
	return State(filepath.Join(configDir, "memhook"))
}

func (s State) path(kind, key, extension string) string {
	if s == "" {
		return ""
	}
	return filepath.Join(string(s), kind, disk.Fingerprint(key)+extension)
}

// Conversation returns the state of the conversation with this session id.
func (s State) Conversation(id string) File[Conversation] {
	return File[Conversation]{s.path("sessions", id, ".json")}
}

// Project returns the state of the project with this root folder.
func (s State) Project(root string) File[Project] {
	return File[Project]{s.path("projects", root, ".json")}
}

// Prune deletes the files of conversations that have been idle for 30 days.
func (s State) Prune(now time.Time) {
	s.deleteSessionFiles(func(e disk.Entry) bool { return now.Sub(time.Unix(0, e.Stamp.Modified)) > keepFor })
}

func (s State) deleteSessionFiles(doomed func(disk.Entry) bool) {
	if s == "" {
		return
	}
	dir := filepath.Dir(s.path("sessions", "", ""))
	entries, _ := disk.List(dir, func(string) bool { return true })
	for _, entry := range entries {
		if doomed(entry) {
			_ = os.Remove(filepath.Join(dir, entry.Name)) // the next round tries again
		}
	}
}

// File is one state file.
type File[T Conversation | Project] struct{ path string }

type envelope[T Conversation | Project] struct {
	Format int `json:"format"`
	State  T   `json:"state"`
}

// Read returns the state, or the zero value if there is none. It changes nothing on disk.
func (f File[T]) Read() T {
	stored, _ := f.read()
	return stored.State
}

func (f File[T]) read() (envelope[T], []byte) {
	var stored envelope[T]
	data, _ := disk.Read(f.path)
	if json.NewDecoder(bytes.NewReader(data)).Decode(&stored) != nil {
		return envelope[T]{}, nil // a damaged file costs at most one prompt or notice too many
	}
	return stored, data
}

// Update lets change alter the state while no other memhook can. If it fails, change may not have run.
func (f File[T]) Update(change func(*T)) error {
	return locked(f.path, func() error {
		stored, old := f.read()
		if stored.Format > Format {
			return fmt.Errorf("%s was written by a newer memhook", f.path)
		}
		stored.Format = Format
		change(&stored.State)
		data, err := json.Marshal(stored)
		if err != nil || bytes.Equal(data, old) {
			return err
		}
		return overwrite(f.path, data)
	})
}

func locked(path string, work func() error) error {
	if path == "" {
		return ErrNoHome
	}
	unlock, err := disk.Lock(path+lockSuffix, lockWait)
	if err != nil {
		return err
	}
	defer unlock()
	return work()
}

// overwrite writes in place: replacing a file makes some file systems wait for the disk.
func overwrite(path string, data []byte) error {
	f, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, disk.Private)
	if err != nil {
		return err
	}
	if _, err = f.Write(data); err == nil {
		err = f.Truncate(int64(len(data)))
	}
	return errors.Join(err, f.Close())
}
