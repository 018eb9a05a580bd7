package policy

import (
	"strings"

	"memhook/internal/config"
	"memhook/internal/memory"
	"memhook/internal/quote"
)

// indexSwallowed finds entries that Claude Code would take for frontmatter, and drop without a word.
func indexSwallowed(s *subject) []Finding {
	if !s.is(memory.Index) {
		return nil
	}
	lost := swallowed(s.doc)
	if len(lost) == 0 {
		return nil
	}
	if lost = notAmong(lost, swallowed(s.Before)); len(lost) == 0 {
		return nil
	}
	return []Finding{{
		Message: "the opening --- " + s.tense("makes", "would make") + " Claude Code drop " + quote.Count(len(lost), "line") + " as frontmatter, up to the next ---",
		Detail:  listLines(s.tense("These do not load:", "These would not load:"), s.doc, lost),
		Hint:    "Remove the --- on line 1, or close the frontmatter with --- before the first entry.",
	}}
}

// swallowed returns the dropped lines that are not part of real frontmatter.
func swallowed(doc *memory.Doc) []memory.Line {
	front := doc.View().Frontmatter
	if front == "" {
		return nil
	}
	var lost []memory.Line
	// A list belongs to frontmatter only under a key that reads as one: `tags:`, not `Tools:`.
	keyed, nested := false, false
	end := strings.Index(doc.Text, front) + len(front)
	for _, line := range doc.Lines()[1:] {
		if line.Start >= end {
			break
		}
		line.Text = line.Text[:min(len(line.Text), end-line.Start)]
		text := strings.TrimSpace(line.Text)
		_, value, isField := line.Field()
		prose := line
		prose.Zone = memory.Prose
		_, isItem := prose.Item()
		switch {
		case strings.Trim(text, "|: ") == "" || text[0] == '#':
		case isField && !isItem:
			keyed, nested = true, text[0] >= 'a' && text[0] <= 'z' && (value == "" || value[0] == '|' || value[0] == '>')
		case strings.Contains(text, "](") || strings.Contains(text, "[["):
			lost = append(lost, line)
		case isItem && !nested, text[0] == '|', !keyed, !isItem && !line.Indented():
			lost = append(lost, line)
		}
	}
	return lost
}

// CheckSwallowed is that rule alone, for a whole index.
func CheckSwallowed(c *config.Config, doc *memory.Doc) []Finding {
	return wholeFile(c, doc).run(rule{name: config.IndexSwallowed, find: indexSwallowed})
}
