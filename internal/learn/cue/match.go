package cue

import "strings"

// text is a sentence in normal form: lower case, with every pause written as a comma and every quotation as "§".
type text string

// words is a choice of phrases, separated by "|". A phrase matches whole words where it is written in Latin letters,
// unless it ends in "*". An empty phrase makes the choice optional, and "$" is the end of the sentence.
type words string

const (
	near   words = "…"  // up to nearBytes of the same clause
	far    words = "……" // any part of the sentence
	pause  words = ",|$"
	finish words = "$"

	nearBytes = 36
)

// has reports whether the choices follow each other somewhere in t.
func (t text) has(first words, then ...words) bool {
	s := string(t)
	for phrase := range strings.SplitSeq(string(first), "|") {
		stem := strings.TrimSuffix(phrase, "*")
		for from := 0; from < len(s); from++ {
			i := strings.Index(s[from:], stem)
			if i < 0 {
				break
			}
			from += i
			if inWord(s, from) {
				continue
			}
			if rest, ok := t[from:].cutPhrase(phrase); ok && rest.opens(then...) {
				return true
			}
		}
	}
	return false
}

// opens reports whether t starts with the choices, one after the other.
func (t text) opens(seq ...words) bool {
	if len(seq) == 0 {
		return true
	}
	if seq[0] == near || seq[0] == far {
		return t.opensLater(seq[0] == near, seq[1:])
	}
	for phrase := range strings.SplitSeq(string(seq[0]), "|") {
		if rest, ok := t.cutPhrase(phrase); ok && rest.opens(seq[1:]...) {
			return true
		}
	}
	return false
}

func (t text) opensLater(nearby bool, seq []words) bool {
	if !nearby {
		return t.has(seq[0], seq[1:]...)
	}
	for i, r := range string(t) {
		if i > nearBytes {
			return false
		}
		if r != ' ' && !inWord(string(t), i) && t[i:].opens(seq...) {
			return true
		}
		if r == ',' {
			return false
		}
	}
	return text("").opens(seq...)
}

// ends reports whether t ends with one of the phrases.
func (t text) ends(w words) bool { return t.has(w, finish) }

// cut removes the longest of the phrases that t starts with.
func (t text) cut(w words) (rest text, found bool) {
	rest = t
	for phrase := range strings.SplitSeq(string(w), "|") {
		if r, ok := t.cutPhrase(phrase); ok && len(r) < len(rest) {
			rest, found = r, true
		}
	}
	return rest, found
}

// skip removes phrases from the start of t for as long as there are any.
func (t text) skip(w words) text {
	for found := true; found; {
		t, found = t.cut(w)
	}
	return t
}

func (t text) cutPhrase(phrase string) (rest text, ok bool) {
	switch {
	case phrase == "":
		return t, true
	case t == "":
		return t, phrase == "$"
	case t[0] != phrase[0]:
		return t, false
	}
	stem, isStem := strings.CutSuffix(phrase, "*")
	s, n := string(t), len(stem)
	if !strings.HasPrefix(s, stem) || !isStem && inWord(s, n) {
		return t, false
	}
	for inWord(s, n) {
		n++
	}
	return text(strings.TrimPrefix(s[n:], " ")), true
}

// anyClause reports whether test holds for the rest of t from its start or from one of its pauses, less the fillers.
func (t text) anyClause(fillers words, test func(text) bool) bool {
	for more := true; more; {
		t = t.skip(fillers)
		if test(t) {
			return true
		}
		var rest string
		_, rest, more = strings.Cut(string(t), ",")
		t = text(strings.TrimPrefix(rest, " "))
	}
	return false
}

// inWord reports whether offset i of s lies between two Latin letters or digits.
func inWord(s string, i int) bool {
	return i > 0 && i < len(s) && latin(s[i-1]) && latin(s[i])
}

func latin(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_'
}
