package history

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"memhook/internal/memory"
	"memhook/internal/quote"
)

// Verb says what happened to the file.
func (c Change) Verb() string {
	switch {
	case c.Old == "":
		return "add"
	case c.New == "":
		return "delete"
	}
	return "update"
}

// Learned says in one line what a change brought: a new description, or else the first line that it added.
func (v Version) Learned() string {
	old, _ := v.Before.Field("description")
	if description, _ := v.After.Field("description"); description != old && description != "" {
		return description
	}
	added, _ := memory.Diff(v.Before, v.After)
	title := ""
	for _, line := range added {
		heading, isHeading := line.Heading()
		item, isItem := line.Item()
		switch {
		case line.Zone != memory.Prose || strings.Trim(line.Text, " \t-|:*") == "":
		case isHeading && v.After.Role == memory.Skill && v.Old == "":
			return heading
		case isHeading:
			title = heading
		case isItem:
			return withoutLinks(item)
		default:
			return withoutLinks(line.Text)
		}
	}
	return title
}

// withoutLinks leaves the text of each link.
func withoutLinks(line string) string {
	var linker memory.Linker
	line = line[:min(len(line), 16<<10)]
	for _, link := range slices.Backward(linker.Links(line)) {
		if text, _, ok := strings.Cut(line[link.Start:link.End], "]("); ok {
			line = line[:link.Start] + strings.TrimPrefix(text, "[") + line[link.End:]
		}
	}
	return line
}

// commitMessage describes a branch commit. Each Name is a path in the work tree.
func commitMessage(prefix string, versions []Version) string {
	const maxSubject, maxListed = 72, 200
	var layers []string
	for _, layer := range []memory.Layer{memory.Facts, memory.Skills, memory.Notes} {
		if slices.ContainsFunc(versions, func(v Version) bool { return v.After.Layer() == layer }) {
			layers = append(layers, string(layer))
		}
	}
	lead := strings.Join(layers, "/") + ": "
	if prefix = quote.Clip(prefix, maxSubject); prefix != "" {
		lead = prefix + " " + lead
	}
	var b strings.Builder
	b.WriteString(gist(versions, max(30, maxSubject-utf8.RuneCountInString(lead))) + "\n\n")
	for _, v := range versions[:min(len(versions), maxListed)] {
		line := v.Verb() + " " + quote.Line(v.Name)
		if learned := quote.Clip(v.Learned(), 120); learned != "" {
			line += " — " + learned
		}
		b.WriteString(line + "\n")
	}
	if len(versions) > maxListed {
		fmt.Fprintf(&b, "and %s more\n", quote.Number(len(versions)-maxListed))
	}
	return lead + inert(b.String())
}

// gist says what was learned, from the file that tells most, or else what was done to which files.
func gist(versions []Version, room int) string {
	rank := func(v Version) int {
		order := []memory.Role{memory.Topic, memory.Index, memory.Skill, memory.Note, memory.SkillIndex}
		return 2*slices.Index(order, v.After.Role) + min(len(v.Old), 1)
	}
	var deeds []string
	for _, v := range slices.SortedStableFunc(slices.Values(versions), func(a, b Version) int { return rank(a) - rank(b) }) {
		name := filepath.Base(v.Name)
		if v.After.Role != memory.Index && v.After.Role != memory.SkillIndex {
			name = strings.TrimSuffix(name, filepath.Ext(name))
		}
		deed := v.Verb() + " " + quote.Clip(name, room)
		if learned := quote.Clip(v.Learned(), room); learned != "" {
			if both := deed + " — " + learned; utf8.RuneCountInString(both) <= room {
				return both
			}
			return learned
		}
		deeds = append(deeds, deed)
	}
	return quote.Clip(quote.List(deeds, 3), room)
}

// inert keeps memory text from skipping CI with [skip ci] or closing an issue with "fixes #1".
func inert(text string) string {
	pairs := []string{"[", "(", "]", ")", "*NO_CI*", "*NO CI*"}
	for _, lead := range []string{"#", "GH-", "gh-", "/issues/", "/pull/"} {
		for _, digit := range "0123456789" {
			pairs = append(pairs, lead+string(digit), lead+" "+string(digit))
		}
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// Fate says whether a text came or went in a change, and quotes a line that holds it.
func (v Version) Fate(text string) string {
	fate, doc := "came: ", v.After
	if strings.Count(v.After.Text, text) < strings.Count(v.Before.Text, text) {
		fate, doc = "went: ", v.Before
	}
	return fate + doc.Quote(1+strings.Count(doc.Text[:max(0, strings.Index(doc.Text, text))], "\n"), 100)
}

// Words says an Event in a log.
func (e Event) Words() string {
	switch e {
	case AtStart:
		return "found when a conversation started"
	case BeforeWrite:
		return "before a write"
	case AtStop:
		return "end of a turn"
	case AtEnd:
		return "end of a conversation"
	case BeforeCommand:
		return "found before a command"
	default:
		return "memhook " + string(e)
	}
}
