// Package secret finds and masks credentials in text.
//
// It runs on every write to memory, in a process that lives for a millisecond or two, so it uses static tables and
// linear scans, and no regular expressions.
package secret

import (
	"cmp"
	"slices"
	"strings"
)

// Match is the secret part of a credential.
type Match struct {
	Start, End int    // byte range
	Kind       string // reads well in "holds a <Kind>"
}

const markerOpen = "[masked by memhook: "

// Find returns the vendor-shaped tokens, private keys and URL passwords in text, in order and without overlaps.
func Find(text string) []Match {
	return merge(tokens(text), privateKeys(text), urlPasswords(text))
}

// Mask replaces what Find reports with a marker that names its kind. The number of lines stays the same.
func Mask(text string) string {
	// A marker can expose a token that was glued to the masked one. Masking the whole word from then on keeps a chain
	// of them from costing one pass each.
	for found := Find(text); len(found) > 0; found = wholeWords(text, Find(text)) {
		text = replace(text, found)
	}
	return text
}

// wholeWords stretches each match back to the start of its run of token bytes.
func wholeWords(text string, found []Match) []Match {
	done := 0
	for i := range found {
		for found[i].Start > done && anyToken.at(text, found[i].Start-1) {
			found[i].Start--
		}
		done = found[i].End
	}
	return found
}

// Redact masks what Find and Passwords report, and the credentials of a command line. It errs on the side of
// hiding, and is meant for text that memhook quotes.
func Redact(text string) string {
	text = Mask(text)
	return Mask(replace(text, merge(Passwords(text), arguments(text))))
}

// Masked reports whether text holds the marker that Mask leaves.
func Masked(text string) bool { return Markers(text) > 0 }

// Markers counts the secrets that Mask took out of text.
func Markers(text string) int { return strings.Count(text, markerOpen) }

func replace(text string, found []Match) string {
	if len(found) == 0 {
		return text
	}
	var out strings.Builder
	done := 0
	for _, m := range found {
		out.WriteString(text[done:m.Start])
		out.WriteString(markerOpen + m.Kind + "]")
		for _, c := range []byte(text[m.Start:m.End]) {
			if c == '\n' || c == '\r' {
				out.WriteByte(c)
			}
		}
		done = m.End
	}
	out.WriteString(text[done:])
	return out.String()
}

// merge orders matches and joins those that overlap. Of two that start together, the earlier list names the kind.
func merge(lists ...[]Match) []Match {
	all := slices.Concat(lists...)
	slices.SortStableFunc(all, func(a, b Match) int { return cmp.Compare(a.Start, b.Start) })
	var out []Match
	for _, m := range all {
		if last := len(out) - 1; last >= 0 && m.Start < out[last].End {
			out[last].End = max(out[last].End, m.End)
		} else {
			out = append(out, m)
		}
	}
	return out
}
