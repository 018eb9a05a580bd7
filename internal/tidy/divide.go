package tidy

import (
	"slices"
	"strings"

	"memhook/internal/memory"
)

const (
	// maxWhole is the most lines that a block can have and still move only as one.
	maxWhole = 20
	// maxPinned is the most lines of plain prose that are taken to belong to a pin among them.
	maxPinned = 5
	// maxLeadIndent bounds how deep a list is taken apart.
	maxLeadIndent = 16
)

// divide takes apart the blocks that are long, and those in which only some lines must stay.
func divide(blocks []*block, holdOf func([]memory.Line) hold) []*block {
	var all []*block
	for _, b := range blocks {
		all = append(all, b.pieces(holdOf)...)
	}
	return all
}

func (b *block) pieces(holdOf func([]memory.Line) hold) []*block {
	if len(b.lines) == 1 || len(b.lines) <= maxWhole && holdOf(b.lines) == free {
		return []*block{b}
	}
	_, isItem := b.lines[0].Item()
	switch {
	case b.kind == passage && isTable(b.lines):
		var rows []*block
		for i := 2; i < len(b.lines); i++ {
			rows = append(rows, &block{kind: row, lines: b.lines[i : i+1]})
		}
		return b.leading(2, rows)
	case isItem:
		return b.nested(holdOf)
	case (b.kind == passage || b.kind == item) && runOf(b.lines, func(l memory.Line) bool { return l.Zone == memory.Prose }) == len(b.lines):
		return b.sentences(holdOf)
	}
	return []*block{b}
}

// leading makes the first n lines of a block the lead of the parts that the rest has become.
func (b *block) leading(n int, parts []*block) []*block {
	if len(parts) > 0 {
		b.kind, b.lines = lead, b.lines[:n]
	}
	for _, part := range parts {
		if part.parent == nil {
			part.parent = b
		}
	}
	return append([]*block{b}, parts...)
}

// nested divides a list item at the items under it. An entry keeps its own, as detail, unless some must stay.
func (b *block) nested(holdOf func([]memory.Line) hold) []*block {
	n := runOf(b.lines, func(l memory.Line) bool { return continues(l) && !isBullet(l) })
	if !slices.ContainsFunc(b.lines[n:], isBullet) || indent(b.lines[0].Text) > maxLeadIndent ||
		memory.NamesFile(b.lines[0].Text) && holdOf(b.lines[n:]) == free {
		return []*block{b}
	}
	return b.leading(n, divide(split(b.lines[n:]), holdOf))
}

// sentences divides a paragraph whose lines stand each for itself.
func (b *block) sentences(holdOf func([]memory.Line) hold) []*block {
	listed := slices.ContainsFunc(b.lines, isBullet)
	var parts []*block
	for lines := b.lines; len(lines) > 0; {
		above := lines[0]
		n := runOf(lines, func(l memory.Line) bool {
			wrapped := listed || len(b.lines) <= maxPinned || breaksOff(above.Text)
			above = l
			return indent(l.Text) > indent(lines[0].Text) || !opensEntry(l) && wrapped
		})
		parts, lines = append(parts, &block{kind: item, lines: lines[:n]}), lines[n:]
	}
	if len(parts) == 1 && !isBullet(b.lines[0]) {
		return []*block{b}
	}
	first := parts[0]
	first.gap = b.gap
	var all []*block
	for _, part := range parts {
		if len(part.lines) > maxWhole || holdOf(part.lines) != free {
			all = append(all, part.nested(holdOf)...)
		} else {
			all = append(all, part)
		}
	}
	labels := isLabel(first.text()) || listed && holdOf(first.lines) == free
	if labels && !opensEntry(first.lines[0]) {
		return first.leading(len(first.lines), all[1:])
	}
	return all
}

// breaksOff reports whether a line looks wrapped in the middle of a sentence.
func breaksOff(line string) bool {
	const narrowestPage = 60
	line = strings.TrimRight(line, " *")
	return hasAnySuffix(line, ",", "、") || width(line) >= narrowestPage && !hasAnySuffix(line, ".", "!", "?", ")", "。", "！", "？", "）", ":", "：")
}
