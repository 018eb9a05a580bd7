package tidy

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"memhook/internal/claude"
	"memhook/internal/config"
)

// maxGroups keeps the headings from crowding out the documents.
const maxGroups = 20

// group is one section of a generated index. The one without a name has what fits no other.
type group struct {
	name string
	config.Listing
	records []*record
	lines   []string
}

func groupRecords(records []*record, shape config.Folder) []*group {
	listings := map[string]config.Listing{}
	for _, name := range slices.Sorted(maps.Keys(shape.Sections)) {
		listings[strings.ToLower(norm.NFC.String(name))] = shape.Sections[name]
	}
	byName := map[string]*group{}
	for _, r := range records {
		if byName[r.group] == nil {
			byName[r.group] = &group{name: r.group, Listing: listings[strings.ToLower(r.group)]}
		}
		byName[r.group].records = append(byName[r.group].records, r)
	}
	other := cmp.Or(byName[""], &group{})
	other.Listing = listings["other"]
	delete(byName, "")
	var groups []*group
	for _, g := range slices.SortedFunc(maps.Values(byName), func(a, b *group) int {
		return cmp.Or(len(b.records)-len(a.records), strings.Compare(a.name, b.name))
	}) {
		if len(groups) < maxGroups || g.Listing != (config.Listing{}) {
			groups = append(groups, g)
		} else {
			other.records = append(other.records, g.records...)
		}
	}
	slices.SortFunc(groups, func(a, b *group) int { return strings.Compare(a.name, b.name) })
	if len(other.records) > 0 {
		groups = append(groups, other)
	}
	for _, g := range groups {
		sortRecords(g.records, cmp.Or(g.Sort, shape.Sort, "newest"))
	}
	return groups
}

// share deals out lines to the groups in turn, and returns how many. With no total from the config,
// it stops at TargetPercent of an index's limits, or at the limits for a group with a max of its own.
func share(groups []*group, total int) int {
	const forHead, forGroup = 300, 100 // characters
	used := size{4 + 2*len(groups), forHead + forGroup*len(groups)}
	listed := 0
	for open := slices.Clone(groups); len(open) > 0; {
		open = slices.DeleteFunc(open, func(g *group) bool {
			n, percent := len(g.lines), TargetPercent
			if g.Max > 0 {
				percent = 100
			}
			if n == len(g.records) || g.Max > 0 && n == g.Max || total > 0 && listed == total {
				return true
			}
			line := g.records[n].line()
			grown := used.plus(sizeOf(line + "\n"))
			if total == 0 && (grown[0]*100 > claude.MaxLines*percent || grown[1]*100 > claude.MaxChars*percent) {
				return true
			}
			g.lines, used, listed = append(g.lines, line), grown, listed+1
			return false
		})
	}
	return listed
}
