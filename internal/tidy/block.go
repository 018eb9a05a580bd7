package tidy

import (
	"slices"
	"strings"

	"memhook/internal/memory"
)

// kind says what a block is, and so what may be done with it.
type kind int8

const (
	fixture    kind = iota // frontmatter, comment, HTML: stays
	heading                // a heading or a rule: stays, and starts a section
	item                   // a list item with all that hangs under it, or a line of a divided paragraph
	row                    // of a divided table
	passage                // a paragraph, a code block or a short table
	lead                   // the head of a divided table, nested list or paragraph
	definition             // of a reference-style link or a footnote
)

// block is a run of lines that stay or move together.
type block struct {
	kind  kind
	lines []memory.Line
	gap   int // blank lines above
	// A lead or a definition is copied along with a block that needs it, and goes with the last of them.
	parent *block
	refs   []*block

	raw, rawGap string // as in the file, with line ends
	size        size
	section     *section
	held        hold
	linked      bool     // an entry, as opposed to an inline fact
	targets     []string // the documents that it leads to
	shelf       string   // the one of them that compact made, if any
	adopted     bool
	spare       bool // adopted, with no room in the index
}

func (b *block) movable() bool {
	return b.held == free && (b.kind == item || b.kind == row || b.kind == passage)
}

func (b *block) needs() []*block {
	needed := slices.Clip(b.refs)
	for _, lead := range b.leadsAfter(nil) {
		needed = append(append(needed, lead), lead.refs...)
	}
	return needed
}

// leadsAfter returns the leads of a block, outermost first, without those that the block above it has too.
func (b *block) leadsAfter(above *block) []*block {
	var shared, leads []*block
	if above != nil {
		shared = above.leadsAfter(nil)
	}
	for lead := b.parent; lead != nil && !slices.Contains(shared, lead); lead = lead.parent {
		leads = append(leads, lead)
	}
	slices.Reverse(leads)
	return leads
}

// text is the block with LF between its lines and none after.
func (b *block) text() string { return joinLines(b.lines) }

func joinLines(lines []memory.Line) string {
	if len(lines) == 1 {
		return lines[0].Text
	}
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.Text
	}
	return strings.Join(texts, "\n")
}

// split cuts lines into blocks. Blank lines at the end belong to none.
func split(lines []memory.Line) []*block {
	var blocks []*block
	for gap := 0; len(lines) > 0; {
		if lines[0].Blank() {
			gap, lines = gap+1, lines[1:]
			continue
		}
		k, n := nextBlock(lines)
		blocks = append(blocks, &block{kind: k, lines: lines[:n], gap: gap})
		gap, lines = 0, lines[n:]
	}
	return blocks
}

func nextBlock(lines []memory.Line) (kind, int) {
	first := lines[0]
	_, isHeading := first.Heading()
	_, isItem := first.Item()
	switch {
	case first.Zone == memory.InCode:
		return passage, runOf(lines, func(l memory.Line) bool { return l.Zone == memory.InCode })
	case first.Zone != memory.Prose:
		return fixture, runOf(lines, func(l memory.Line) bool { return l.Zone == first.Zone })
	case isHeading || isRule(first.Text):
		return heading, 1
	case isItem:
		return item, itemLength(lines)
	case definedLabel(first.Text) != "":
		return definition, runOf(lines, func(l memory.Line) bool { return l.Indented() && continues(l) })
	case strings.HasPrefix(strings.TrimSpace(first.Text), "<"):
		return fixture, runOf(lines, continues)
	case isTable(lines):
		return passage, runOf(lines, func(l memory.Line) bool { return l.Zone == memory.Prose && isRow(l) })
	}
	n := runOf(lines, continues)
	switch rest := lines[n:]; {
	case len(rest) > 0 && isUnderline(rest[0].Text):
		return heading, n + 1
	case first.Text[0] == '[':
		return item, n
	case isLabel(lines[n-1].Text):
		// Code is of no use without the words that introduce it.
		if at := slices.IndexFunc(rest, func(l memory.Line) bool { return !l.Blank() }); at >= 0 && rest[at].Zone == memory.InCode {
			_, code := nextBlock(rest[at:])
			n += at + code
		}
	}
	return passage, n
}

// runOf counts the first line and those after it that belong.
func runOf(lines []memory.Line, belongs func(memory.Line) bool) int {
	n := 1
	for n < len(lines) && belongs(lines[n]) {
		n++
	}
	return n
}

// continues reports whether a line carries on the paragraph above it. One that opens with a link
// or a bold label is meant as a new start, whatever Markdown makes of it.
func continues(l memory.Line) bool {
	_, isHeading := l.Heading()
	_, isItem := l.Item()
	return l.Zone == memory.Prose && !l.Blank() && !isHeading && !isItem && !isRule(l.Text) && !isUnderline(l.Text) &&
		!strings.ContainsAny(l.Text[:1], "[|<") && !strings.HasPrefix(l.Text, "**")
}

func itemLength(lines []memory.Line) int {
	n, depth := 1, indent(lines[0].Text)
	for i := 1; i < len(lines); i++ {
		switch l := lines[i]; {
		case l.Blank():
		case indent(l.Text) > depth+1, i == n && continues(l) && (l.Indented() || !opensEntry(l)), l.Zone != memory.Prose && l.Zone == lines[n-1].Zone:
			n = i + 1
		default:
			return n
		}
	}
	return n
}
