package tidy

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"memhook/internal/memory"
)

// field returns the first of these frontmatter keys that has a value.
func field(doc *memory.Doc, keys ...string) string {
	for _, key := range keys {
		if value, _ := doc.Field(key); value != "" {
			return value
		}
	}
	return ""
}

// titleOf names a document: by its frontmatter, else its first heading, else its file.
func titleOf(doc *memory.Doc) string {
	if title := field(doc, "title", "name"); title != "" {
		return title
	}
	title := ""
	for _, b := range opening(doc) {
		if text, ok := b.lines[0].Heading(); ok {
			title = cmp.Or(title, text)
		} else if b.kind == heading && len(b.lines) > 1 {
			title = cmp.Or(title, b.lines[0].Text)
		}
	}
	return cmp.Or(title, strings.TrimSuffix(filepath.Base(doc.Path), filepath.Ext(doc.Path)))
}

// summaryOf is a document's description, or else its first sentence.
func summaryOf(doc *memory.Doc) string {
	if summary := field(doc, "description", "summary"); summary != "" {
		return summary
	}
	for _, b := range opening(doc) {
		first := b.lines[0]
		if b.kind != item && b.kind != passage || first.Zone != memory.Prose || isTable(b.lines) || hasAnyPrefix(first.Text, "![", "[![") {
			continue
		}
		text, isItem := first.Item()
		if !isItem {
			text = strings.TrimLeft(first.Text, "> ")
		}
		for _, line := range b.lines[1:runOf(b.lines, continues)] {
			text += " " + strings.TrimLeft(line.Text, "> ")
		}
		return firstSentence(text)
	}
	return ""
}

// opening returns the first blocks of a document.
func opening(doc *memory.Doc) []*block {
	const enough = 60
	lines := doc.Lines()
	start := max(0, slices.IndexFunc(lines, func(l memory.Line) bool { return l.Zone != memory.InFrontmatter }))
	return split(lines[start:min(len(lines), start+enough)])
}

func firstSentence(text string) string {
	var open nesting
	for at, r := range text {
		if open.closed() && endsSentence(text[:at], text[at:]) {
			return text[:at] + string(r)
		}
		open.step(text, at, r)
	}
	return text
}

// entryLine is a list item for a document.
func entryLine(link, title, summary string) string {
	if summary = plain(summary, maxSummary); summary == "" || summary == plain(title, maxSummary) {
		return "- " + link
	}
	return "- " + link + " — " + summary
}
