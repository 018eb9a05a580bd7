package tidy

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"memhook/internal/claude"
	"memhook/internal/config"
)

func generate(t testing.TB, docs files, shape config.Folder) Generated {
	t.Helper()
	box, _ := docs.onDisk(t)
	g, err := Index(box.Project, shape, Ignores{})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestIndex(t *testing.T) {
	docs := files{
		"decisions/2026-03-01-queue.md": "# Use a queue\n\nJobs wait in **one** [queue](q.md), e.g. for\nmail. More follows.\n",
		"decisions/db.md":               "---\ntitle: Postgres\ndescription: One database for all\ndate: 2026-08-09\n---\n",
		"decisions/undated.md":          "Tabs\n====\n",
		"rules/a.md":                    "---\nname: Ten\npriority: 10\n---\n",
		"rules/b.md":                    "---\nname: Two\npriority: 2\n---\n",
		"rules/0.md":                    "```\n# code\n```\n- No priority\n",
		"my term (old).md":              "---\ntype: term\nupdated: 2026-01-05\n---\nA word.\n",
		"README.md":                     "# Read me\n",
		".obsidian/x.md":                "# Hidden\n",
		"rules/Index.md":                marker + "\n",
	}
	shape := config.Folder{Sections: map[string]config.Listing{"decisions": {Max: 2}, "rules": {Sort: "priority"}}}
	want := marker + `
# Index (7 of 8)
Newest record: 2026-08-09.
` + english().search + `

## decisions (2 of 3)
- [Postgres](decisions/db.md) — One database for all (2026-08-09)
- [Use a queue](decisions/2026-03-01-queue.md) — Jobs wait in one queue, e.g. for mail.

## rules (3 of 3)
- [Two](rules/b.md)
- [Ten](rules/a.md)
- [0](rules/0.md) — No priority

## term (1 of 1)
- [my term (old)](my%20term%20%28old%29.md) — A word. (2026-01-05)

## Other (1 of 1)
- [Read me](README.md)
`
	if g := generate(t, docs, shape); g.Text != want || g.Fresh() || g.Documents != 8 || g.Listed != 7 {
		t.Errorf("got %d of %d:\n%s", g.Listed, g.Documents, g.Text)
	}
	checkedOut := "\uFEFF" + strings.ReplaceAll(want, "\n", "\r\n")
	if g := generate(t, docs.with(files{GeneratedName: checkedOut}), shape); !g.Fresh() || g.Old != checkedOut {
		t.Errorf("not fresh:\n%s", g.Text)
	}
	if generate(t, docs.with(files{GeneratedName: want, "new.md": ""}), shape).Fresh() {
		t.Error("fresh after a new document")
	}
}

func TestIndexIsTheSameOnEveryClone(t *testing.T) {
	docs, clone := files{"ガイド/デプロイ.md": "# デプロイ手順\n\nまずビルドする。次に配る。\n", "ガイド/テスト.md": "---\ntitle: テスト\n---\n本文\n"}, files{}
	for name, text := range docs {
		clone[norm.NFD.String(name)] = "\uFEFF" + strings.ReplaceAll(norm.NFD.String(text), "\n", "\r\n")
	}
	want := marker + "\n# 索引（2件中2件）\n\n## ガイド（2件中2件）\n- [テスト](ガイド/テスト.md) — 本文\n- [デプロイ手順](ガイド/デプロイ.md) — まずビルドする。\n"
	for _, each := range []files{docs, clone} {
		if got := generate(t, each, config.Folder{}).Text; got != want {
			t.Errorf("got\n%s", got)
		}
	}
}

func TestIndexKeepsTextAsText(t *testing.T) {
	token := "ghp_" + strings.Repeat("aB3dE6gH9", 4)
	g := generate(t, files{"@x/a @b.md": "---\ntitle: a] [b \\\ndescription: `@c.md` <!-- \x1b[31m\u202e " + token + " @d.md\n---\n"}, config.Folder{})
	text := strings.TrimPrefix(g.Text, marker)
	if claude.Imports(g.Text) != nil || strings.Contains(text, "<!--") || strings.Contains(text, token) || strings.ContainsAny(text, "\x1b\u202e") ||
		!strings.Contains(text, `- [a\] \[b \\](%40x/a%20%40b.md) — `) {
		t.Errorf("got\n%s", g.Text)
	}
}

func TestIndexLeavesOtherFilesAlone(t *testing.T) {
	for _, name := range []string{"Index.md", "index.md", "INDEX.MD", "Index.md/inside.md"} {
		box, _ := files{name: ""}.onDisk(t)
		if _, err := Index(box.Project, config.Folder{}, Ignores{}); err == nil {
			t.Errorf("no error for %s", name)
		}
	}
}

func library(n, folders int) files {
	docs := files{"few/only.md": "# Only\n"}
	for i := range n - 1 {
		docs[fmt.Sprintf("part%d/doc%d.md", i%folders, i)] = fmt.Sprintf("---\ndate: 2026-%02d-%02d\n---\n# Record %d\n\n%s\n", 1+i%12, 1+i%28, i, strings.Repeat(long+".\n\n", 20))
	}
	return docs
}

func TestIndexShares(t *testing.T) {
	g := generate(t, library(61, 2), config.Folder{Listing: config.Listing{Max: 21}})
	for _, want := range []string{"# Index (21 of 61)", "## few (1 of 1)", "## part0 (10 of 30)", "## part1 (10 of 30)"} {
		if !strings.Contains(g.Text, want) {
			t.Errorf("no %q in\n%s", want, g.Text)
		}
	}
	for _, folders := range []int{1, 150} {
		view := claude.ViewIndex(generate(t, library(300, folders), config.Folder{}).Text)
		if view.Lines > 140 || view.Lines < 100 || view.Chars > 17500 {
			t.Errorf("%d folders make %d lines and %d characters", folders, view.Lines, view.Chars)
		}
	}
}

func BenchmarkIndex(b *testing.B) {
	for _, n := range []int{700, 7000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			box, _ := library(n, 5).onDisk(b)
			for b.Loop() {
				if _, err := Index(box.Project, config.Folder{}, Ignores{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
