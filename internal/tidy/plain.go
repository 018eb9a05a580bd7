package tidy

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"memhook/internal/quote"
)

// The most characters of a title and of a summary in a generated line.
const (
	maxTitle   = 60
	maxSummary = 100
)

// plain turns a document's words into one short line that is only text: no markup, import, comment or secret.
func plain(text string, limit int) string {
	const read = 2000
	// Markup can both hide a secret and mark one, so they are looked for with it and without.
	text = quote.Clip(unmark(quote.Clip(norm.NFC.String(text), read)), limit)
	var out strings.Builder
	for _, r := range text {
		switch r {
		case '<':
			out.WriteString("&lt;")
		case '\\', '[', ']', '@':
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// unmark keeps the text of links, and drops the marks of code and bold.
func unmark(text string) string {
	for _, mark := range []string{"`", "**", "[[", "]]"} {
		text = strings.ReplaceAll(text, mark, "")
	}
	done := ""
	for {
		before, rest, _ := strings.Cut(text, "](")
		_, after, closed := strings.Cut(rest, ")")
		open := strings.LastIndexByte(before, '[')
		if !closed || open < 0 {
			return done + text
		}
		done, text = done+strings.TrimSuffix(before[:open], "!")+before[open+1:], after
	}
}

// slug turns a heading into part of a file's name.
func slug(title string) string {
	const maxSlug = 30
	words := strings.FieldsFunc(strings.ToLower(plain(title, maxSlug)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return strings.Join(words, "-")
}
