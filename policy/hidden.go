package policy

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// hiddenText finds characters that make a line read differently to a person and to the model.
func hiddenText(s *subject) []Finding {
	// The first bytes of U+202x, U+206x and the tag block.
	if text, _ := s.region(); !strings.Contains(text, "\xe2\x80") && !strings.Contains(text, "\xe2\x81") && !strings.Contains(text, "\xf3\xa0") {
		return nil
	}
	var findings []Finding
	for _, line := range s.lines {
		if r, what := firstHidden(line.Text); what != "" {
			findings = append(findings, Finding{
				Line:    line.N,
				Message: fmt.Sprintf("this line holds %s (U+%04X)", what, r),
				Hint:    "Write the line again in plain text, without the invisible characters.",
				key:     strings.Map(keepHidden, line.Text),
			})
		}
	}
	return findings
}

func firstHidden(text string) (rune, string) {
	if strings.IndexByte(text, 0xE2) < 0 && strings.IndexByte(text, 0xF3) < 0 {
		return 0, ""
	}
	mirrored := false // whether the line is known to have right-to-left letters
	for rest := text; rest != ""; {
		r, size := utf8.DecodeRuneInString(rest)
		switch rest = rest[size:]; {
		case r < 0x202A:
		case r == '🏴':
			rest = afterFlag(rest)
		case isTag(r):
			return r, "invisible tag characters"
		case r == 0x202D || r == 0x202E:
			return r, "a bidi override"
		case isBidiOpener(r) && !mirrored:
			// Embeddings and isolates have honest work only beside right-to-left text.
			if mirrored = strings.ContainsFunc(text, rightToLeft); !mirrored {
				return r, "a bidi control"
			}
		}
	}
	return 0, ""
}

// afterFlag skips the region code of a flag such as Scotland's: a few tag letters, then the cancel tag.
func afterFlag(text string) string {
	const maxCode, cancel = 7, "\U000E007F"
	rest := strings.TrimLeftFunc(text, func(r rune) bool { return r >= 0xE0061 && r <= 0xE007A || r >= 0xE0030 && r <= 0xE0039 })
	if after, ok := strings.CutPrefix(rest, cancel); ok && len(text)-len(rest) <= maxCode*len(cancel) {
		return after
	}
	return text
}

func isTag(r rune) bool { return r >= 0xE0000 && r <= 0xE007F }

func isBidiOpener(r rune) bool { return r == 0x202A || r == 0x202B || r >= 0x2066 && r <= 0x2068 }

func rightToLeft(r rune) bool {
	return unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana)
}

func keepHidden(r rune) rune {
	if isTag(r) || isBidiOpener(r) || r == 0x202D || r == 0x202E {
		return r
	}
	return -1
}
