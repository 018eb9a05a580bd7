package tidy

import (
	"path/filepath"
	"slices"
	"strings"

	"memhook/internal/claude"
	"memhook/internal/memory"
)

const (
	maxLine   = memory.CharsPerLink
	maxShort  = 140 // the longest entry that shares a line
	maxJoined = 4   // links on a line
)

// join is the second step: neighbours share a line, those that are most alike first.
// Only neighbours do, so that the order stays. As a last resort they are shortened to that end.
func (d *draft) join() {
	sameType := func(a, b *block) bool { return d.typeOf(a) == d.typeOf(b) }
	for _, read := range []func(*block) string{d.current, d.shortest} {
		d.joinWhere(read, func(a, b *block) bool { return subject(a) == subject(b) && sameType(a, b) })
		d.joinWhere(read, sameType)
		d.joinWhere(read, func(a, _ *block) bool { return a.section.deep })
	}
}

func (d *draft) joinWhere(read func(*block) string, related func(a, b *block) bool) {
	var above *block
	for _, b := range d.blocks {
		switch {
		case d.excess[0] <= 0:
			return
		case d.current(b) == "":
		case above != nil && above.section == b.section && above.parent == b.parent && above.joins(read(above)) && b.joins(read(b)) &&
			d.fitTogether(read(above), read(b)) && related(above, b):
			d.joinTo(above, b, read)
		default:
			above = b
		}
	}
}

// shortest is a block as the first step would leave it.
func (d *draft) shortest(b *block) string {
	if _, changed := d.changed[b]; !changed && d.briefOf(b) != nil && d.canTake(d.briefOf(b)) {
		return d.briefOf(b).raw
	}
	return d.current(b)
}

func (x *outline) fitTogether(first, second string) bool {
	links := strings.Count(first, "](")
	if indent(first) != indent(second) || links+strings.Count(second, "](") > maxJoined {
		return false
	}
	_, firstDate := cutDate(strings.TrimSpace(first))
	_, secondDate := cutDate(strings.TrimSpace(second))
	a, b := claude.Chars(first), claude.Chars(second)
	return a <= maxShort*max(1, links) && b <= maxShort && a+b <= maxLine && (firstDate == "" || secondDate != "" || !x.set.Store.Layered())
}

// joins reports whether a block, as it now reads, is one bullet that opens with a link and leaves nothing open.
func (b *block) joins(raw string) bool {
	text := strings.TrimLeft(raw, " \t")
	return b.kind == item && (b.held == free || b.held == hub) && b.linked && strings.Count(raw, "\n") == 1 &&
		hasAnyPrefix(text, "- [", "* [", "+ [") && !hasAnyPrefix(text[2:], "[ ]", "[x]", "[X]") &&
		strings.Count(text, "`")%2 == 0 && !strings.Contains(text, "<!--")
}

func (d *draft) joinTo(above, b *block, read func(*block) string) {
	for _, each := range []*block{above, b} {
		if read(each) != d.current(each) {
			d.briefed = append(d.briefed, each)
		}
	}
	was, first, second := d.current(above)+d.current(b), read(above), read(b)
	both := strings.TrimRight(first, " \t\r\n") + joiner + strings.TrimLeft(second, " \t")[len("- "):]
	d.changed[above], d.changed[b] = both, ""
	d.joined++
	saving := sizeOf(was).minus(sizeOf(both))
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
