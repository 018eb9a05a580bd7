package memory

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"memhook/internal/disk"
)

// Reach maps each document that an index leads to onto the number of steps that takes.
// The indexes themselves are at 0.
func (s *Set) Reach() map[string]int {
	depth := map[string]int{s.Store.Index(): 0}
	queue := []string{s.Store.Index()}
	if s.Store.SkillsDir != "" {
		index := filepath.Join(s.Store.SkillsDir, SkillIndexName)
		depth[index], queue = 0, append(queue, index)
	}
	wanted := 0
	for _, path := range s.Paths() {
		if _, root := depth[path]; !root {
			wanted++
		}
	}
	for ; len(queue) > 0 && wanted > 0; queue = queue[1:] {
		from := s.Doc(queue[0])
		for _, line := range from.Lines() {
			for _, path := range s.Targets(from, line) {
				if _, seen := depth[path]; !seen {
					depth[path], queue = depth[queue[0]]+1, append(queue, path)
					wanted--
				}
			}
		}
	}
	return depth
}

// Links returns the local links of a line of prose.
func (s *Set) Links(line Line) []Link {
	if line.Zone != Prose || !NamesFile(line.Text) {
		return nil
	}
	links, parsed := s.links[line.Text]
	if !parsed {
		links = s.linker.Links(line.Text)
		s.links[line.Text] = links
	}
	return links
}

// Targets returns the documents that a line leads to: by a link, a [[name]] or a file's bare name.
func (s *Set) Targets(from *Doc, line Line) []string {
	if line.Zone == InComment || !NamesFile(line.Text) {
		return nil
	}
	dir := filepath.Dir(from.Path)
	var targets []string
	links := s.Links(line)
	for _, link := range links {
		if path, ok := s.Resolve(dir, link.Target); ok {
			targets = append(targets, path)
		} else if !IsMarkdown(link.Target) {
			targets = append(targets, s.lookup().inFolder[disk.Abs(dir, link.Target)]...)
		}
	}
	for name := range Wikilinks(line.Text) {
		targets = append(targets, s.lookup().wiki(s, name)...)
	}
	for end := range MarkdownNames(line.Text) {
		for len(links) > 0 && links[0].End < end {
			links = links[1:]
		}
		if len(links) == 0 || end <= links[0].Start {
			targets = append(targets, s.lookup().mention(dir, line.Text[:end])...)
		}
	}
	return targets
}

// Resolve finds the document that a link in dir means. Like Claude, it also tries from the store's
// folder and the project's, and sees past letter case and Unicode composition.
func (s *Set) Resolve(dir, target string) (string, bool) {
	for _, from := range []string{dir, s.Store.Dir, s.Store.Base} {
		if path := disk.Abs(from, target); s.Has(path) {
			return path, true
		}
	}
	path := disk.Abs(dir, target)
	for _, similar := range s.lookup().byBase[fold(filepath.Base(target))] {
		if fold(similar) == fold(path) {
			return similar, true
		}
	}
	return "", false
}

// names finds documents by what people call them.
type names struct {
	byBase, byStem, byName, inFolder map[string][]string
}

func (s *Set) lookup() *names {
	if s.names == nil {
		n := len(s.Paths())
		s.names = &names{byBase: make(map[string][]string, n), byStem: make(map[string][]string, n), inFolder: map[string][]string{}}
		for _, path := range s.Paths() {
			cut := strings.LastIndexByte(path, filepath.Separator)
			base := fold(path[cut+1:])
			s.names.byBase[base] = append(s.names.byBase[base], path)
			s.names.byStem[wikiKey(base)] = append(s.names.byStem[wikiKey(base)], path)
			s.names.inFolder[path[:cut]] = append(s.names.inFolder[path[:cut]], path)
		}
	}
	return s.names
}

func (n *names) wiki(s *Set, name string) []string {
	key := wikiKey(fold(name[strings.LastIndexByte(name, '/')+1:]))
	if paths := n.byStem[key]; paths != nil {
		return paths
	}
	if n.byName == nil {
		n.byName = map[string][]string{}
		for _, doc := range s.Docs() {
			if name, _ := doc.Field("name"); name != "" {
				n.byName[wikiKey(fold(name))] = append(n.byName[wikiKey(fold(name))], doc.Path)
			}
		}
	}
	return n.byName[key]
}

// mention finds the documents whose name ends text. A name may hold spaces, and in Japanese none
// stands before it, so the longest name that is known wins.
func (n *names) mention(dir, text string) []string {
	const maxName = 255
	text = text[max(0, len(text)-2*maxName):]
	if strings.Contains(text[strings.LastIndexAny(text, " \t(")+1:], "://") {
		return nil
	}
	slash := strings.LastIndexAny(text, "/\\`\"|<")
	tail := fold(strings.ReplaceAll(text[slash+1:], "%20", " "))
	for i := max(0, len(tail)-maxName); i < len(tail); i++ {
		if i > 0 && (isAlnum(tail[i-1]) || tail[i-1] == '-') && tail[i] < utf8.RuneSelf || !utf8.RuneStart(tail[i]) {
			continue
		}
		if paths := n.byBase[tail[i:]]; paths != nil {
			return nearest(paths, dir, text[:slash+1])
		}
	}
	return nil
}

// nearest picks among files of one name: by the folder written before it, else the one in dir, else all.
func nearest(paths []string, dir, lead string) []string {
	for _, matches := range []func(parent string) bool{
		func(parent string) bool { return strings.HasSuffix(lead, filepath.Base(parent)+"/") },
		func(parent string) bool { return parent == dir },
	} {
		if i := slices.IndexFunc(paths, func(p string) bool { return matches(filepath.Dir(p)) }); i >= 0 {
			return paths[i : i+1]
		}
	}
	return paths
}

func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// wikiKey makes one key of feedback_no_mocks.md, no-mocks and "no mocks".
func wikiKey(name string) string {
	name = strings.ReplaceAll(strings.ReplaceAll(strings.TrimSuffix(name, ".md"), "_", "-"), " ", "-")
	if prefix, rest, ok := strings.Cut(name, "-"); ok && slices.Contains(Types(), prefix) {
		return rest
	}
	return name
}
