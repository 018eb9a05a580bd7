package cue

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// sentence is one sentence of the person's own words.
type sentence struct {
	raw      string
	text     text
	language language
	question bool // it ends in a question mark
}

const (
	mostSentences   = 60
	longestSentence = 600 // bytes; a longer run is cut into pieces
)

func sentences(prompt string) []sentence {
	var all []sentence
	for _, line := range typedLines(prompt) {
		for line != "" {
			n := sentenceEnd(line)
			raw := strings.TrimSpace(line[:n])
			line = line[n:]
			if t, lang := normalise(raw); t != "" {
				question := strings.ContainsAny(raw[max(0, len(raw)-len("？！")):], "?？")
				all = append(all, sentence{raw, t, lang, question})
			}
		}
	}
	if len(all) > mostSentences {
		all = append(all[:mostSentences/2], all[len(all)-mostSentences/2:]...)
	}
	return all
}

// sentenceEnd returns the length of the first sentence of line.
func sentenceEnd(line string) int {
	for i := 0; i < len(line); {
		if i >= longestSentence {
			return i
		}
		if n := quotation(line, i); n > 0 {
			i += n
			continue
		}
		r, size := utf8.DecodeRuneInString(line[i:])
		i += size
		spaced := i == len(line) || line[i] == ' '
		if r == '。' || r == '！' || r == '？' || (r == '!' || r == '?') && (spaced || line[i] >= utf8.RuneSelf) ||
			r == '.' && spaced && !text(line[max(0, i-6):i]).ends("e.g.|i.e.|etc.|vs.|..") {
			return len(line) - len(strings.TrimLeft(line[i:], "!?！？"))
		}
	}
	return len(line)
}

// quotation returns the length of the quotation or code span that opens at offset i of s, or 0.
func quotation(s string, i int) int {
	r, size := utf8.DecodeRuneInString(s[i:])
	closer := string(r)
	switch r {
	case '"', '`':
	case '\'':
		if i > 0 && latin(s[i-1]) {
			return 0
		}
	case '“':
		closer = "”"
	case '「':
		closer = "」"
	case '『':
		closer = "』"
	default:
		return 0
	}
	for end, limit := i+size, min(len(s), i+longestSentence); ; {
		n := strings.Index(s[end:limit], closer)
		if n < 0 {
			return 0
		}
		end += n + len(closer)
		// An apostrophe inside a word closes nothing.
		if r != '\'' || end == len(s) || !latin(s[end]) {
			return end - i
		}
	}
}

// normalise returns the normal form of a sentence, and its language.
func normalise(raw string) (text, language) {
	var out strings.Builder
	out.Grow(len(raw) + 16)
	for i := 0; i < len(raw); {
		if n := quotation(raw, i); n > 0 {
			out.WriteString(" § ")
			i += n
			continue
		}
		r, size := utf8.DecodeRuneInString(raw[i:])
		joins := i > 0 && latin(raw[i-1]) && i+size < len(raw) && latin(raw[i+size])
		i += size
		switch {
		case r == '\'' || r == '’':
			out.WriteByte('\'')
		case joins && (r == '.' || r == '-' || r == '/' || r == ':'):
			out.WriteByte('_') // a name such as always-auth is one word
		case unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_':
			out.WriteRune(unicode.ToLower(r))
		case strings.ContainsRune(",;:(-—–、，；：（…", r) || r == '.' && strings.HasPrefix(raw[i:], "."):
			out.WriteString(" , ")
		default:
			out.WriteByte(' ')
		}
	}
	fields := strings.Fields(out.String())
	lang := languageOf(fields)
	var s string
	switch lang {
	case japanese:
		s = joinUnspaced(fields)
	case chinese:
		s = strings.Map(simplified, joinUnspaced(fields))
	default:
		for i, f := range fields {
			fields[i] = enSpelling(f)
		}
		s = strings.Join(fields, " ")
	}
	return text(strings.Trim(s, ", ")), lang
}

// joinUnspaced joins the pieces of a sentence in a language without spaces, where a space between two words of
// that language is a pause.
func joinUnspaced(fields []string) string {
	var out strings.Builder
	var last rune
	for _, f := range fields {
		switch first, _ := utf8.DecodeRuneInString(f); {
		case unspaced(last) && unspaced(first):
			out.WriteByte(',')
		case last < utf8.RuneSelf && latin(byte(last)) && latin(f[0]):
			out.WriteByte(' ')
		}
		out.WriteString(f)
		last, _ = utf8.DecodeLastRuneInString(f)
	}
	return out.String()
}
