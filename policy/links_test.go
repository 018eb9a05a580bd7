package policy

import (
	"fmt"
	"slices"
	"testing"

	"memhook/internal/config"
	"memhook/internal/memory"
	"memhook/internal/sandbox"
)

func describe(s *memory.Store, findings []Finding) []string {
	var lines []string
	for _, f := range findings {
		name, _ := s.Name(f.Path)
		lines = append(lines, fmt.Sprintf("%s:%d %s", name, f.Line, f.Rule))
	}
	return lines
}

func TestReachable(t *testing.T) {
	c, s := config.Default(), newStore(memory.Auto, false)
	for name, lines := range map[string][]string{
		"db.md": {
			"- [x](http://example.com/a.md) [DB](db.md)", "| a | [DB](db.md \"title\") |", "- [DB](./db.md#ports)", "- `db.md`", "see db.md.", "詳細はdb.mdを参照",
			"- [[db]]", "- [[DB#ports|the db]]", "- [[the-database]]", "<div>[DB](db.md)</div>", "[r]: db.md", "      - [DB](db.md)", "- memory/db.md",
		},
		"my notes.md":          {"- [N](my%20notes.md)", "- [N](<my notes.md>)", "- [N](my notes.md)", "- my notes.md"},
		"設計ガイド.md":             {"- [設計](設計ガイド.md)", "- [設計](%E8%A8%AD%E8%A8%88%E3%82%AC%E3%82%A4%E3%83%89.md)", "- [設計](設計カ\u3099イト\u3099.md)", "まず設計ガイド.md"},
		"feedback_no_mocks.md": {"- [[no-mocks]]", `- [M](feedback\_no\_mocks.md)`},
		"issues/one.md":        {"- [Issues](issues/)", `- [One](issues\one.md)`, "- issues/one.md"},
		"f(1).md":              {"- [F](f(1).md)"},
	} {
		for _, line := range lines {
			for form, text := range savedForms(line + "\n") {
				set := newSet(s, files{index: text, "memory/" + name: "---\nname: the-database\n---\n[[dangling]]\n"})
				if got := checkLinks(&c, set); got != nil {
					t.Errorf("%q, %s: %v", line, form, describe(s, got))
				}
			}
		}
	}
}

func TestLinkFaults(t *testing.T) {
	c, s := config.Default(), newStore(memory.Project, true)
	got := describe(s, checkLinks(&c, newSet(s, files{
		index:         "- [A](a.md) [Gone](gone.md)\n- mydb.md https://example.com/db.md\n<!-- db.md -->\n```\n[x](in-code.md)\n```\n- [Case](B.md) [Code](../src/x.md) [Go](x.go)\n",
		"memory/a.md": "[[c]]", "memory/b.md": "b", "memory/c.md": "d.md", "memory/d.md": "d", "memory/db.md": "db", "memory/empty.md": "",
		"skills/INDEX.md": "- [Deploy](deploy.md)", "skills/deploy.md": "x", "skills/lost.md": "x", "notes/2027-01-02.md": "x",
	})))
	want := []string{
		index + ":1 broken-link", index + ":7 broken-link", "memory/db.md:1 orphan", "skills/lost.md:1 orphan", "memory/d.md:1 index-depth",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestUnsound(t *testing.T) {
	c, s := config.Default(), newStore(memory.Auto, false)
	start := files{
		index: "- [DB](db.md) — port 5432\n- [Old](old-gone.md)\n", "memory/db.md": topic("project", "Port 5432", "x"),
		"memory/old-orphan.md": "key " + sandbox.Token() + "\n",
	}
	for name, test := range map[string]struct {
		changes files
		want    []string
	}{
		"old faults":      {files{"memory/old-orphan.md": start["memory/old-orphan.md"] + "more\n"}, nil},
		"topic alone":     {files{"memory/new.md": "x"}, []string{"memory/new.md:1 orphan"}},
		"topic and link":  {files{"memory/new.md": "x", index: start[index] + "- new.md\n"}, nil},
		"link alone":      {files{index: start[index] + "- [N](new.md)\n"}, []string{index + ":3 broken-link"}},
		"over the limit":  {files{index: start[index] + numbered(200, "%d")}, []string{index + ":201 index-size"}},
		"secret":          {files{"memory/db.md": start["memory/db.md"] + sandbox.Token()}, []string{"memory/db.md:9 secret"}},
		"new description": {files{"memory/db.md": topic("project", "Port 5433", "x")}, []string{"memory/db.md:1 index-drift"}},
		"correction":      {files{"memory/db.md": topic("project", "Port 5432", "**訂正 2027年1月2日:** 5433")}, []string{"memory/db.md:1 index-drift"}},
		"with its line":   {files{"memory/db.md": topic("project", "Port 5433", "x"), index: "- [DB](db.md) — port 5433\n"}, nil},
		"stamped":         {files{"memory/db.md": topic("project", `"Port 5432."`, "x\ny")}, nil},
	} {
		now, old := files{}, map[string]*memory.Doc{}
		for file, text := range start {
			now[file] = text
		}
		for file, text := range test.changes {
			if now[file], old[pathOf(s, file)] = text, nil; start[file] != "" {
				old[pathOf(s, file)] = memory.NewDoc(s.Place(pathOf(s, file)), memory.Masked(start[file]))
			}
		}
		if got := describe(s, Unsound(&c, newSet(s, now), old)); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}
