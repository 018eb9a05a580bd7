package tidy

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"memhook/internal/claude"
	"memhook/internal/memory"
)

// shelfKind is the value under shelfKey in the frontmatter of a file that compact made.
type shelfKind string

const (
	shelfKey             = "memhook"
	entryShelf shelfKind = "sub-index"
	factShelf  shelfKind = "facts"
)

func (k shelfKind) prefix() string {
	if k == entryShelf {
		return "index-"
	}
	return "facts-"
}

// count is how many entries, or lines of facts, a line makes.
func (k shelfKind) count(line memory.Line) int {
	_, isHeading := line.Heading()
	text, isItem := line.Item()
	isEntry := memory.NamesFile(line.Text) || isItem && strings.HasPrefix(text, "[")
	if line.Zone == memory.InFrontmatter || line.Blank() || isHeading || definedLabel(line.Text) != "" || k == entryShelf && !isEntry {
		return 0
	}
	return 1
}

func shelfKindOf(doc *memory.Doc) shelfKind {
	value, _ := doc.Field(shelfKey)
	return shelfKind(value)
}

func (x *outline) isShelf(path string) bool {
	for _, k := range []shelfKind{entryShelf, factShelf} {
		if strings.HasPrefix(filepath.Base(path), k.prefix()) {
			return shelfKindOf(x.set.Doc(path)) == k
		}
	}
	return false
}

// shelf is a file that takes blocks out of the index: a sub-index for entries, a topic for inline facts.
type shelf struct {
	series
	doc     *memory.Doc
	pointer *block // its line in the index, if it has one
	blocks  []*block
	fresh   []*block // those of them that the file does not hold yet
	old     map[string]bool
	size    size
	count   int
}

func (x *outline) openShelf(key series, path string, pointer *block) *shelf {
	s := &shelf{series: key, doc: x.set.Doc(path), pointer: pointer, old: map[string]bool{}}
	s.size = sizeOf(s.doc.Raw)
	for _, line := range s.doc.Lines() {
		s.old[line.Text] = true
		s.count += s.kind.count(line)
	}
	return s
}

// take adds a block, unless that would make the file longer than an index may be.
func (s *shelf) take(x *outline, b *block) bool {
	const forHeadings = 90 // percent of the limits
	text := x.shelved(b, s)
	if first, _, more := strings.Cut(text, "\n"); !s.old[first] || more && !holds(s.doc.Text, text) {
		grown := s.size.plus(b.size)
		if s.size.positive() && (grown[0] > claude.MaxLines*forHeadings/100 || grown[1] > claude.MaxChars*forHeadings/100) {
			return false
		}
		s.size, s.fresh = grown, append(s.fresh, b)
		for _, line := range b.lines {
			s.count += s.kind.count(line)
		}
		s.count += len(x.followers(b, s))
	}
	s.blocks = append(s.blocks, b)
	return true
}

// shelved is a block as it reads on a shelf.
func (x *outline) shelved(b *block, s *shelf) string {
	text := b.text()
	if x.isOverlong(b) {
		text = x.briefOf(b).text
	}
	return x.rebase(text, filepath.Dir(s.doc.Path))
}

// followers are the topics that only a block's own topics lead to.
func (x *outline) followers(b *block, s *shelf) []string {
	var lines []string
	for _, target := range b.targets {
		for _, path := range x.behind[target] {
			lines = append(lines, x.entryFor(filepath.Dir(s.doc.Path), path))
		}
	}
	return lines
}

func (x *outline) shelfEdit(s *shelf) Edit {
	edit := Edit{Path: s.doc.Path, Before: s.doc.Raw, After: s.doc.Raw, New: s.doc.Raw == ""}
	title := lastHeading(s.doc)
	var above *block
	if edit.New {
		title = x.shelfTitle(s)
		edit.After = strings.ReplaceAll(x.shelfHead(s, title), "\n", x.eol)
	} else if blocks := split(s.doc.Lines()); len(blocks) > 0 {
		above = blocks[len(blocks)-1]
	}
	var out strings.Builder
	var closing, followers []string
	for _, b := range s.fresh {
		if name := x.sectionName(b.section); name != title && name != "" && !strings.HasSuffix(title, x.words.colon+name) {
			title, above = name, nil
			out.WriteString("\n## " + name + "\n")
		}
		if b.parent != nil && (above == nil || above.parent != b.parent) {
			out.WriteString("\n" + x.shelved(b.parent, s) + "\n")
		} else if above == nil || above.kind == heading || !adjoins(above, b) {
			out.WriteString("\n")
		}
		out.WriteString(x.shelved(b, s) + "\n")
		above, followers = b, append(followers, x.followers(b, s)...)
		for _, ref := range b.needs() {
			if ref != b.parent {
				closing = append(closing, x.shelved(ref, s))
			}
		}
	}
	for _, lines := range [][]string{followers, closing} {
		slices.Sort(lines)
		if lines = slices.DeleteFunc(slices.Compact(lines), func(line string) bool { return s.old[line] }); len(lines) > 0 {
			out.WriteString("\n" + strings.Join(lines, "\n") + "\n")
		}
	}
	if out.Len() > 0 {
		edit.After = extend(edit.After, out.String())
	}
	return edit
}

// sectionName is a section's heading as plain text, without pins: a copy is not what was pinned.
func (x *outline) sectionName(s *section) string {
	if !s.deep {
		return ""
	}
	return plain(x.unpinned(s.title), maxTitle)
}

func (x *outline) unpinned(text string) string {
	for _, pin := range x.Limits.Pin {
		text = strings.ReplaceAll(text, pin, "")
	}
	return text
}

func (x *outline) shelfTitle(s *shelf) string {
	title := x.words.of(s.kind).title
	if name := x.sectionName(s.home); name != "" {
		title += x.words.colon + name
	}
	return title
}

func (x *outline) shelfHead(s *shelf, title string) string {
	// Three dashes would end the frontmatter for the client, even in quotes.
	description := strings.ReplaceAll(title+x.samples(s), "--", "–")
	return fmt.Sprintf("---\nname: %s\ndescription: %s\ntype: %s\n%s: %s\n---\n\n# %s\n",
		strings.TrimSuffix(filepath.Base(s.doc.Path), ".md"), strconv.Quote(description), memory.TypeReference, shelfKey, s.kind, title)
}
