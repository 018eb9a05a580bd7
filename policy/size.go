package policy

import (
	"fmt"
	"slices"
	"strings"

	"memhook/internal/claude"
	"memhook/internal/memory"
	"memhook/internal/quote"
)

const howToFree = "put related links on one line, and move detail into its topic file."

// indexSize finds an index that ends over a limit and grows in that measure.
func indexSize(s *subject) []Finding {
	if !s.is(memory.Index) {
		return nil
	}
	name := claude.IndexName + " " + s.tense("is", "would be")
	if s.doc.View().TooLarge {
		if s.Before.View().TooLarge && s.doc.Size <= s.Before.Size {
			return nil
		}
		return []Finding{{
			Message: name + " over 4 MiB; Claude Code loads none of it",
			Hint:    "Keep one short line for each topic in the index, and the rest in topic files.",
		}}
	}
	before, after := s.Before.Gauges(s.config.Index), s.doc.Gauges(s.config.Index)
	var sizes, limits, excess []string
	grows, wasOver := false, false
	for i, g := range after {
		if g.Over() {
			grows, wasOver = grows || g.Size > before[i].Size, wasOver || before[i].Over()
			sizes = append(sizes, quote.Count(g.Size, g.Unit))
			limits = append(limits, quote.Count(g.Limit, g.Unit))
			excess = append(excess, quote.Count(g.Size-g.Limit, g.Unit))
		}
	}
	if !grows || s.Before.View().TooLarge {
		return nil
	}
	f := Finding{
		Message: fmt.Sprintf("%s %s; %s", name, and(sizes), consequence(s.doc, and(limits))),
		Hint:    "Free " + and(excess) + s.tense(": ", ", then write again: ") + howToFree,
	}
	if wasOver && !s.Done {
		f.Hint += " It is over already; any write that makes it no larger passes."
	}
	f.Hint += "\nAdding to an existing topic needs no index line. `memhook compact` previews a larger tidy-up to offer the user; --write is for them to approve."
	past, title := s.doc.CutOff(), s.tense("These do not load:", "These would stop loading:")
	if len(past) == 0 {
		past, title = s.doc.PastLimit(after[0].Limit, after[1].Limit), "These lie past the limit:"
	}
	if len(past) > 0 {
		f.Line, f.Detail = past[0].N, listLines(title, s.doc, newlyPast(s.Before, past))
	}
	return []Finding{f}
}

func and(items []string) string { return strings.Join(items, " and ") }

// consequence says what being over the limit means for this kind of index.
func consequence(doc *memory.Doc, limit string) string {
	view := doc.View()
	cut := doc.Store.Cut() && (view.Lines > claude.MaxLines || view.Chars > claude.MaxChars)
	switch loaded := doc.LoadedLines(); {
	case cut && limit == quote.Count(claude.MaxLines, "line") && loaded == claude.MaxLines:
		return "Claude Code loads only the first " + quote.Number(loaded)
	case cut && loaded == 1:
		return "the limit is " + limit + ", and Claude Code loads at most the first line"
	case cut:
		return fmt.Sprintf("the limit is %s, and Claude Code loads only the first %s", limit, quote.Count(loaded, "line"))
	case doc.Store.Imported:
		return "the budget is " + limit + ", since all of it costs context in every conversation"
	}
	return "the limit is " + limit
}

// newlyPast leaves out the lines that were cut off before, unless that leaves none.
func newlyPast(before *memory.Doc, past []memory.Line) []memory.Line {
	if fresh := notAmong(past, before.CutOff()); len(fresh) > 0 {
		return fresh
	}
	return past
}

// notAmong returns the lines whose text none of the others has.
func notAmong(lines, others []memory.Line) []memory.Line {
	known := map[string]bool{}
	for _, line := range others {
		known[line.Text] = true
	}
	return slices.DeleteFunc(slices.Clone(lines), func(l memory.Line) bool { return known[l.Text] })
}

// listLines quotes the first few of some lines under a title.
func listLines(title string, doc *memory.Doc, lines []memory.Line) []string {
	const shown = 5
	list := []string{title}
	for _, line := range lines[:min(len(lines), shown)] {
		list = append(list, fmt.Sprintf("  %d  %s", line.N, doc.Quote(line.N, 100)))
	}
	if len(lines) > shown {
		list = append(list, fmt.Sprintf("  (and %s more)", quote.Number(len(lines)-shown)))
	}
	return list
}

// indexHeadroom finds a write that leaves an index crowded, where Claude Code will not say so.
func indexHeadroom(s *subject) []Finding {
	if !s.is(memory.Index) {
		return nil
	}
	before, after := s.Before.Gauges(s.config.Index), s.doc.Gauges(s.config.Index)
	if slices.ContainsFunc(after, memory.Gauge.Over) || s.Before.Unread || s.ByTool && clientReminds(s.doc) {
		return nil
	}
	for i, g := range after {
		if g.Crowded() && !before[i].Crowded() {
			return []Finding{{
				Message: fmt.Sprintf("%s is at %s of %s", claude.IndexName, quote.Number(g.Size), quote.Count(g.Limit, g.Unit)),
				Hint:    "Make room before it is full: " + howToFree,
			}}
		}
	}
	return nil
}

func clientReminds(doc *memory.Doc) bool {
	view := doc.View()
	return doc.Store.Kind != memory.Project && doc.Path == doc.Store.Index() &&
		(view.Lines*100 >= claude.MaxLines*claude.RemindPercent || view.Chars*100 >= claude.MaxChars*claude.RemindPercent)
}

// indexLine finds a line that is too long for the links that it holds.
func indexLine(s *subject) []Finding {
	if !s.is(memory.Index, memory.SkillIndex) {
		return nil
	}
	var findings []Finding
	for _, line := range s.lines {
		if len(line.Text) <= memory.CharsPerLink || line.Zone != memory.Prose {
			continue
		}
		names := 0
		for range memory.MarkdownNames(line.Text) {
			names++
		}
		links := max(1, strings.Count(line.Text, "](")+strings.Count(line.Text, "[["))
		if links == 1 && !strings.Contains(line.Text, "](") {
			links = max(1, names)
		}
		if chars := claude.Chars(line.Text); chars > memory.CharsPerLink*links {
			findings = append(findings, Finding{
				Line:    line.N,
				Message: fmt.Sprintf("this index line is %s characters, over %s", quote.Number(chars), quote.Number(memory.CharsPerLink*links)),
				Hint:    "Keep one point after the dash, and move the detail into the topic file.",
			})
		}
	}
	return findings
}
