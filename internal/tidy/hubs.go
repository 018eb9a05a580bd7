package tidy

import (
	"slices"
)

// maxBehind is the most topics that may follow an entry into a sub-index. A topic that alone leads
// to more is a sub-index itself, in all but name.
const maxBehind = 5

// findHubs keeps every topic within two levels. One that is reached only through another topic is
// noted as behind it, to be listed beside it in the sub-index; where that will not do, the entry is held.
func (x *outline) findHubs() {
	depth := x.set.Reach()
	second := map[string]bool{}
	var shelves, others []string
	for _, path := range x.set.Paths() {
		switch {
		case depth[path] == 2:
			second[path] = true
		case depth[path] != 1:
		case x.isShelf(path):
			shelves = append(shelves, path)
		default:
			others = append(others, path)
		}
	}
	x.behind = map[string][]string{}
	for _, path := range slices.Concat(shelves, others) {
		doc := x.set.Doc(path)
		for i := 0; len(second) > 0 && i < len(doc.Lines()); i++ {
			for _, target := range x.set.Targets(doc, doc.Lines()[i]) {
				if second[target] {
					x.behind[path] = append(x.behind[path], target)
					delete(second, target)
				}
			}
		}
	}
	nested := depth[x.doc.Path] == 1
	isHub := func(path string) bool { return len(x.behind[path]) > maxBehind || nested && depth[path] == 2 }
	for _, b := range x.blocks {
		if b.held == free && slices.ContainsFunc(b.targets, isHub) {
			b.held = hub
		}
	}
}
