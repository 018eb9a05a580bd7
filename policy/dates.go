package policy

import (
	"strings"
	"time"

	"memhook/internal/memory"
	"memhook/internal/quote"
)

// relativeDate finds a date that means something else each time that it is read.
func relativeDate(s *subject) []Finding {
	if !s.is(memory.Index) && (!s.is(memory.Topic) || s.doc.Type() != memory.TypeProject) {
		return nil
	}
	var findings []Finding
	for m := range newPhrases(
		"tomorrow", "yesterday", "tonight", "next ", "last ", "this ", "ago",
		"再来週", "来週", "先週", "今週", "来月", "先月", "今月", "来年", "去年", "昨年", "明後日", "明日", "一昨日", "昨日", "今夜",
	).in(s) {
		phrase, relative := relativePhrase(m)
		if !relative || m.quoted() || m.line.Zone == memory.InComment || s.is(memory.Index) && !isFact(m.line) || pinnedDown(m) {
			continue
		}
		findings = append(findings, Finding{
			Line:    m.line.N,
			Message: quote.Text(phrase, 40) + " will mean another day when this is read",
			Hint:    "Write the date as YYYY-MM-DD.",
			key:     phrase,
		})
	}
	return findings
}

func relativePhrase(m match) (string, bool) {
	const periods = "week weekend month quarter year sprint monday tuesday wednesday thursday friday saturday sunday"
	switch m.phrase {
	case "next ", "last ", "this ":
		// "The next week" and "the last Friday of the month" hang on something other than today.
		next := words(m.after, 1)
		if len(next) == 0 || !strings.HasPrefix(m.after, next[0]) || strings.HasSuffix(m.before, "the ") || strings.HasSuffix(m.before, "every ") {
			return "", false
		}
		return m.phrase + next[0], oneOf(next[0], periods)
	case "ago":
		before := strings.Fields(m.before)
		if len(before) == 0 || m.after != "" && isLetter(m.after[0]) {
			return "", false
		}
		unit := before[len(before)-1]
		return unit + " ago", oneOf(strings.TrimSuffix(unit, "s"), "day week month year")
	}
	return m.phrase, m.phrase != "明日" || !strings.HasSuffix(m.before, "説") && !strings.HasPrefix(m.after, "香")
}

// pinnedDown reports whether the date stands right after the phrase, as in "next Friday, 2027-03-05".
// The date that ends a fact line says when the fact was written, and does not count.
func pinnedDown(m match) bool {
	const near = 24
	after := m.after
	if isFact(m.line) && endsInDate(m.line.Text) && len(after) < 120 {
		after = after[:max(0, strings.LastIndexAny(after, "(（"))]
	}
	_, dated := memory.FindDate(after[:min(len(after), near)])
	return dated
}

// isFact reports whether an index line states something itself, and does not just lead to a topic.
func isFact(line memory.Line) bool {
	item, ok := line.Item()
	leads := memory.NamesFile(item) && hasAnyPrefix(strings.TrimLeft(item, "🔴*` "), "[", "@")
	return ok && item != "" && !leads
}

// factDate finds, in a store with layers, a fact that does not say when it was last known to hold.
func factDate(s *subject) []Finding {
	if !s.is(memory.Index) || !s.doc.Store.Layered() {
		return nil
	}
	var findings []Finding
	for _, line := range s.lines {
		if line.Indented() || !isFact(line) {
			continue
		}
		last := line
		for _, next := range s.doc.Lines()[line.N:] {
			if _, isItem := next.Item(); isItem || next.Blank() || !next.Indented() {
				break
			}
			last = next
		}
		if endsInDate(line.Text) || endsInDate(last.Text) {
			continue
		}
		f := Finding{Line: line.N, Message: "this fact does not end in a date", Hint: "End the line with (YYYY-MM-DD), the day it was last known to hold."}
		if date, ok := memory.FindDate(last.Text[max(0, len(last.Text)-40):]); ok {
			f.Message = "this fact's date is not written as (" + date.Format(time.DateOnly) + ") at the end of the line"
		}
		findings = append(findings, f)
	}
	return findings
}

func endsInDate(text string) bool {
	text = strings.TrimRight(text, " \t　.。")
	inner := strings.TrimRight(text, ")）")
	start := max(0, len(inner)-len(time.DateOnly))
	_, err := time.Parse(time.DateOnly, inner[start:])
	return err == nil && inner != text && (strings.HasSuffix(inner[:start], "(") || strings.HasSuffix(inner[:start], "（"))
}
