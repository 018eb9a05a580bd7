package policy

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"memhook/internal/config"
	"memhook/internal/memory"
	"memhook/internal/quote"
)

// statement is what a topic or an index line says.
type statement struct {
	doc  *memory.Doc
	line int // 0 for a topic
	sketch
	// serial hashes the numbers in its file name or link, which tell the parts of a series apart.
	serial uint32
}

func topicStatement(doc *memory.Doc) statement {
	return statement{doc: doc, sketch: sketchOf(doc.Summary()), serial: sketchOf(filepath.Base(doc.Path)).numbers}
}

func topicStatements(set *memory.Set) []statement {
	var all []statement
	for _, doc := range set.Docs() {
		if doc.Role == memory.Topic {
			all = append(all, topicStatement(doc))
		}
	}
	return all
}

// lineStatements goes by the words after an entry's link, or by its title too where those are few.
func lineStatements(doc *memory.Doc, lines []memory.Line) []statement {
	all := make([]statement, 0, len(lines))
	for _, line := range lines {
		item, ok := line.Item()
		if !ok || strings.Count(item, "](") > 1 {
			continue
		}
		if endsInDate(item) {
			item = item[:strings.LastIndexAny(item, "(（")]
		}
		st := statement{doc: doc, line: line.N}
		title, rest, linked := strings.Cut(item, "](")
		if target, hook, _ := strings.Cut(rest, ")"); linked {
			if st.sketch, st.serial = sketchOf(hook), sketchOf(target).numbers; st.size < minFeatures {
				st.sketch = sketchOf(title + " " + hook)
			}
		} else {
			st.sketch = sketchOf(item)
		}
		all = append(all, st)
	}
	return all
}

// twin returns the first of others that st repeats. Parts of a numbered series repeat nothing.
func (st *statement) twin(others []statement, eligible func(*statement) bool) *statement {
	var first *statement
	series := 0
	for i := range others {
		other := &others[i]
		if other.doc == st.doc && other.line == st.line || !st.resembles(&other.sketch) {
			continue
		}
		if other.serial != st.serial {
			if series++; series == 2 {
				return nil
			}
		}
		if first == nil && eligible(other) {
			first = other
		}
	}
	return first
}

func (st *statement) repeats(other *statement) Finding {
	f := Finding{Path: st.doc.Path, Line: st.line}
	if st.line == 0 {
		f.Message = "this topic nearly repeats " + quote.Text(relative(other.doc.Store, other.doc.Path), 80)
		f.Hint = "Update that topic instead, and keep one of the two."
	} else {
		f.Message = fmt.Sprintf("this line nearly repeats line %d, %s", other.line, other.doc.Quote(other.line, 100))
		f.Hint = "Keep one of the two."
	}
	return f
}

// newDuplicates finds a new topic or index line that nearly repeats one that exists.
func newDuplicates(s *subject) []Finding {
	const maxNew = 200
	var fresh, all []statement
	switch {
	case s.is(memory.Index):
		// A line that was only reworded is not new.
		old := lineStatements(s.Before, s.removed)
		fresh = lineStatements(s.doc, s.lines[:min(len(s.lines), maxNew)])
		fresh = slices.DeleteFunc(fresh, func(st statement) bool {
			return st.size < minFeatures || slices.ContainsFunc(old, func(o statement) bool { return st.serial == o.serial && st.resembles(&o.sketch) })
		})
		if len(fresh) > 0 {
			all = lineStatements(s.doc, s.doc.Lines())
		}
	case s.is(memory.Topic) && s.Before.Text == "" && s.Set != nil:
		if st := topicStatement(s.doc); st.size >= minFeatures {
			fresh, all = []statement{st}, topicStatements(s.Set.Overlay(map[string]*memory.Doc{s.doc.Path: nil}))
		}
	}
	var findings []Finding
	for i, st := range fresh {
		// Of two new lines, the second repeats the first.
		later := func(o *statement) bool {
			return st.line > 0 && slices.ContainsFunc(fresh[i:], func(f statement) bool { return f.line == o.line })
		}
		if other := st.twin(all, func(o *statement) bool { return !later(o) }); other != nil {
			findings = append(findings, st.repeats(other))
		}
	}
	return findings
}

// duplicates finds them all, in a whole store.
func duplicates(c *config.Config, set *memory.Set) []Finding {
	if c.Level(config.Duplicate) == config.Off {
		return nil
	}
	findings := repeated(topicStatements(set))
	for _, doc := range set.Docs() {
		if doc.Role == memory.Index {
			findings = append(findings, repeated(lineStatements(doc, doc.Lines()))...)
		}
	}
	return label(c, config.Duplicate, "", findings)
}

// repeated compares each statement only with those nearest to it in size, which keeps the time linear.
func repeated(all []statement) []Finding {
	const window = 400
	slices.SortStableFunc(all, func(a, b statement) int {
		return cmp.Or(cmp.Compare(a.numbers, b.numbers), cmp.Compare(a.size, b.size))
	})
	twins := make([]*statement, len(all))
	memory.InParallel(len(all), func(i int) {
		st := &all[i]
		twins[i] = st.twin(all[max(0, i-window):min(len(all), i+window)], func(o *statement) bool {
			return o.doc.Path < st.doc.Path || o.doc == st.doc && o.line < st.line
		})
	})
	var findings []Finding
	for i, other := range twins {
		if other != nil {
			findings = append(findings, all[i].repeats(other))
		}
	}
	return findings
}
