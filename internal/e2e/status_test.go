//go:build e2e

package e2e

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func TestStatusListsWhatTheClientSends(t *testing.T) {
	onEachClient(t, func(t *testing.T, c *client) {
		// Each file ends with its own path, so the request shows which were loaded, and in what order.
		for name, text := range map[string]string{
			"../.claude/CLAUDE.md":        "@personal.md",
			"../.claude/personal.md":      "",
			"../.claude/rules/tone.md":    "",
			"../outside.md":               "",
			"CLAUDE.md":                   "@docs/style.md\n\n@docs/missing.md\n\n`@docs/quoted.md`\n\n@../outside.md\n\n詳細は@docs/attached.md",
			"docs/style.md":               "@naming.md",
			"docs/naming.md":              "@style.md",
			"docs/quoted.md":              "",
			"docs/attached.md":            "",
			".claude/CLAUDE.md":           "",
			".claude/rules/testing.md":    "",
			".claude/rules/server/api.md": "---\npaths: [\"server/**\"]\n---",
			"CLAUDE.local.md":             "",
			"AGENTS.md":                   "",
			"server/CLAUDE.md":            "",
			c.autoIndex():                 "",
		} {
			c.Write(name, text+"\n\nThis is «"+c.Path(name)+"»\n")
		}
		source := c.Write("server/main.txt", "code\n")
		c.init("--layout", "topics")
		c.Write(projectIndex, "- This is «"+c.Path(projectIndex)+"»\n")

		_, heard := c.headless(nil, read(source), say("Read it."))
		status := c.memhook("status", "--json")
		listed := func(load string) (paths []string) {
			for _, path := range gjson.Get(status, `files.#(load=="`+load+`")#.path`).Array() {
				paths = append(paths, path.String())
			}
			return paths
		}
		atStart := marked(heard.opening())
		wantEqual(t, "the list for the start", strings.Join(listed("start"), "\n"), strings.Join(atStart, "\n"))
		wantAll(t, strings.Join(atStart, "\n"), c.Path("docs/naming.md"), c.Path(".claude/rules/testing.md"), c.Path(projectIndex), c.autoIndex())

		later := slices.DeleteFunc(marked(heard.whole()), func(path string) bool { return slices.Contains(atStart, path) })
		wantEqual(t, "the lazy list", sortedLines(listed("lazy")), sortedLines(later))
		wantAll(t, sortedLines(later), c.Path("server/CLAUDE.md"), c.Path(".claude/rules/server/api.md"))
	})
}

func marked(text string) (paths []string) {
	for _, match := range regexp.MustCompile(`«(.*)»`).FindAllStringSubmatch(text, -1) {
		paths = append(paths, match[1])
	}
	return paths
}

func sortedLines(lines []string) string {
	return strings.Join(slices.Sorted(slices.Values(lines)), "\n")
}
