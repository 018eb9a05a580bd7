package claude

import (
	"path"
	"slices"
	"strings"
	"testing"
)

// scanCase is the text of an instruction file that stood beside a.md, b.md and c.md: what the client
// showed of it, and which of the three it imported.
type scanCase struct {
	Text, Shown string
	Imported    []string
}

func TestRecordedMarkdown(t *testing.T) {
	for _, c := range recordings[scanCase](t, "markdown") {
		if got := ViewIndex(c.Text).Text; got != c.Shown {
			t.Errorf("%q: shown as %q, want %q", c.Text, got, c.Shown)
		}
		var got []string
		for _, found := range Imports(c.Text) {
			if name := path.Clean(found.Path); hasWord(" a.md b.md c.md ", name) && !slices.Contains(got, name) {
				got = append(got, name)
			}
		}
		if !slices.Equal(got, c.Imported) {
			t.Errorf("%q: imports %q, want %q", c.Text, got, c.Imported)
		}
	}
}

func TestImportLines(t *testing.T) {
	got := Imports("---\nx: y\n---\n\n@a.md#top\r\n<!-- c\n--> @b\\ c.md\n\n- x\r  @~/d.md, `y`\n")
	if want := []Import{{"a.md", 5}, {"b c.md", 7}, {"~/d.md", 9}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzImports(f *testing.F) {
	for _, c := range recordings[scanCase](f, "markdown") {
		f.Add(c.Text)
	}
	f.Fuzz(func(t *testing.T, file string) {
		lines := strings.Split(file, "\n")
		for _, found := range Imports(file) {
			if found.Path == "" || !strings.Contains(lines[found.Line-1], "@") {
				t.Errorf("%+v is not in the file", found)
			}
		}
		for _, m := range scanImports(file).mentions(nil) {
			for _, r := range m.readings() {
				if !strings.Contains(decodeUTF8(file), r.token) {
					t.Errorf("%q (cause %d) is not in the file", r.token, m.fault(r))
				}
			}
		}
	})
}
