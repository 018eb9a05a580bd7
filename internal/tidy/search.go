package tidy

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"memhook/internal/memory"
)

// search finds the draft that reaches the target with the fewest blocks moved out,
// or else the one that comes nearest.
func (x *outline) search() *draft {
	spare := slices.DeleteFunc(slices.Clone(x.blocks), func(b *block) bool { return !b.spare })
	misses := []*draft{x.draft(spare, false)}
	if misses[0].fits() {
		return misses[0]
	} else if x.set.Store.Alone {
		return x.nearest(misses)
	}
	x.findHubs()
	small, bulky := x.queues()
	for _, pooled := range []bool{false, true} {
		try := func(nSmall, nBulky int) *draft {
			return x.draft(slices.Concat(spare, small[:nSmall], bulky[:nBulky]), pooled)
		}
		if all := try(len(small), len(bulky)); !all.fits() {
			misses = append(misses, all)
			continue
		}
		nBulky := sort.Search(len(bulky), func(n int) bool { return try(len(small), n).fits() })
		return try(sort.Search(len(small), func(n int) bool { return try(n, nBulky).fits() }), nBulky)
	}
	return x.nearest(misses)
}

// nearest picks the draft that is least over the target, and none that grows a measure which ends up over.
func (x *outline) nearest(drafts []*draft) *draft {
	best := &draft{outline: x}
	best.measure()
	drafts = slices.DeleteFunc(drafts, func(d *draft) bool { return d.excess.minus(x.need).eases(d.excess) })
	return slices.MinFunc(slices.Insert(drafts, 0, best), func(a, b *draft) int { return cmp.Compare(a.distance(), b.distance()) })
}

// distance adds up by what share of its limit each measure misses the target.
func (d *draft) distance() float64 {
	sum := 0.0
	for i, g := range d.gauges {
		sum += float64(max(0, d.excess[i])) / float64(g.Limit)
	}
	return sum
}

// queues returns what may move, in the order in which it should: entries and facts by importance
// and age, and, for when those are not enough, passages by size.
func (x *outline) queues() (small, bulky []*block) {
	x.set.Docs() // nearly all are needed, and this reads them in parallel
	type standing struct {
		rank int
		date time.Time
	}
	standings := map[*block]standing{}
	var date time.Time
	for _, b := range x.blocks {
		switch {
		case !b.movable() || b.spare:
		case b.kind == passage:
			bulky = append(bulky, b)
		default:
			// One without a date is as old as the one above it.
			date = cmp.Or(x.dateOf(b), date)
			small, standings[b] = append(small, b), standing{x.rankOf(b), date}
		}
	}
	slices.SortStableFunc(small, func(a, b *block) int {
		return cmp.Or(cmp.Compare(standings[a].rank, standings[b].rank), standings[a].date.Compare(standings[b].date))
	})
	slices.SortStableFunc(bulky, func(a, b *block) int { return cmp.Compare(len(b.raw), len(a.raw)) })
	return small, bulky
}

// rankOf is higher for what matters more. A line is as important as its most important topic.
func (x *outline) rankOf(b *block) int {
	const untyped, inline = "", "inline fact"
	order := []string{memory.TypeProject, untyped, memory.TypeReference, inline, memory.TypeFeedback, memory.TypeUser}
	if !b.linked {
		return slices.Index(order, inline)
	}
	rank := 0
	for _, path := range b.targets {
		at := slices.Index(order, x.set.Doc(path).Type())
		if at < 0 {
			at = slices.Index(order, untyped)
		}
		rank = max(rank, at)
	}
	return rank
}

func (x *outline) dateOf(b *block) time.Time {
	var newest time.Time
	for _, path := range b.targets {
		modified, _ := x.set.Doc(path).Field("modified")
		if date, _ := memory.FindDate(modified); date.After(newest) {
			newest = date
		}
	}
	if newest.IsZero() {
		newest, _ = memory.FindDate(b.raw)
	}
	return newest
}
