package tidy

import (
	"slices"
	"strings"
)

// The lengths of a hook, in columns: one over longHook is cut to at least minPoint, and if possible at most maxPoint.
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

// firstPoint returns the first sentence of a hook, or a whole clause of it and an ellipsis. It never cuts inside
// brackets, code or emphasis. It returns "" if there is no such place, or if the point would mislead without the rest.
func firstPoint(hook string) string {
	var open nesting
	var clause, columns int
	for at, r := range hook {
		if columns > maxPoint && clause > 0 {
			break
		}
		switch before, rest := hook[:at], hook[at:]; {
		case !open.closed() || columns < minPoint:
		case hasAnyPrefix(rest, " — ", " – ", "――"):
			if negates(rest) {
				return ""
			}
			return honest(before, rest)
		case endsSentence(before, rest) || hasAnyPrefix(rest, "; ", "；"):
			return honest(before, rest)
		case clause == 0 && columns >= maxPoint/2 && hasAnyPrefix(rest, ", so ", ", because ", ", since "):
			// Only a reason or a result follows. After any other comma, and in Japanese, the verb may be yet to come.
			clause = at
		}
		open.step(hook, at, r)
		columns += runeWidth(r)
	}
	if honest(hook[:clause], hook[clause:]) == "" {
		return ""
	}
	return hook[:clause] + "…"
}

// honest returns a point, unless it is a question, is struck through, is all there is, or is taken back by the rest.
func honest(point, rest string) string {
	if hasAnyPrefix(rest, "?", "？") || strings.Contains(point, "~~") || strings.Trim(rest, " .!。！") == "" || corrects(rest) {
		return ""
	}
	return point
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

func hasAnySuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}
