package session

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"memhook/internal/disk"
)

// Sight is how a conversation last saw an index, or another file that it watches.
type Sight struct {
	Path string
	// Stamp is a disk.Stamp's Key.
	Stamp uint64
	// Secrets counts the secrets that were blanked in the copy.
	Secrets int
	// Expected is the fingerprint of a text that has been judged already, or "".
	Expected string
}

// Watch holds a conversation's Sights, with a copy of each file. It is read around every Bash call,
// so it is plain lines: decoding JSON would cost as much as the rest of that call.
type Watch struct{ path string }

// Watch returns the Watch of the conversation with this session id.
func (s State) Watch(id string) Watch { return Watch{s.path("sessions", id, watchSuffix)} }

const watchSuffix = ".watch"

func watchHeader() string { return "format " + strconv.Itoa(Format) + "\n" }

// Sights returns what is recorded.
func (w Watch) Sights() []Sight {
	text, _ := disk.ReadText(w.path)
	text, ok := strings.CutPrefix(text, watchHeader())
	if !ok {
		return nil
	}
	var sights []Sight
	for line := range strings.Lines(text) {
		if f := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 4); len(f) == 4 {
			stamp, _ := strconv.ParseUint(f[0], 10, 64)
			secrets, _ := strconv.Atoi(f[1])
			if path, err := strconv.Unquote(f[3]); err == nil {
				sights = append(sights, Sight{path, stamp, secrets, f[2]})
			}
		}
	}
	return sights
}

// Update replaces the Sights while no other memhook can. If it fails, change may not have run.
func (w Watch) Update(change func([]Sight) ([]Sight, error)) error {
	return locked(w.path, func() error {
		sights, err := change(w.Sights())
		if err != nil {
			return err
		}
		data := []byte(watchHeader())
		for _, s := range sights {
			data = fmt.Appendf(data, "%d %d %s %q\n", s.Stamp, s.Secrets, s.Expected, s.Path)
		}
		return overwrite(w.path, data)
	})
}

func (w Watch) copyPath(index string) string { return w.path + "." + disk.Fingerprint(index) }

// Copy returns the text that Keep stored.
func (w Watch) Copy(index string) string {
	text, _ := disk.ReadText(w.copyPath(index))
	return text
}

// Keep stores an index's text, which must hold no secret. It is for use inside Update.
func (w Watch) Keep(index, text string) error {
	if text == "" && !disk.Exists(w.copyPath(index)) {
		return nil
	}
	return overwrite(w.copyPath(index), []byte(text))
}

// End deletes the Watch and its copies. A conversation that is resumed starts a new one.
func (w Watch) End() {
	for _, s := range w.Sights() {
		w.Drop(s.Path)
	}
	_ = os.Remove(w.path)
	_ = os.Remove(w.path + lockSuffix)
}

// EndWatches deletes every conversation's Watch.
func (s State) EndWatches() {
	s.deleteSessionFiles(func(e disk.Entry) bool { return strings.Contains(e.Name, watchSuffix) })
}

// Drop deletes the copy of a file that is no longer watched.
func (w Watch) Drop(path string) { _ = os.Remove(w.copyPath(path)) } // Prune gets what is left
