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

// count is how many entries, or lines of facts, some lines make. Each link is an entry.
func (k shelfKind) count(lines []memory.Line) int {
	n := 0
	for _, line := range lines {
		_, isHeading := line.Heading()
		text, isItem := bulletText(line)
		switch {
		case line.Zone == memory.InFrontmatter || line.Blank() || isHeading || definedLabel(line.Text) != "":
		case k == factShelf:
			n++
		case memory.NamesFile(line.Text) || isItem && strings.HasPrefix(text, "["):
			n += max(1, strings.Count(line.Text, "](")+strings.Count(line.Text, "[["))
		}
	}
	return n
}

func shelfKindOf(doc *memory.Doc) shelfKind {
	value, _ := doc.Field(shelfKey)
	return shelfKind(value)
}

func (x *outline) isShelf(path string) bool { return isShelf(x.set, path) }

func isShelf(set *memory.Set, path string) bool {
	for _, k := range []shelfKind{entryShelf, factShelf} {
		if strings.HasPrefix(filepath.Base(path), k.prefix()) {
			return shelfKindOf(set.Doc(path)) == k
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
	defined map[string]string // the first line of each definition, by label
	size    size
	count   int
}

func (x *outline) openShelf(key series, path string, pointer *block) *shelf {
	s := &shelf{series: key, doc: x.set.Doc(path), pointer: pointer, defined: map[string]string{}}
	s.size, s.count = sizeOf(s.doc.Raw), s.kind.count(s.doc.Lines())
	for _, line := range slices.Backward(s.doc.Lines()) {
		if label := definedLabel(line.Text); label != "" && line.Zone == memory.Prose {
			s.defined[label] = line.Text
		}
	}
	return s
}

// take adds a block, even if the file has the same words: there they may be about something else.
// It refuses one that would make the file longer than an index may be, or whose labels are taken.
func (s *shelf) take(x *outline, b *block) bool {
	const forHeadings = 90 // percent of the limits
	var above *block
	if len(s.blocks) > 0 {
		above = s.blocks[len(s.blocks)-1]
	}
	grown, count := s.size, len(x.followers(b, s))
	if above != nil && above.section != b.section {
		grown[0] += 3
	}
	for _, each := range append(b.leadsAfter(above), b) {
		grown, count = grown.plus(each.size), count+s.kind.count(each.lines)
	}
	clashes := func(ref *block) bool {
		line, ok := s.defined[definedLabel(ref.lines[0].Text)]
		return ok && line != x.shelved(ref, s)
	}
	if s.size.positive() && (grown[0] > claude.MaxLines*forHeadings/100 || grown[1] > claude.MaxChars*forHeadings/100) ||
		slices.ContainsFunc(b.needs(), clashes) {
		return false
	}
	s.size, s.count, s.blocks = grown, s.count+count, append(s.blocks, b)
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
	for i, b := range s.blocks {
		name := x.trail(b.section)
		if name == "" {
			name = x.shelfTitle(s)
		}
		if i > 0 && b.section != above.section || i == 0 && name != title && title != x.words.of(s.kind).title+x.words.colon+name {
			above = nil
			out.WriteString("\n## " + name + "\n")
		}
		leads := b.leadsAfter(above)
		if above == nil || above.kind == heading || len(leads) > 0 && leads[0].parent == nil || !adjoins(above, b) {
			out.WriteString("\n")
		}
		for _, each := range append(leads, b) {
			out.WriteString(x.shelved(each, s) + "\n")
		}
		above, followers = b, append(followers, x.followers(b, s)...)
		for _, ref := range b.needs() {
			if label := definedLabel(ref.lines[0].Text); label != "" && s.defined[label] == "" {
				closing = append(closing, x.shelved(ref, s))
			}
		}
	}
	for _, lines := range [][]string{followers, closing} {
		if slices.Sort(lines); len(lines) > 0 {
			out.WriteString("\n" + strings.Join(slices.Compact(lines), "\n") + "\n")
		}
	}
	edit.After = extend(edit.After, out.String())
	return edit
}

// trail names a section by all the headings that it stands under, as its own may recur.
func (x *outline) trail(s *section) string {
	var names []string
	for ; s != nil && s.deep; s = s.outer {
		names = append(names, plain(x.unpinned(s.title), maxLine))
	}
	slices.Reverse(names)
	return strings.Join(names, " / ")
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
