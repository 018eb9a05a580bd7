package policy

import (
	"fmt"
	"slices"
	"strings"

	"memhook/internal/memory"
	"memhook/internal/quote"
)

// frontmatter finds a topic that Claude cannot choose by its description.
func frontmatter(s *subject) []Finding {
	const shape = "Open the file with ---, `name:`, a one-line `description:`, `type:` and ---."
	if !s.is(memory.Topic) || strings.TrimSpace(s.doc.Text) == "" {
		return nil
	}
	front := s.doc.Front()
	if !front.Present {
		return missingFrontmatter(s.doc, shape)
	}
	var findings []Finding
	// Claude Code rebuilds, with the quotes that it lacks, frontmatter that it has not stamped yet.
	rebuilt := s.ByTool && s.doc.Store.Kind == memory.Auto && front.Get("originsessionid") == ""
	written, line := s.doc.Field("description")
	switch description := front.Get("description"); {
	case front.Err != nil && (!rebuilt || !strings.Contains(written, ": ")):
		findings = append(findings, Finding{
			Message: "the frontmatter is not valid YAML: " + quote.Clip(front.Err.Error(), 100),
			Hint:    "Put a value in double quotes if it holds `: ` or starts with a symbol, and close the block with --- on its own line.",
			key:     "broken",
		})
	case written == "" || description == "" && written[0] != '#':
		findings = append(findings, Finding{Line: line, Message: "the frontmatter has no description", Hint: shape, key: "description"})
	case !rebuilt && cutByHash(s.doc.Lines()[min(line, len(s.doc.Lines()))-1]):
		findings = append(findings, Finding{Line: line, Message: "YAML takes ` #` for a comment, which cuts the description short", Hint: "Put the description in double quotes.", key: "cut"})
	}
	if kind := strings.ToLower(front.Get("type")); kind != "" && !slices.Contains(memory.Types(), kind) {
		_, line := s.doc.Field("type")
		findings = append(findings, Finding{
			Line:    line,
			Message: fmt.Sprintf("the type %s is none of %s", quote.Text(kind, 40), strings.Join(memory.Types(), ", ")),
			Hint:    "Choose the nearest of the four.",
			key:     "type " + kind,
		})
	}
	return findings
}

func missingFrontmatter(doc *memory.Doc, shape string) []Finding {
	switch {
	case strings.HasPrefix(doc.Text, "---\r"), memory.IsUTF16(doc.Raw):
		return nil // encoding names the cause
	case strings.HasPrefix(strings.TrimSpace(doc.Text), "---"):
		return []Finding{{Message: "the frontmatter does not start on line 1, so Claude Code takes it for text", Hint: "Remove what stands before the first ---."}}
	case isListing(doc):
		return nil
	}
	return []Finding{{Message: "this topic has no frontmatter", Hint: shape}}
}

func cutByHash(line memory.Line) bool {
	_, value, _ := line.Field()
	return value != "" && !strings.ContainsAny(value[:1], `"'|>`) && strings.Contains(" "+value, " #")
}

// why finds feedback that cannot be applied to a new case, for want of its reason or its scope.
func why(s *subject) []Finding {
	if !s.is(memory.Topic) {
		return nil
	}
	if kind := s.doc.Type(); kind != memory.TypeFeedback && (kind != memory.TypeProject || !s.config.Strict) || strings.TrimSpace(s.doc.Body()) == "" {
		return nil
	}
	return missingSections(s.doc, "Add a line for each of **Why:** and **How to apply:**, so that edge cases can be judged.", []section{
		{"Why", []string{"why", "reason", "理由", "なぜ", "为什么", "為什麼", "原因"}},
		{"How to apply", []string{"how to apply", "適用", "使い方", "どう適用", "どう使う", "如何应用", "如何應用", "应用方式"}},
	})
}

// skillSections finds a procedure that could not be followed by someone who was not there.
func skillSections(s *subject) []Finding {
	if !s.is(memory.Skill) || strings.Contains(relative(s.doc.Store, s.doc.Path), "/") || strings.TrimSpace(s.doc.Text) == "" || isListing(s.doc) {
		return nil
	}
	return missingSections(s.doc, "Give it the headings Purpose, Steps, Pitfalls and Verification (目的, 手順, つまずいた点, 確認方法).", []section{
		{"Purpose", []string{"purpose", "目的"}},
		{"Steps", []string{"steps", "手順"}},
		{"Pitfalls", []string{"pitfall", "つまずいた", "つまづいた", "躓いた"}},
		{"Verification", []string{"verification", "verify", "確認方法"}},
	})
}

// section is a part that a document should have, and the ways that its label starts, in lower case.
type section struct {
	name   string
	labels []string
}

// missingSections takes for a label what starts a line, a heading, bold text or a sentence in a line with a colon.
func missingSections(doc *memory.Doc, hint string, sections []section) []Finding {
	const maxLabel = 24
	for _, line := range doc.Lines() {
		if line.Zone != memory.Prose {
			continue
		}
		text := line.Text
		if strings.Contains(text, ":") && !strings.Contains(text, "**") {
			text = strings.ReplaceAll(strings.ReplaceAll(text, ". ", "**"), "。", "**")
		}
		for part := range strings.SplitSeq(text, "**") {
			part = strings.TrimLeft(part, " \t#*_->0123456789.【[■")
			part = part[:min(len(part), maxLabel)]
			sections = slices.DeleteFunc(sections, func(s section) bool {
				return slices.ContainsFunc(s.labels, func(l string) bool { return len(part) >= len(l) && strings.EqualFold(part[:len(l)], l) })
			})
		}
		if len(sections) == 0 {
			return nil
		}
	}
	findings := make([]Finding, len(sections))
	for i, s := range sections {
		findings[i] = Finding{Message: fmt.Sprintf("this file has no %q part", s.name), Hint: hint, key: s.name}
	}
	return findings
}
