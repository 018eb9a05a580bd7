package tidy

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"memhook/internal/claude"
	"memhook/internal/memory"
)

// series is the shelves of one kind that belong to one section.
type series struct {
	home *section
	kind shelfKind
}

func (s series) stem() string {
	if name := slug(s.home.title); name != "" && s.home.deep {
		return s.kind.prefix() + name
	}
	return s.kind.prefix() + "more"
}

func (x *outline) shelfPath(stem string, number int) string {
	if number > 1 {
		stem += "-" + strconv.Itoa(number)
	}
	return filepath.Join(x.set.Store.Dir, stem+".md")
}

// shelve is the third step: blocks go to the shelves of their sections, or, if pooled, of the whole index.
func (d *draft) shelve(moved []*block, pooled bool) {
	if len(moved) == 0 {
		return
	}
	chosen := make(map[*block]bool, len(moved))
	for _, b := range moved {
		chosen[b] = true
	}
	var order []series
	groups, known, taken := map[series][]*block{}, map[series][]*block{}, map[string]bool{}
	d.top = d.blocks[slices.IndexFunc(d.blocks, func(b *block) bool { return b.section.last != nil })].section
	if d.top.deep {
		d.top = &section{}
	}
	for _, b := range d.blocks {
		key := series{b.section, factShelf}
		if b.linked {
			key.kind = entryShelf
		}
		switch {
		case chosen[b]:
			if pooled {
				key.home = d.top
			}
			if groups[key] == nil {
				order = append(order, key)
			}
			groups[key] = append(groups[key], b)
		case b.shelf != "":
			taken[b.shelf] = true
			if doc := d.set.Doc(b.shelf); b.held == pointer && b.kind == item && appendable(doc) && d.mayMoveTo(b.shelf) {
				key.kind = shelfKindOf(doc)
				known[key] = append(known[key], b)
			}
		}
	}
	for _, key := range order {
		if shelves := d.fill(key, groups[key], known[key], taken); d.pays(shelves) {
			d.commit(shelves)
		}
	}
	d.dropUnneeded()
}

// fill spreads blocks over the shelves that the section has, and then over new ones.
func (d *draft) fill(key series, blocks, pointers []*block, taken map[string]bool) []*shelf {
	var shelves []*shelf
	var s *shelf
	number := 0
filling:
	for _, b := range blocks {
		for s == nil || !s.take(d.outline, b) {
			if len(pointers) > 0 {
				s, pointers = d.openShelf(key, pointers[0].shelf, pointers[0]), pointers[1:]
			} else if path := d.freeName(key, &number, taken); d.mayMoveTo(path) {
				s = d.openShelf(key, path, nil)
			} else {
				break filling
			}
			shelves = append(shelves, s)
		}
	}
	return slices.DeleteFunc(shelves, func(s *shelf) bool { return len(s.blocks) == 0 })
}

// freeName finds a name that is unused, or whose file is a shelf that the index has no line for.
func (d *draft) freeName(key series, number *int, taken map[string]bool) string {
	for stem := key.stem(); ; {
		*number++
		path := d.shelfPath(stem, *number)
		// Resolve also finds a file that only another file system would tell from this one.
		_, similar := d.set.Resolve(d.set.Store.Dir, filepath.Base(path))
		if !taken[path] && (!similar && !d.set.Exists(path) || d.set.Has(path) && d.isShelf(path) && appendable(d.set.Doc(path))) {
			taken[path] = true
			return path
		}
	}
}

// pays reports whether the blocks that leave are worth the lines that stand in for them.
func (d *draft) pays(shelves []*shelf) bool {
	var saving size
	for _, s := range shelves {
		for _, b := range s.blocks {
			saving = saving.plus(b.size)
		}
		if s.pointer == nil {
			cost := sizeOf(d.pointerTo(s) + d.eol)
			saving = saving.minus(size{cost[0], 2 * cost[1], 2 * cost[2]})
		}
	}
	return saving.eases(d.need)
}

func (d *draft) commit(shelves []*shelf) {
	for _, s := range shelves {
		for _, b := range s.blocks {
			d.changed[b] = ""
			if d.isOverlong(b) {
				d.briefed = append(d.briefed, b)
			}
		}
		if s.pointer == nil {
			d.pointers[s.home] = append(d.pointers[s.home], d.pointerTo(s))
		} else {
			d.changed[s.pointer] = d.recount(s)
		}
	}
	d.shelves = append(d.shelves, shelves...)
}

// isOverlong reports whether a block is too long even for a sub-index, and can be shortened.
// Any other goes there word for word, which leaves its topic alone.
func (x *outline) isOverlong(b *block) bool {
	return b.size[1] > maxLine && slices.ContainsFunc(b.lines, func(l memory.Line) bool {
		return claude.Chars(l.Text) > maxLine*max(1, strings.Count(l.Text, "]("))
	}) && x.briefOf(b) != nil && x.canTake(x.briefOf(b))
}

// dropUnneeded takes out the leads and definitions whose last user has left.
func (d *draft) dropUnneeded() {
	needed := map[*block]bool{}
	for _, b := range d.blocks {
		for _, other := range b.needs() {
			needed[other] = needed[other] || b.kind != lead && d.current(b) != ""
		}
	}
	for b, still := range needed {
		if !still && b.held == free {
			d.changed[b] = ""
		}
	}
}
