// Package tidy frees room in an index without losing any of it, and builds the index of a folder
// of documents. Both only plan: nothing is written until the caller asks.
package tidy

import (
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"memhook/internal/claude"
	"memhook/internal/config"
	"memhook/internal/disk"
	"memhook/internal/memory"
	"memhook/internal/quote"
)

// TargetPercent is the share of each limit that Compact brings an index under.
const TargetPercent = 70

// maxLines bounds the memory that planning takes. Two levels of index could not list much more.
const maxLines = 30_000

// Options steer Compact.
type Options struct {
	Limits config.Index
	// Adopt adds an entry for each topic that nothing leads to.
	Adopt bool
	// Today dates what is moved.
	Today time.Time
	// Ignores keeps text from moving between a file that is ignored and one that is not.
	Ignores Ignores
	// Home is where an @~/import leads.
	Home string

	answers *answers
}

// Edit is a change to one file, in raw bytes.
type Edit struct {
	Path, Before, After string
	New                 bool
}

// Plan is what Compact would do.
type Plan struct {
	// Edits has the topics and sub-indexes first and the index last. It is empty when there is nothing to do.
	Edits         []Edit
	Before, After []memory.Gauge
	// Steps says what the edits do, in a short line each.
	Steps []string
	// Shortfall is "" when the target is reached. Otherwise it says that it is not, and why.
	Shortfall string

	store *memory.Store
}

// Compact plans the least change that brings the index at a path under TargetPercent of its limits.
func Compact(set *memory.Set, index string, o Options) (Plan, error) {
	if err := usable(set, index); err != nil {
		return Plan{}, err
	}
	if lines := set.Doc(index).View().Lines; lines > maxLines {
		return Plan{}, fmt.Errorf("%s has %s lines, and compact takes at most %s; move the bulk into a topic by hand", index, quote.Number(lines), quote.Number(maxLines))
	}
	o.Limits, o.answers = Limits(set.Store, o.Limits), &answers{known: map[string]ignoredBy{}}
	plan, ok := resumed(set, index, o)
	if !ok {
		plan = planRounds(set, index, o)
	}
	if o.answers.err != nil {
		return Plan{}, o.answers.err
	}
	return plan, nil
}

// Limits are those of the config, but no higher than the point at which Claude Code cuts the store's index.
func Limits(store *memory.Store, limits config.Index) config.Index {
	if store.Cut() {
		limits.MaxLines, limits.MaxChars = min(limits.MaxLines, claude.MaxLines), min(limits.MaxChars, claude.MaxChars)
	}
	return limits
}

// resumed finishes a run that was cut short. It takes a shelf that nothing leads to for the work
// of that run only if the whole file is what this run would create.
func resumed(set *memory.Set, index string, o Options) (Plan, bool) {
	var reach map[string]int
	strays := map[string]*memory.Doc{}
	for _, path := range set.Paths() {
		if !isShelf(set, path) {
			continue
		}
		if reach == nil {
			reach = set.Reach()
		}
		if _, reached := reach[path]; !reached {
			strays[path] = nil
		}
	}
	if len(strays) == 0 {
		return Plan{}, false
	}
	plan, same := planRounds(set.Overlay(strays), index, o), true
	plan.Edits = slices.DeleteFunc(plan.Edits, func(e Edit) bool {
		_, stray := strays[e.Path]
		same = same && (!stray || e.After == set.Doc(e.Path).Raw)
		return stray
	})
	return plan, same
}

func planRounds(set *memory.Set, index string, o Options) Plan {
	plan := Plan{Before: set.Doc(index).Gauges(o.Limits), store: set.Store}
	var done tally
	// A round that falls short can make new neighbours of what is left, so it is repeated until
	// nothing changes: a second run then finds nothing to do.
	for {
		d := bestDraft(set, index, o)
		edits := d.edits()
		done.add(d)
		plan.merge(edits)
		if d.fits() && d.unadopted == 0 || len(edits) == 0 {
			plan.After, plan.Steps, plan.Shortfall = d.gauges, done.steps(), d.shortfall()
			return plan
		}
		docs := map[string]*memory.Doc{}
		for _, e := range edits {
			docs[e.Path] = memory.NewDoc(set.Store.Place(e.Path), e.After)
		}
		set = set.Overlay(docs)
	}
}

func usable(set *memory.Set, index string) error {
	name := quote.Line(index)
	switch {
	case !set.Exists(index):
		return fmt.Errorf("%s does not exist", name)
	case disk.IsLink(index) && !set.Store.Contains(index):
		return fmt.Errorf("%s is a link that leads out of its store; compact the file that it points to", name)
	case set.Doc(index).Unread:
		return fmt.Errorf("%s is %w", name, disk.ErrTooLarge)
	case !isUTF8(set.Doc(index)):
		return fmt.Errorf("%s is not UTF-8, so Claude Code cannot read it either; convert it first", name)
	}
	return set.Err()
}

func isUTF8(doc *memory.Doc) bool {
	return utf8.ValidString(doc.Raw) && !slices.Contains([]byte(doc.Raw), 0)
}

// bestDraft prefers a sub-index for each section to one for all, and gives up adopting before it gives up the target.
func bestDraft(set *memory.Set, index string, o Options) *draft {
	x := readOutline(set, index, o)
	if o.Adopt {
		if wider := x.withOrphans(); wider != nil {
			if d := wider.search(); d.fits() {
				return d
			}
			x.unadopted = len(wider.blocks) - len(x.blocks)
		}
	}
	return x.search()
}

// merge adds the edits of a later round.
func (p *Plan) merge(edits []Edit) {
	if len(edits) == 0 {
		return
	}
	earlier := make(map[string]Edit, len(p.Edits))
	for _, e := range p.Edits {
		earlier[e.Path] = e
	}
	for i, e := range edits {
		if first, ok := earlier[e.Path]; ok {
			edits[i].Before, edits[i].New = first.Before, first.New
			delete(earlier, e.Path)
		}
	}
	p.Edits = append(slices.DeleteFunc(p.Edits, func(e Edit) bool { return earlier[e.Path].Path == "" }), edits...)
}
