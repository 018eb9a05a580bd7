package tidy

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// pointerTo is the line that stands in the index for a shelf: what is there, and how much.
func (x *outline) pointerTo(s *shelf) string {
	link := "[" + x.shelfTitle(s) + "](" + relative(x.dir, s.doc.Path) + ")"
	return x.dated("- " + link + " — " + x.words.of(s.kind).counted(s.count) + x.samples(s))
}

// samples names a few things on a shelf, or a few of the sections that share it. Both stay true when more are added.
func (x *outline) samples(s *shelf) string {
	const most, maxSample, room = 3, 32, 36
	var titles []string
	var sections []*section
	for _, b := range s.blocks {
		if b.section != s.home && b.section.deep {
			sections = append(sections, b.section)
		}
	}
	if sections = slices.Compact(sections); len(sections) > 0 {
		for _, i := range slices.Compact([]int{0, len(sections) / 2, len(sections) - 1}) {
			titles = append(titles, plain(x.unpinned(sections[i].title), maxSample))
		}
		return fmt.Sprintf(x.words.fromSections, strings.Join(slices.Compact(titles), x.words.comma))
	}
	for _, b := range s.blocks[:min(len(s.blocks), most)] {
		text, isItem := bulletText(b.lines[0])
		text, _ = cutDate(text)
		if before, after, _ := strings.Cut(b.lines[0].Text, "]"); hasAnyPrefix(after, "(", "[") {
			text = before[strings.LastIndexByte(before, '[')+1:]
		} else if !isItem {
			continue
		}
		if width(strings.Join(titles, "")) <= room {
			titles = append(titles, plain(text, maxSample))
		}
	}
	if len(titles) == 0 {
		return ""
	}
	return fmt.Sprintf(x.words.suchAs, strings.Join(titles, x.words.comma))
}

// dated ends a new line in today's date, where the store's fact lines must have one.
func (x *outline) dated(line string) string {
	if !x.set.Store.Layered() {
		return line
	}
	return line + " (" + x.Today.Format(time.DateOnly) + ")"
}

// recount updates the number in a shelf's line. The rest may have been reworded, and stays.
func (x *outline) recount(s *shelf) string {
	head, rest, _ := strings.Cut(s.pointer.raw, ".md) — ")
	after := strings.TrimLeft(rest, "0123456789")
	for _, words := range []*phrases{english(), japanese()} {
		w := words.of(s.kind)
		for _, unit := range []string{w.many, w.one} {
			if tail, ok := strings.CutPrefix(after, unit); ok && after != rest {
				return head + ".md) — " + w.counted(s.count) + tail
			}
		}
	}
	return s.pointer.raw
}
