package tidy

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"memhook/internal/memory"
)

// brief is a block cut down to one point for each entry.
type brief struct {
	text    string // with LF between lines
	raw     string
	saving  size
	details []detail
}

// detail is a list item on its way to a topic.
type detail struct{ topic, text string }

// shorten is the first step: the entries that gain most give their detail to their topics.
func (d *draft) shorten() {
	var long []*block
	for _, b := range d.blocks {
		if _, changed := d.changed[b]; !changed && d.briefOf(b) != nil {
			long = append(long, b)
		}
	}
	slices.SortStableFunc(long, func(a, b *block) int { return cmp.Compare(d.briefs[b].saving[1], d.briefs[a].saving[1]) })
	for _, b := range long {
		if short := d.briefs[b]; short.saving.eases(d.excess) && d.canTake(short) {
			d.changed[b], d.briefed = short.raw, append(d.briefed, b)
			d.save(short.saving)
		}
	}
}

// briefOf returns nil for a block that cannot be shortened, or would gain too little.
func (x *outline) briefOf(b *block) *brief {
	const worthwhile = 20
	if b.kind != item || b.held != free && b.held != hub || len(b.targets) == 0 || len(b.refs) > 0 || b.adopted {
		return nil
	}
	if short, known := x.briefs[b]; known {
		return short
	}
	short := &brief{}
	var kept []string
	for lines := b.lines; len(lines) > 0; {
		// An entry owns the lines under it, up to the next entry.
		n := runOf(lines, func(l memory.Line) bool {
			_, isItem := l.Item()
			return (!isItem || indent(l.Text) > indent(lines[0].Text) && len(x.set.Targets(x.doc, l)) == 0) &&
				(l.Blank() || !lines[0].Indented() || indent(l.Text) > indent(lines[0].Text))
		})
		text, details := x.shortenEntry(lines[0], lines[1:n])
		kept, short.details, lines = append(kept, text), append(short.details, details...), lines[n:]
	}
	short.text = strings.Join(kept, "\n")
	short.raw = strings.ReplaceAll(short.text+"\n", "\n", x.eol)
	short.saving = b.size.minus(sizeOf(short.raw))
	if len(short.details) == 0 || short.saving[0] == 0 && short.saving[1] < worthwhile {
		short = nil
	}
	x.briefs[b] = short
	return short
}

func (x *outline) shortenEntry(line memory.Line, under []memory.Line) (string, []detail) {
	var details []detail
	var out strings.Builder
	parts := x.parts(line)
	for i, p := range parts {
		var below []memory.Line
		if len(parts) == 1 {
			below = under
		}
		kept := p.hook
		if width(kept) > longHook {
			kept = cmp.Or(firstPoint(kept), kept)
		}
		if p.topic == "" || len(below) == 0 && kept == p.hook || len(below) > 0 && !standsWithout(kept, joinLines(below)) {
			out.WriteString(p.head + p.hook + p.end)
			continue
		}
		whole := "- " + cmp.Or(p.hook, p.title) + p.date
		for _, l := range below {
			whole += "\n" + strings.TrimPrefix(l.Text, line.Text[:len(line.Text)-len(strings.TrimLeft(line.Text, " \t"))])
		}
		out.WriteString(p.head + kept + x.linksLeft(whole, kept, p.topic) + p.end)
		// A hook after several bare links is about all of them.
		for j := i; j == i || j >= 0 && parts[j].hook == "" && parts[j].topic != ""; j-- {
			topic := parts[j].topic
			details = append(details, detail{topic, x.rebase(strings.TrimRight(whole, "\n"), filepath.Dir(topic))})
		}
		under = under[len(below):]
	}
	if len(parts) == 0 {
		out.WriteString(line.Text)
	}
	if len(under) > 0 {
		out.WriteString("\n" + joinLines(under))
	}
	return out.String(), details
}

// standsWithout reports whether a point still says what it did once the lines under it have gone.
func standsWithout(point, below string) bool {
	return !isLabel(point) && !corrects(below)
}

// linksLeft keeps in the index the links to other documents that would leave with the detail.
func (x *outline) linksLeft(whole, kept, topic string) string {
	seen := append(x.set.Targets(x.doc, memory.Line{Text: kept}), topic, x.doc.Path)
	links := ""
	for line := range strings.SplitSeq(whole, "\n") {
		for _, path := range x.set.Targets(x.doc, memory.Line{Text: line}) {
			if !slices.Contains(seen, path) {
				seen, links = append(seen, path), links+joiner+linkTo(x.dir, path, titleOf(x.quotable(path)))
			}
		}
	}
	return links
}

// canTake reports whether the topics can be added to without harm.
func (x *outline) canTake(short *brief) bool {
	return !slices.ContainsFunc(short.details, func(t detail) bool { return !appendable(x.set.Doc(t.topic)) || !x.mayMoveTo(t.topic) })
}

func appendable(doc *memory.Doc) bool {
	return doc.Raw != "" && doc.Role == memory.Topic && isUTF8(doc) && !endsOpen(doc.Text) && !IsGenerated(doc.Text)
}

func (d *draft) topicEdits() []Edit {
	slices.SortFunc(d.briefed, func(a, b *block) int { return cmp.Compare(a.lines[0].N, b.lines[0].N) })
	title := fmt.Sprintf(d.words.fromIndex, d.Today.Format(time.DateOnly))
	var edits []Edit
	at := map[string]int{}
	for _, b := range d.briefed {
		for _, t := range d.briefs[b].details {
			doc := d.set.Doc(t.topic)
			if _, ok := at[t.topic]; !ok {
				at[t.topic], edits = len(edits), append(edits, Edit{Path: t.topic, Before: doc.Raw, After: doc.Raw})
			}
			// A run that was cut short may have put it there already. Under another heading it may mean something else.
			if e := &edits[at[t.topic]]; !holds(d.earlierDetail(e.After), t.text) {
				if e.After == e.Before && lastHeading(doc) != title {
					e.After = extend(e.After, "\n## "+title+"\n\n")
				}
				e.After = extend(e.After, t.text+"\n")
			}
		}
	}
	return edits
}

// earlierDetail returns a topic's last section, if compact wrote it.
func (x *outline) earlierDetail(text string) string {
	last := text[strings.LastIndex(text, "\n#")+1:]
	if opening, _, _ := strings.Cut(x.words.fromIndex, "%s"); !strings.HasPrefix(last, "## "+opening) {
		return ""
	}
	return last
}
