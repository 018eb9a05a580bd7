package tidy

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The lengths of a hook, in columns: one over longHook is cut to between minPoint and maxPoint.
const (
	longHook = 80
	maxPoint = 70
	minPoint = 12
)

// width counts a CJK character twice, as it says about twice as much.
func width(text string) int {
	n := 0
	for _, r := range text {
		n += runeWidth(r)
	}
	return n
}

func runeWidth(r rune) int {
	if r >= 0x2E80 {
		return 2
	}
	return 1
}

// firstPoint returns the first sentence or clause of a hook, or else as many words as fit and an
// ellipsis. It never cuts inside brackets, code or emphasis.
func firstPoint(hook string) string {
	var open nesting
	var clause, word, columns int
	for at, r := range hook {
		if columns > maxPoint {
			break
		}
		if before, rest := hook[:at], hook[at:]; open.closed() && at > 0 {
			last, _ := utf8.DecodeLastRuneInString(before)
			switch {
			case columns >= minPoint && (endsSentence(before, rest) || hasAnyPrefix(rest, "; ", "；", " — ", " – ", "――")):
				return before
			case columns >= maxPoint/2 && hasAnyPrefix(rest, ", ", "、", "，", " (", "（"):
				clause = at
			case r == ' ' || unicode.IsLetter(r) && runeWidth(r) == 2 && runeWidth(last) == 2:
				word = at
			}
		}
		open.step(hook, at, r)
		columns += runeWidth(r)
	}
	if clause > 0 {
		word = clause
	}
	return strings.TrimRight(hook[:word], " ,:、") + "…"
}

// endsSentence reports whether rest starts with the mark that ends the sentence before it.
func endsSentence(before, rest string) bool {
	if !strings.HasPrefix(rest, ". ") {
		return hasAnyPrefix(rest, "。", "！", "？", "! ", "? ")
	}
	word := before[strings.LastIndexAny(before, " (")+1:]
	return len(word) > 1 && !slices.Contains([]string{"e.g", "i.e", "vs", "cf", "etc", "approx", "Mr", "Ms", "Mrs", "Dr", "No"}, word)
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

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
		n.quoted = !n.quoted
	case !repeats && strings.HasPrefix(rest, "**"):
		n.bold = !n.bold
	case !repeats && strings.HasPrefix(rest, "~~"):
		n.struck = !n.struck
	}
}
