package tidy

import (
	"fmt"
	"strings"

	"memhook/internal/disk"
	"memhook/internal/quote"
)

// tally counts what the rounds of one plan do.
type tally struct {
	briefed, joined, adopted, unadopted int
	moved                               map[shelfKind]int
	shelves                             map[shelfKind]map[string]bool
}

func (t *tally) add(d *draft) {
	if t.moved == nil {
		t.moved, t.shelves = map[shelfKind]int{}, map[shelfKind]map[string]bool{entryShelf: {}, factShelf: {}}
	}
	t.briefed, t.joined, t.unadopted = t.briefed+len(d.briefed), t.joined+d.joined, d.unadopted
	for _, s := range d.shelves {
		t.moved[s.kind] += len(s.blocks)
		t.shelves[s.kind][s.doc.Path] = true
	}
	for _, b := range d.blocks {
		if b.adopted {
			t.adopted++
		}
	}
}

func (t *tally) steps() []string {
	var steps []string
	say := func(n int, one, many string) {
		if n == 1 {
			steps = append(steps, one)
		} else if n > 1 {
			steps = append(steps, fmt.Sprintf(many, quote.Number(n)))
		}
	}
	subIndexes := "a sub-index"
	if n := len(t.shelves[entryShelf]); n > 1 {
		subIndexes = quote.Number(n) + " sub-indexes"
	}
	say(t.adopted, "added an entry for 1 orphan", "added entries for %s orphans")
	say(t.briefed, "moved the detail of 1 entry to its topic", "moved the detail of %s entries to their topics")
	say(t.joined, "put 1 entry on the line of a related one", "put %s entries on the lines of related ones")
	say(t.moved[entryShelf], "moved 1 entry to a sub-index", "moved %s entries to "+subIndexes)
	say(t.moved[factShelf], "moved 1 inline fact to a topic", "moved %s inline facts to "+quote.Count(len(t.shelves[factShelf]), "topic"))
	say(t.unadopted, "left 1 orphan out, for lack of room", "left %s orphans out, for lack of room")
	return steps
}

// shortfall says by how much a draft misses the target, and what fills it.
func (d *draft) shortfall() string {
	if d.fits() {
		return ""
	}
	var over []string
	for i, g := range d.gauges {
		if d.excess[i] > 0 {
			over = append(over, fmt.Sprintf("%s (the target is %s)", quote.Count(g.Size, g.Unit), quote.Number(g.Size-d.excess[i])))
		}
	}
	text := fmt.Sprintf("The index cannot be brought under %d%% of its limits: it keeps %s.", TargetPercent, strings.Join(over, " and "))
	if d.set.Store.Alone {
		return text + " It stands alone, with no folder of topics to move anything to."
	}
	var lines [pointer + 1]int
	for _, b := range d.blocks {
		lines[b.held] += strings.Count(d.current(b), "\n")
	}
	var reasons []string
	rest := "of headings and other text that is not worth moving"
	if d.barred != "" {
		rest = "of headings and other text"
	}
	for why, what := range [...]string{
		free: rest, pinned: "of pinned text", imports: "with an @import",
		hasSecret: "with a secret", hub: "leading to topics that would end up too deep", pointer: "leading to what was moved out",
	} {
		if lines[why] > 0 {
			reasons = append(reasons, quote.Count(lines[why], "line")+" "+what)
		}
	}
	blank := d.gauges[0].Size
	for _, n := range lines {
		blank -= n
	}
	if blank > 0 {
		reasons = append(reasons, quote.Count(blank, "blank line")+" between them, which you may be able to delete")
	}
	text += " What has to stay: " + strings.Join(reasons, "; ") + "."
	if d.barred != "" {
		text += " " + d.whyBarred()
	}
	return text
}

func (x *outline) whyBarred() string {
	name, _ := disk.Rel(x.set.Store.Dir, x.barred)
	file, index := x.ignored(x.barred), x.ignored(x.doc.Path)
	who, ignoresFile := "git", file.git
	if file.git == index.git {
		who, ignoresFile = "the config", file.config
	}
	what := "the index and not that file"
	if ignoresFile {
		what = "that file and not the index"
	}
	return fmt.Sprintf("Nothing can move to %s, because %s ignores %s.", quote.Line(name), who, what)
}
