package tidy

import (
	"path/filepath"
	"slices"
	"strings"

	"memhook/internal/claude"
	"memhook/internal/memory"
)

const (
	maxLine   = 300 // characters; what the index-line rule allows for each link
	maxShort  = 140 // the longest entry that shares a line
	maxJoined = 4   // links on a line
)

// join is the second step: neighbours share a line, those that are most alike first.
// Only neighbours do, so that the order stays.
func (d *draft) join() {
	sameType := func(a, b *block) bool { return d.typeOf(a) == d.typeOf(b) }
	for _, related := range []func(a, b *block) bool{
		func(a, b *block) bool { return subject(a) == subject(b) && sameType(a, b) },
		sameType,
		func(a, _ *block) bool { return a.section.deep },
	} {
		var above *block
		for _, b := range d.blocks {
			switch {
			case d.excess[0] <= 0:
				return
			case d.current(b) == "":
			case above == nil || !d.joinable(above, b) || !related(above, b):
				above = b
			default:
				d.joinTo(above, b)
			}
		}
	}
}

func (d *draft) joinable(above, b *block) bool {
	first, second := d.current(above), d.current(b)
	if !above.joins(first) || !b.joins(second) || above.section != b.section || above.parent != b.parent || indent(first) != indent(second) {
		return false
	}
	_, firstDate := cutDate(strings.TrimSpace(first))
	_, secondDate := cutDate(strings.TrimSpace(second))
	return claude.Chars(second) <= maxShort && claude.Chars(first) <= maxShort*max(1, strings.Count(first, "](")) &&
		claude.Chars(first+second) <= maxLine && strings.Count(first+second, "](") <= maxJoined &&
		(firstDate == "" || secondDate != "" || !d.set.Store.Layered())
}

// joins reports whether a block, as it now reads, is one bullet that opens with a link and leaves nothing open.
func (b *block) joins(raw string) bool {
	text := strings.TrimLeft(raw, " \t")
	return b.kind == item && (b.held == free || b.held == hub) && b.linked && strings.Count(raw, "\n") == 1 &&
		hasAnyPrefix(text, "- [", "* [", "+ [") && !hasAnyPrefix(text[2:], "[ ]", "[x]", "[X]") &&
		strings.Count(text, "`")%2 == 0 && !strings.Contains(text, "<!--")
}

func (d *draft) joinTo(above, b *block) {
	first, second := d.current(above), d.current(b)
	both := strings.TrimRight(first, " \t\r\n") + joiner + strings.TrimLeft(second, " \t")[len("- "):]
	d.changed[above], d.changed[b] = both, ""
	d.joined++
	saving := sizeOf(first + second).minus(sizeOf(both))
	saving[0] += b.gap
	d.save(saving)
}

// subject is the first word of the name of a block's topic, after any type.
func subject(b *block) string {
	if len(b.targets) == 0 {
		return ""
	}
	for word := range strings.FieldsFuncSeq(filepath.Base(b.targets[0]), func(r rune) bool { return strings.ContainsRune("-_ .", r) }) {
		if !slices.Contains(memory.Types(), word) {
			return word
		}
	}
	return ""
}
