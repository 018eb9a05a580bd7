package tidy

import (
	"cmp"
	"slices"

	"memhook/internal/memory"
)

// withOrphans returns the outline with an entry for each topic that nothing leads to, or nil if
// there is none. Each goes to the section with most topics of its type, or to its sub-index once
// the index is at the target.
func (x *outline) withOrphans() *outline {
	orphans := x.orphans()
	if len(orphans) == 0 {
		return nil
	}
	wider := readOutline(x.set, x.doc.Path, x.Options)
	homes, fallback := wider.homes()
	added := map[*section][]*block{}
	for _, path := range orphans {
		line := x.dated(x.entryFor(x.dir, path))
		b := &block{kind: item, lines: []memory.Line{{Text: line}}, raw: line + x.eol, linked: true, adopted: true, targets: []string{path}}
		b.size, b.section = sizeOf(b.raw), cmp.Or(homes[x.typeOf(b)], fallback)
		wider.need = wider.need.plus(b.size)
		b.spare = wider.need.positive()
		added[b.section] = append(added[b.section], b)
	}
	// With no section to go to, they come after the frontmatter and comments, which is all that there is.
	blocks := wider.blocks
	if fallback.last == nil {
		fallback.last = &block{section: fallback}
		blocks = append(blocks, fallback.last)
	}
	wider.blocks = nil
	for _, b := range blocks {
		if b.raw != "" {
			wider.blocks = append(wider.blocks, b)
		}
		if more := added[b.section]; b == b.section.last && len(more) > 0 {
			if b.kind == heading {
				more[0].rawGap = x.eol
			}
			wider.blocks, b.section.last = append(wider.blocks, more...), more[len(more)-1]
		}
	}
	return wider
}

func (x *outline) orphans() []string {
	if x.doc.Path != x.set.Store.Index() || endsOpen(x.doc.Text) {
		return nil
	}
	reach := x.set.Reach()
	return slices.DeleteFunc(slices.Clone(x.set.Paths()), func(path string) bool {
		_, reached := reach[path]
		return reached || x.set.Store.Place(path).Role != memory.Topic || x.isShelf(path) || x.isPrivate(path)
	})
}

// homes finds the section with most topics of each type, and the last section for any other.
func (x *outline) homes() (byType map[string]*section, last *section) {
	type place struct {
		topicType string
		section   *section
	}
	counts := map[place]int{}
	byType, last = map[string]*section{}, &section{}
	for _, b := range x.blocks {
		if b.section.last == nil {
			continue
		}
		if last = b.section; b.linked && b.held != pointer {
			here := place{x.typeOf(b), b.section}
			if counts[here]++; counts[here] > counts[place{here.topicType, byType[here.topicType]}] {
				byType[here.topicType] = b.section
			}
		}
	}
	return byType, last
}

// entryFor writes a new entry for a topic, as seen from dir.
func (x *outline) entryFor(dir, path string) string {
	doc := x.quotable(path)
	title := x.unpinned(titleOf(doc))
	return entryLine(linkTo(dir, path, title), title, x.unpinned(summaryOf(doc)))
}
