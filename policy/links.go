package policy

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"memhook/internal/config"
	"memhook/internal/disk"
	"memhook/internal/memory"
	"memhook/internal/quote"
)

// checkLinks applies broken-link, orphan and index-depth. They never judge a write: saving a topic takes two.
func checkLinks(c *config.Config, set *memory.Set) []Finding {
	const maxDepth = 2
	if set.Store.Alone {
		return nil
	}
	var broken, orphans, deep []Finding
	docs := set.Docs()
	reach := set.Reach()
	// An index that is a link out of the store is not read, so nothing can be said of what it reaches.
	blind := set.Exists(set.Store.Index()) && !set.Has(set.Store.Index()) && set.Doc(set.Store.Index()).Text == ""
	for _, doc := range docs {
		broken = append(broken, brokenLinks(set, doc)...)
		switch depth, reached := reach[doc.Path]; {
		case blind || !needsLink(doc):
		case !reached:
			orphans = append(orphans, orphan(doc))
		case depth > maxDepth:
			deep = append(deep, Finding{
				Path:    doc.Path,
				Message: fmt.Sprintf("this file is %d links away from the index, so Claude is unlikely to find it", depth),
				Hint:    "Link it from the index, or from a sub-index that the index links.",
			})
		}
	}
	return slices.Concat(label(c, config.BrokenLink, "", broken), label(c, config.Orphan, "", orphans), label(c, config.IndexDepth, "", deep))
}

// needsLink reports whether a document is of no use unless an index leads to it.
func needsLink(doc *memory.Doc) bool {
	return (doc.Role == memory.Topic || doc.Role == memory.Skill || doc.Role == memory.Index) && (doc.Unread || strings.TrimSpace(doc.Text) != "")
}

func orphan(doc *memory.Doc) Finding {
	index := filepath.Base(doc.Store.Index())
	if doc.Role == memory.Skill {
		index = filepath.Base(doc.Store.SkillsDir) + "/" + memory.SkillIndexName
	}
	return Finding{
		Path:    doc.Path,
		Message: "no index line leads to " + quote.Text(relative(doc.Store, doc.Path), 80),
		Hint:    "Add one to " + quote.Line(index) + ", as `- [Title](file.md) — hook`, or delete the file.",
	}
}

// brokenLinks minds only Markdown files in the store: topics also link to code, which is not ours to know.
func brokenLinks(set *memory.Set, doc *memory.Doc) []Finding {
	if !strings.Contains(doc.Text, "](") && !strings.Contains(doc.Text, "]:") {
		return nil
	}
	var findings []Finding
	dir := filepath.Dir(doc.Path)
	for _, line := range doc.Lines() {
		for _, link := range set.Links(line) {
			path := disk.Abs(dir, link.Target)
			if _, inStore := set.Store.Name(path); !inStore || !memory.IsMarkdown(path) || strings.HasPrefix(link.Target, "~") || set.Exists(path) {
				continue
			}
			f := Finding{
				Path: doc.Path, Line: line.N, key: link.Target, Target: quote.Clip(link.Target, 80),
				Message: "the link to " + quote.Text(link.Target, 80) + " has no file",
				Hint:    "Write the file, mend the link or remove it. `memhook restore` brings back a deleted file.",
			}
			similar, found := set.Resolve(dir, link.Target)
			switch {
			case found && strings.EqualFold(similar, path):
				f.Hint = "The file's name has another letter case: " + quote.Text(filepath.Base(similar), 80) + "."
			case found, set.Store.Base != "" && set.Exists(disk.Abs(set.Store.Base, link.Target)):
				continue
			case set.Store.Base == "" && doc.Role == memory.Topic && !set.Exists(filepath.Dir(path)):
				continue // a path in the project, which an auto store lies outside
			}
			findings = append(findings, f)
		}
	}
	return findings
}

// isListing reports whether a document is an index of some kind: by its name, or by being mostly links.
func isListing(doc *memory.Doc) bool {
	if doc.Role == memory.Index || doc.Role == memory.SkillIndex {
		return true
	}
	if name := strings.ToLower(filepath.Base(doc.Path)); name == "index.md" || name == "readme.md" || strings.HasPrefix(name, "index-") {
		return true
	}
	entries, others := 0, 0
	for _, line := range doc.Lines() {
		_, isHeading := line.Heading()
		if _, isItem := line.Item(); (isItem || strings.HasPrefix(line.Text, "|")) && memory.NamesFile(line.Text) {
			entries++
		} else if line.Zone == memory.Prose && !isHeading && !line.Blank() {
			others++
		}
	}
	return entries > others
}

// relative spells a path as its layer's index would link it.
func relative(s *memory.Store, path string) string {
	name, _ := s.Name(path)
	_, rel, _ := strings.Cut(name, "/")
	return rel
}
