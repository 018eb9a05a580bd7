package tidy

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"memhook/internal/claude"
	"memhook/internal/disk"
	"memhook/internal/memory"
	"memhook/internal/secret"
)

// hold is why a block must stay in the index as it is.
type hold int8

const (
	free hold = iota
	pinned
	imports
	hasSecret // moving it would put it in one more file
	hub       // the topics behind it would end up too deep
	pointer   // leads to a shelf
)

// section is what stands under one heading.
type section struct {
	title string
	deep  bool // under a heading other than the index's title
	level int
	outer *section // of the nearest heading above with a lower level
	// last is the block after which new lines go.
	last *block
}

// outline is an index cut into blocks, with all that does not change from one draft to the next.
type outline struct {
	Options
	set    *memory.Set
	doc    *memory.Doc
	dir    string
	blocks []*block
	// The file is bom, the blocks, and tail. Its last line may have had no end.
	bom, tail, eol string
	unended        bool
	words          *phrases

	need      size // the excess before any change
	briefs    map[*block]*brief
	behind    map[string][]string // see findHubs
	unadopted int
	barred    string // the first file that mayMoveTo refused
}

func readOutline(set *memory.Set, index string, o Options) *outline {
	doc := set.Doc(index)
	x := &outline{
		Options: o, set: set, doc: doc, dir: filepath.Dir(index),
		bom: strings.TrimSuffix(doc.Raw, doc.Text), eol: lineEnd(doc.Text), words: phrasesFor(doc.Body()),
		briefs: map[*block]*brief{}, need: excessOf(doc.Gauges(o.Limits)),
	}
	holdOf := x.lineHolds()
	x.blocks = divide(split(doc.Lines()), holdOf)
	text, front := doc.Text, len(doc.Text)-len(doc.Body())
	if x.unended = text != "" && !strings.HasSuffix(text, "\n"); x.unended {
		text += x.eol
	}
	at, inComment := 0, false
	for _, b := range x.blocks {
		start, last := b.lines[0].Start, b.lines[len(b.lines)-1].Start
		end := last + strings.IndexByte(text[last:], '\n') + 1
		b.rawGap, b.raw, at = text[at:start], text[start:end], end
		// Without the line that opens or closes frontmatter, a comment or a fence, the rest would read differently.
		if start < front || inComment && strings.Contains(b.lines[0].Text, "-->") || endsOpen(b.raw) {
			b.kind = fixture
		}
		b.size, inComment = sizeOf(b.raw), b.lines[len(b.lines)-1].Zone == memory.InComment
	}
	x.tail = text[at:]
	x.findSections()
	x.findTargets()
	x.findHolds(holdOf)
	return x
}

func (x *outline) findSections() {
	current := &section{}
	for _, b := range x.blocks {
		if b.kind == heading {
			current = current.next(b)
		}
		if b.section = current; b.kind != fixture && b.kind != definition {
			current.last = b
		}
	}
}

// next returns the section that a heading or a rule starts after this one.
func (s *section) next(b *block) *section {
	first := b.lines[0].Text
	title, hashed := b.lines[0].Heading()
	level := len(first) - len(strings.TrimLeft(first, "#"))
	switch {
	case hashed:
	case len(b.lines) == 1:
		return &section{title: s.title, deep: s.deep, level: s.level, outer: s.outer}
	case strings.Contains(b.lines[len(b.lines)-1].Text, "-"):
		title, level = first, 2
	default:
		title, level = first, 1
	}
	next := &section{title: title, deep: level > 1 || s.level > 0, level: level, outer: s}
	for next.outer != nil && next.outer.level >= level {
		next.outer = next.outer.outer
	}
	return next
}

func (x *outline) findTargets() {
	defined := map[string]*block{}
	for _, b := range slices.Backward(x.blocks) {
		for _, line := range b.lines {
			b.targets = append(b.targets, x.set.Targets(x.doc, line)...)
		}
		b.linked = len(b.targets) > 0 || len(x.set.Links(b.lines[0])) > 0
		if b.kind == definition {
			defined[definedLabel(b.lines[0].Text)] = b
		}
	}
	for _, b := range x.blocks {
		if len(defined) > 0 {
			b.findRefs(defined)
		}
		slices.Sort(b.targets)
		b.targets = slices.Compact(b.targets)
	}
}

func (b *block) findRefs(defined map[string]*block) {
	for part := range strings.SplitSeq(b.raw, "[") {
		label, _, closed := strings.Cut(part, "]")
		if ref := defined[strings.ToLower(label)]; closed && ref != nil && ref != b && !slices.Contains(b.refs, ref) {
			b.refs, b.targets, b.linked = append(b.refs, ref), append(b.targets, ref.targets...), b.linked || ref.linked
		}
	}
}

// lineHolds returns a function that says why some lines of the index must stay.
func (x *outline) lineHolds() func([]memory.Line) hold {
	importing := map[int]bool{}
	for _, found := range claude.Imports(x.doc.Raw) {
		importing[found.Line] = importing[found.Line] || x.importable(found.Path)
	}
	holds := map[int]hold{}
	secrets := secret.Find(x.doc.Text)
	for _, l := range x.doc.Lines() {
		for len(secrets) > 0 && secrets[0].End <= l.Start {
			secrets = secrets[1:]
		}
		switch {
		case x.hasPin(l.Text):
			holds[l.N] = pinned
		case importing[l.N]:
			holds[l.N] = imports
		case len(secrets) > 0 && secrets[0].Start < l.Start+len(l.Text):
			holds[l.N] = hasSecret
		}
	}
	return func(lines []memory.Line) hold {
		why := free
		for _, l := range lines {
			why = cmp.Or(why, holds[l.N])
		}
		return why
	}
}

func (x *outline) findHolds(holdOf func([]memory.Line) hold) {
	for _, b := range x.blocks {
		b.held = holdOf(b.lines)
		if i := slices.IndexFunc(b.targets, x.isShelf); i >= 0 {
			b.shelf, b.held = b.targets[i], cmp.Or(b.held, pointer)
		}
	}
	for _, b := range x.blocks {
		for _, needed := range b.needs() {
			if b.held == free {
				b.held = needed.held
			}
		}
	}
}

// importable tells an @path that names a file from a handle or a package, such as @types/node.
func (x *outline) importable(path string) bool {
	dirs := []string{x.dir}
	if disk.IsLink(x.doc.Path) {
		dirs = append(dirs, filepath.Dir(disk.Resolve(x.doc.Path)))
	}
	return slices.ContainsFunc(dirs, func(dir string) bool {
		file := disk.FromUser(dir, x.Home, path)
		return x.set.Exists(file) && !disk.IsDir(file)
	})
}

func (x *outline) hasPin(text string) bool {
	return slices.ContainsFunc(x.Limits.Pin, func(pin string) bool { return pin != "" && strings.Contains(text, pin) })
}

// typeOf is the type of the first topic that a block leads to.
func (x *outline) typeOf(b *block) string {
	if len(b.targets) == 0 {
		return ""
	}
	return x.set.Doc(b.targets[0]).Type()
}
