package disk

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"memhook/internal/sandbox"
)

func TestRel(t *testing.T) {
	for _, c := range []struct{ goos, dir, path, want string }{
		{"linux", "/a/memory", "/a/memory/b/c.md", "b/c.md"},
		{"linux", "/a/memory", "/a/memory", "."},
		{"linux", "/", "/a", "a"},
		{"linux", "/a/memory", "/a/memory2/c.md", ""},
		{"linux", "/a/memory", "/a/Memory/c.md", ""},
		{"linux", "/a", `/a\b`, ""},
		{"linux", "", "/a", ""},
		{"windows", `C:\Users\dev`, `c:\users\DEV\memory\Topic.md`, "memory/Topic.md"},
		{"windows", `C:\`, `C:/a\b`, "a/b"},
		{"windows", `\\host\share`, `\\HOST\share\a`, "a"},
		{"windows", `C:\a`, `D:\a\b`, ""},
	} {
		if got, ok := relOn(c.goos, c.dir, c.path); got != c.want || ok != (c.want != "") {
			t.Errorf("%+v: got %q, %t", c, got, ok)
		}
	}
}

func TestWriteKeepsLinkAndMode(t *testing.T) {
	box := sandbox.New(t)
	target, link := box.Write("target", "old"), box.Path("link")
	if err := errors.Join(os.Chmod(target, 0o640), os.Symlink("target", link), Write(link, []byte("new"), Shared)); err != nil {
		t.Fatal(err)
	}
	info, _ := os.Stat(target)
	entries, _ := os.ReadDir(box.Project)
	if box.Read("target") != "new" || !IsLink(link) || info.Mode().Perm() != 0o640 || len(entries) != 2 {
		t.Errorf("got %q, mode %v, %d entries", box.Read("target"), info.Mode(), len(entries))
	}
}

func TestResolve(t *testing.T) {
	box := sandbox.New(t)
	if err := errors.Join(os.Symlink("real/dir", box.Path("dangling")), os.Symlink("loop", box.Path("loop"))); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{"dangling/new.md": "real/dir/new.md", "loop/a/b": "loop/a/b", "absent/a": "absent/a"} {
		if got := Resolve(box.Path(path)); got != filepath.Join(box.Project, want) || ResolveBelow(box.Home, box.Path(path)) != got {
			t.Errorf("%s: got %s", path, got)
		}
	}
}

func TestReadLimit(t *testing.T) {
	box := sandbox.New(t)
	if data, err := Read(box.Write("at", strings.Repeat("x", MaxFile))); len(data) != MaxFile || err != nil {
		t.Errorf("at the limit: %d bytes, %v", len(data), err)
	}
	if _, err := Read(box.Write("past", strings.Repeat("x", MaxFile+1))); !errors.Is(err, ErrTooLarge) {
		t.Errorf("past the limit: %v", err)
	}
}

func TestStampSettles(t *testing.T) {
	now := time.Unix(1000, 5e8)
	for age, want := range map[time.Duration]bool{time.Millisecond: false, 100 * time.Millisecond: true, 1500 * time.Millisecond: false, 2500 * time.Millisecond: true} {
		if got := (Stamp{Changed: now.Add(-age).UnixNano()}).Settled(now); got != want {
			t.Errorf("%v old: got %t; a whole second means a coarse file system", age, got)
		}
	}
}
