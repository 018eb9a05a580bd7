package tidy

import (
	"slices"
	"strings"

	"memhook/internal/claude"
	"memhook/internal/memory"
)

// size is lines, characters and bytes, in the order of Doc.Gauges.
type size [3]int

func sizeOf(raw string) size { return size{strings.Count(raw, "\n"), claude.Chars(raw), len(raw)} }

func (s size) plus(t size) size  { return size{s[0] + t[0], s[1] + t[1], s[2] + t[2]} }
func (s size) minus(t size) size { return size{s[0] - t[0], s[1] - t[1], s[2] - t[2]} }

// eases reports whether saving this much helps with an excess.
func (s size) eases(excess size) bool {
	return s[0] > 0 && excess[0] > 0 || s[1] > 0 && excess[1] > 0 || s[2] > 0 && excess[2] > 0
}

func (s size) positive() bool { return s.eases(s) }

// excessOf is how much has to go for each gauge to be under the target.
func excessOf(gauges []memory.Gauge) size {
	var excess size
	for i, g := range gauges {
		excess[i] = g.Size - (g.Limit*TargetPercent-1)/100
	}
	if len(gauges) < len(excess) {
		excess[2] = -1 << 30
	}
	return excess
}

// draft is one way of laying out the index.
type draft struct {
	*outline
	// changed has the blocks that differ from the file. One that is gone is "".
	changed  map[*block]string
	pointers map[*section][]string
	// top has the lines for shared shelves. If it has no blocks, they go above the first heading.
	top     *section
	shelves []*shelf
	briefed []*block
	joined  int

	// These three are as of the last measure, but save keeps excess up to date by estimate.
	result string
	gauges []memory.Gauge
	excess size
}

// draft moves some blocks out, and then shortens and joins no more of the rest than it must.
func (x *outline) draft(moved []*block, pooled bool) *draft {
	d := &draft{outline: x, changed: map[*block]string{}, pointers: map[*section][]string{}}
	d.shelve(moved, pooled)
	d.measure()
	for _, step := range []func(){d.shorten, d.join} {
		if !d.fits() {
			step()
			d.measure()
		}
	}
	return d
}

func (d *draft) fits() bool { return !d.excess.positive() }

func (d *draft) current(b *block) string {
	if raw, ok := d.changed[b]; ok {
		return raw
	}
	return b.raw
}

// save counts a saving. Only the client's own measure may say that it was the last one needed.
func (d *draft) save(saving size) {
	if d.excess = d.excess.minus(saving); d.fits() {
		d.measure()
	}
}

func (d *draft) measure() {
	d.result = d.render()
	d.gauges = memory.NewDoc(d.doc.Place, d.result).Gauges(d.Limits)
	d.excess = excessOf(d.gauges)
}

func (d *draft) render() string {
	var out strings.Builder
	var above *block
	gap, seam := "", false
	write := func(b *block, raw string) {
		if seam && above == nil {
			gap = ""
		} else if seam && gap == "" && !adjoins(above, b) {
			gap = d.eol
		}
		out.WriteString(gap)
		out.WriteString(raw)
		above, gap, seam = b, "", false
	}
	point := func(s *section) {
		for _, line := range d.pointers[s] {
			seam = true
			write(&block{kind: item, lines: []memory.Line{{Text: line}}}, line+d.eol)
			seam = true
		}
	}
	topless := d.top != nil && d.top.last == nil
	for _, b := range d.blocks {
		if len(b.rawGap) > len(gap) {
			gap = b.rawGap
		}
		if topless && b.kind == heading {
			point(d.top)
			topless = false
		}
		if raw := d.current(b); raw == "" {
			seam = true
		} else {
			seam = seam || b.adopted
			write(b, raw)
			seam = b.adopted
		}
		if b == b.section.last {
			point(b.section)
		}
	}
	text := out.String() + d.tail
	if d.unended {
		text = strings.TrimSuffix(text, d.eol)
	}
	if strings.HasPrefix(text, "---") && !strings.HasPrefix(d.doc.Text, "---") {
		text = d.eol + text // or the client takes what follows for frontmatter
	}
	return d.bom + text
}

// adjoins reports whether two blocks keep their meaning with no blank line between them.
func adjoins(above, below *block) bool {
	_, isHeading := below.lines[0].Heading()
	_, isItem := below.lines[0].Item()
	_, underItem := above.lines[0].Item()
	return isHeading || above.kind == heading || below.parent != nil || above.kind == below.kind && below.kind == definition ||
		above.kind == item && (isItem || (below.kind == item || below.kind == lead && !isTable(below.lines)) && !underItem)
}

// edits lists the files that the draft changes, the index last.
func (d *draft) edits() []Edit {
	if d.result == d.doc.Raw {
		return nil
	}
	edits := d.topicEdits()
	for _, s := range d.shelves {
		edits = append(edits, d.shelfEdit(s))
	}
	edits = append(edits, Edit{Path: d.doc.Path, Before: d.doc.Raw, After: d.result})
	return slices.DeleteFunc(edits, func(e Edit) bool { return e.After == e.Before })
}
