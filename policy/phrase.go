package policy

import (
	"iter"
	"strings"

	"memhook/internal/memory"
)

// phrases finds any of some phrases, in any letter case, in one pass. Each has at least three bytes.
type phrases struct {
	list   []string
	starts [1024]bool
}

func newPhrases(list ...string) *phrases {
	p := &phrases{list: list}
	for _, phrase := range list {
		p.starts[slot(phrase)] = true
	}
	return p
}

// slot hashes the first three bytes of a text, without regard to case.
func slot(text string) uint32 {
	return (uint32(text[0]) | uint32(text[1])<<8 | uint32(text[2])<<16 | 0x202020) * 2654435761 >> 22
}

// match is a phrase in a line. before and after are the rest of the line, clipped and in lower case.
type match struct {
	line                  memory.Line
	phrase, before, after string
}

// in yields each phrase that starts a word in the lines under judgement, code aside.
func (p *phrases) in(s *subject) iter.Seq[match] {
	const context = 120
	return func(yield func(match) bool) {
		for _, line := range s.lines {
			text := line.Text
			for i := 0; i+3 <= len(text) && line.Zone != memory.InCode; i++ {
				if !p.starts[slot(text[i:i+3])] || i > 0 && isLetter(text[i-1]) && isLetter(text[i]) {
					continue
				}
				for _, phrase := range p.list {
					end := i + len(phrase)
					if end > len(text) || text[i]|0x20 != phrase[0]|0x20 || !strings.EqualFold(text[i:end], phrase) {
						continue
					}
					if !yield(match{line, phrase, strings.ToLower(text[max(0, i-context):i]), strings.ToLower(text[end:min(len(text), end+context)])}) {
						return
					}
					i = end - 1
					break
				}
			}
		}
	}
}

// quoted reports whether the phrase stands in quotation marks or a code span, where it is spoken of and not meant.
func (m match) quoted() bool {
	open := func(left, right string) bool {
		return strings.LastIndex(m.before, left) > strings.LastIndex(m.before, right)
	}
	return strings.Count(m.before, "`")%2 == 1 || m.line.Zone != memory.InFrontmatter && strings.Count(m.before, `"`)%2 == 1 || open("「", "」") || open("“", "”")
}

func isLetter(b byte) bool { return b|0x20 >= 'a' && b|0x20 <= 'z' }

// words returns the first n English words of the sentence that text continues.
func words(text string, n int) []string {
	if end := strings.IndexAny(text, ".;!?"); end >= 0 {
		text = text[:end]
	}
	all := strings.FieldsFunc(text, func(r rune) bool { return r > 0x7F || !isLetter(byte(r)) })
	return all[:min(n, len(all))]
}

func oneOf(word, list string) bool { return word != "" && strings.Contains(" "+list+" ", " "+word+" ") }

func hasAnyPrefix(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

func containsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}
