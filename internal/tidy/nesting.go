package tidy

import (
	"strings"
	"unicode"
)

// nesting follows what is open along a line.
type nesting struct {
	brackets             int
	ticks                int // the length of the run that opened a code span
	bold, struck, quoted bool
	linkPending          bool // between the two halves of a link
}

func (n *nesting) closed() bool { return *n == nesting{} }

func (n *nesting) step(text string, at int, r rune) {
	rest := text[at:]
	repeats := at > 0 && text[at-1] == rest[0]
	n.linkPending = r == ']' && hasAnyPrefix(rest[1:], "(", "[")
	switch {
	case r == '`' && !repeats:
		if run := len(rest) - len(strings.TrimLeft(rest, "`")); n.ticks == 0 {
			n.ticks = run
		} else if n.ticks == run {
			n.ticks = 0
		}
	case n.ticks > 0:
	case strings.ContainsRune("([（「『【", r) || strings.HasPrefix(rest, "<!--"):
		n.brackets++
	case strings.ContainsRune(")]）」』】", r) || r == '>' && strings.HasSuffix(text[:at], "--"):
		n.brackets = max(0, n.brackets-1)
	case r == '"':
		inches := at > 0 && unicode.IsDigit(rune(text[at-1]))
		n.quoted = !n.quoted && !inches
	case !repeats && strings.HasPrefix(rest, "**"):
		n.bold = !n.bold
	case !repeats && strings.HasPrefix(rest, "~~"):
		n.struck = !n.struck
	}
}
