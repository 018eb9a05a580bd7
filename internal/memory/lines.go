package memory

import (
	"strings"

	"memhook/internal/claude"
)

// Line is one line of a Doc.
type Line struct {
	N     int    // from 1
	Start int    // offset in Doc.Text
	Text  string // without its line end
	Zone  Zone
}

// Zone says what kind of text a line belongs to.
type Zone int8

// The zones.
const (
	Prose Zone = iota
	InFrontmatter
	InCode
	InComment
)

// Lines splits the text into lines.
func (d *Doc) Lines() []Line {
	if d.lines != nil || d.Text == "" {
		return d.lines
	}
	d.lines = make([]Line, 0, strings.Count(d.Text, "\n")+1)
	frontEnd, start := len(d.Text)-len(d.Body()), 0
	var zones zoner
	for text := range strings.Lines(d.Text) {
		line := Line{N: len(d.lines) + 1, Start: start, Text: strings.TrimRight(text, "\r\n"), Zone: InFrontmatter}
		if start += len(text); start > frontEnd {
			line.Zone = zones.next(line.Text)
		}
		d.lines = append(d.lines, line)
	}
	return d.lines
}

// Body is the text after the frontmatter.
func (d *Doc) Body() string {
	_, body, _ := claude.SplitFrontmatter(d.Text)
	return body
}

// zoner follows code fences and comments from line to line.
type zoner struct {
	fence   string
	comment bool
}

func (z *zoner) next(line string) Zone {
	line = strings.TrimSpace(line)
	switch {
	case z.fence != "":
		if strings.HasPrefix(line, z.fence) && strings.Trim(line, z.fence[:1]) == "" {
			z.fence = ""
		}
		return InCode
	case z.comment || strings.HasPrefix(line, "<!--"):
		_, rest, closed := strings.Cut(line, "-->")
		if z.comment = !closed; rest != "" {
			return Prose
		}
		return InComment
	case strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~"):
		if info := strings.TrimLeft(line, line[:1]); !strings.Contains(info, "`") {
			z.fence = line[:len(line)-len(info)]
			return InCode
		}
	}
	return Prose
}

// Item returns the text of a list item, after its marker.
func (l Line) Item() (string, bool) {
	text := strings.TrimLeft(l.Text, " \t")
	rest := strings.TrimLeft(text, "0123456789")
	markers := "-*+"
	if len(rest) < len(text) {
		markers = ".)"
	}
	if len(rest) < 2 || strings.IndexByte(markers, rest[0]) < 0 || rest[1] != ' ' && rest[1] != '\t' {
		return "", false
	}
	return strings.TrimSpace(rest[2:]), l.Zone == Prose
}

// Heading returns the text of a # heading.
func (l Line) Heading() (string, bool) {
	rest := strings.TrimLeft(l.Text, "#")
	title := strings.TrimSpace(rest)
	return title, l.Zone == Prose && len(rest) < len(l.Text) && !strings.HasPrefix(rest, title)
}

// Indented reports whether the line starts with white space.
func (l Line) Indented() bool {
	return l.Text != "" && (l.Text[0] == ' ' || l.Text[0] == '\t')
}

// Diff returns the lines, blank ones aside, that only after has and that only before has.
// A line that moved, or changed only in its line end or the space around it, is in neither.
func Diff(before, after *Doc) (added, removed []Line) {
	old, now := before.Lines(), after.Lines()
	if len(old) == 0 {
		return now, nil
	}
	same := func(a, b Line) bool { return a.Text == b.Text && a.Zone == b.Zone }
	for len(old) > 0 && len(now) > 0 && same(old[0], now[0]) {
		old, now = old[1:], now[1:]
	}
	for len(old) > 0 && len(now) > 0 && same(old[len(old)-1], now[len(now)-1]) {
		old, now = old[:len(old)-1], now[:len(now)-1]
	}
	return without(now, old), without(old, now)
}

func without(lines, others []Line) []Line {
	type key struct {
		text string
		zone Zone
	}
	counts := make(map[key]int, len(others))
	for _, line := range others {
		counts[key{strings.TrimSpace(line.Text), line.Zone}]++
	}
	var rest []Line
	for _, line := range lines {
		switch k := (key{strings.TrimSpace(line.Text), line.Zone}); {
		case counts[k] > 0:
			counts[k]--
		case k.text != "":
			rest = append(rest, line)
		}
	}
	return rest
}

// Blank reports whether the line holds only white space.
func (l Line) Blank() bool { return strings.TrimSpace(l.Text) == "" }
