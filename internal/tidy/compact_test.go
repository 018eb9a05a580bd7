package tidy

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"memhook/internal/claude"
	"memhook/internal/memory"
)

const (
	long   = "Deploys need a second pair of eyes. The last outage came from a config change that nobody had read"
	point  = "Deploys need a second pair of eyes"
	dated  = "\n## From the index (2027-01-02)\n\n"
	shared = ", from sections throughout the index, such as X; Y; Z"
	longJa = "本番へ反映する前に検証環境で確かめる。前回は設定の差分を見落として障害になったため、担当者に連絡してから作業する"
)

func shelfText(name, title, samples string, k shelfKind, body string) string {
	return fmt.Sprintf("---\nname: %s\ndescription: \"%s%s\"\ntype: reference\nmemhook: %s\n---\n\n# %[2]s\n\n%[5]s", name, title, samples, k, body)
}

// limit is the smallest limit whose target is n.
func limit(n int) int { return n*100/TargetPercent + 1 }

func TestCompact(t *testing.T) {
	project, user := topic("project", "2026-06-01"), topic("user", "2026-01-01")
	base := files{"a.md": project, "b.md": project, "c.md": project, "u.md": user, "deep/d.md": project}
	token := "ghp_" + strings.Repeat("aB3dE6gH9", 4)
	for _, c := range []struct {
		name, index  string
		more         files
		store        memory.Store
		lines, chars int
		adopt        bool
		want         files
		shortfall    string
	}{
		{name: "under the target", index: "- [A](a.md) — " + long + "\n", want: files{}},
		{
			name: "only the longest is shortened", chars: 200,
			index: "- [A](a.md) — " + long + "\n- [B](b.md) — " + long + " at all\n",
			want:  files{indexName: "- [A](a.md) — " + long + "\n- [B](b.md) — " + point + "\n", "b.md": project + dated + "- " + long + " at all\n"},
		},
		{
			name: "CRLF, a BOM and no last line end", chars: 80,
			index: "\uFEFF# M\r\n- [A](a.md): " + long, more: files{"a.md": "One\r\nTwo"},
			want: files{indexName: "\uFEFF# M\r\n- [A](a.md): " + point, "a.md": "One\r\nTwo\r\n\r\n## From the index (2027-01-02)\r\n\r\n- " + long + "\r\n"},
		},
		{
			name: "Japanese, with a shared hook and a date", chars: 70,
			index: "- [甲](a.md)・[乙](b.md)：" + longJa + " (2026-05-01)\n",
			want: files{
				indexName: "- [甲](a.md)・[乙](b.md)：本番へ反映する前に検証環境で確かめる (2026-05-01)\n",
				"a.md":    project + "\n## 索引から移した内容（2027-01-02）\n\n- " + longJa + " (2026-05-01)\n",
				"b.md":    project + "\n## 索引から移した内容（2027-01-02）\n\n- " + longJa + " (2026-05-01)\n",
			},
		},
		{
			name: "links in the detail", chars: 100,
			index: "- [D](deep/d.md) — " + long + ", see [B](b.md#top), ![it](p.png), `[x](y)` and [web](https://example.com)\n",
			want: files{
				indexName:   "- [D](deep/d.md) — " + point + " · [b](b.md)\n",
				"deep/d.md": project + dated + "- " + long + ", see [B](../b.md#top), ![it](../p.png), `[x](y)` and [web](https://example.com)\n",
			},
		},
		{
			name: "nested lines go, nested entries stay", lines: 2,
			index: "- [A](a.md) — short\n  and more\n  - a note\n  - [B](b.md) — own\n",
			want:  files{indexName: "- [A](a.md) — short\n  - [B](b.md) — own\n", "a.md": project + dated + "- short\n  and more\n  - a note\n"},
		},
		{
			name: "detail that an earlier day's run left", chars: 80,
			index: "- [A](a.md) — " + long + "\n", more: files{"a.md": project + "\n## From the index (2026-12-31)\n\n- " + long + "\n"},
			want: files{indexName: "- [A](a.md) — " + point + "\n"},
		},
		{
			name: "topics that cannot be added to", chars: 150,
			index: "- [A](a.md) — " + long + "\n- [B](b.md) — " + long + "\n", more: files{"a.md": "caf\xe9\n", "b.md": "```\nopen\n"},
			want: files{
				indexName:       "- [More entries](index-more.md) — 2 entries, such as A; B\n",
				"index-more.md": shelfText("index-more", "More entries", ", such as A; B", entryShelf, "- [A](a.md) — "+long+"\n- [B](b.md) — "+long+"\n"),
			},
		},
		{
			name: "neighbours of one type share a line", lines: 3,
			index: "- [U](u.md) — me\n- [A](a.md) — one\n- [B](b.md) — two\n- [C](c.md) — three\n",
			want:  files{indexName: "- [U](u.md) — me\n- [A](a.md) — one · [B](b.md) — two\n- [C](c.md) — three\n"},
		},
		{
			name: "shortened in order to share a line", lines: 1,
			index: "- [A](a.md) — one\n- [B](b.md) — " + long + long + "\n",
			want:  files{indexName: "- [A](a.md) — one · [B](b.md) — " + point + "\n", "b.md": project + dated + "- " + long + long + "\n"},
		},
		{
			name: "old project entries go first, under a pinned heading too", lines: 4,
			index: "## 🔴 Work\n1. [U](u.md)\n1. [C](c.md)\n1. [A](a.md)\n1. [B](b.md)\n",
			more:  files{"c.md": topic("project", "2026-07-01"), "index-work.md": "Mine.\n"},
			want: files{
				indexName:         "## 🔴 Work\n1. [U](u.md)\n1. [C](c.md)\n- [More entries: Work](index-work-2.md) — 2 entries, such as A; B\n",
				"index-work-2.md": shelfText("index-work-2", "More entries: Work", ", such as A; B", entryShelf, "1. [A](a.md)\n1. [B](b.md)\n"),
			},
		},
		{
			name: "a later run reuses the sub-index", lines: 2,
			index: "- [Old](index-more.md) — 1 entry, my words\n- [U](u.md)\n- [B](b.md)\n",
			more:  files{"index-more.md": shelfText("index-more", "More entries", "", entryShelf, "- [A](a.md)\n")},
			want: files{
				indexName:       "- [Old](index-more.md) — 2 entries, my words\n- [U](u.md)\n",
				"index-more.md": shelfText("index-more", "More entries", "", entryShelf, "- [A](a.md)\n- [B](b.md)\n"),
			},
		},
		{
			name: "each link is an entry, and a label that is taken starts another sub-index", lines: 2,
			index: "- [Old](index-more.md) — 1 entry\n- [B](b.md) · [C](c.md)\n- [U][r]\n- [D](deep/d.md)\n\n[r]: u.md\n",
			more:  files{"index-more.md": shelfText("index-more", "More entries", "", entryShelf, "- [A][r]\n\n[r]: a.md\n")},
			want: files{
				indexName:         "- [Old](index-more.md) — 3 entries\n- [More entries](index-more-2.md) — 2 entries, such as U; D\n",
				"index-more.md":   shelfText("index-more", "More entries", "", entryShelf, "- [A][r]\n\n[r]: a.md\n\n- [B](b.md) · [C](c.md)\n"),
				"index-more-2.md": shelfText("index-more-2", "More entries", ", such as U; D", entryShelf, "- [U][r]\n- [D](deep/d.md)\n\n[r]: u.md\n"),
			},
		},
		{
			name: "the same words under another heading are not the detail", chars: 80,
			index: "- [A](a.md) — " + long + "\n", more: files{"a.md": "## Myths\n- " + long + "\n"},
			want: files{indexName: "- [A](a.md) — " + point + "\n", "a.md": "## Myths\n- " + long + "\n" + dated + "- " + long + "\n"},
		},
		{
			name: "references and what lies behind a topic follow it", lines: 1,
			index: "- [A][ref]\n- [B](b.md)\n\n[ref]: a.md\n", more: files{"b.md": project + "See [[c]].\n"},
			want: files{
				indexName:       "- [More entries](index-more.md) — 3 entries, such as A; B\n",
				"index-more.md": shelfText("index-more", "More entries", ", such as A; B", entryShelf, "- [A][ref]\n- [B](b.md)\n\n- [c](c.md) — About a thing\n\n[ref]: a.md\n"),
			},
		},
		{
			name: "facts, with layers; the index does not come to open with a rule", lines: 4, store: memory.Store{Kind: memory.Project, NotesDir: "/notes"},
			index: "- newer (2026-09-01)\n- one (2026-01-01)\n- two (2026-02-01)\n\n---\n",
			want: files{
				indexName:       "- newer (2026-09-01)\n- [More facts](facts-more.md) — 2 lines, such as one; two (2027-01-02)\n\n---\n",
				"facts-more.md": shelfText("facts-more", "More facts", ", such as one; two", factShelf, "- one (2026-01-01)\n- two (2026-02-01)\n"),
			},
		},
		{
			name: "code moves whole, and spares the entries", lines: 4,
			index: "- [U](u.md)\n- [A](a.md)\n\nRun:\n```\n# a\n\nb\n```\n",
			want: files{
				indexName:       "- [U](u.md)\n- [A](a.md)\n\n- [More facts](facts-more.md) — 5 lines\n",
				"facts-more.md": shelfText("facts-more", "More facts", "", factShelf, "Run:\n```\n# a\n\nb\n```\n"),
			},
		},
		{
			name: "small sections share a sub-index", lines: 5,
			index: "# M\n## X\n- [A](a.md)\n## Y\n- [B](b.md)\n## Z\n- [C](c.md)\n",
			want: files{
				indexName:       "# M\n- [More entries](index-more.md) — 3 entries" + shared + "\n## X\n## Y\n## Z\n",
				"index-more.md": shelfText("index-more", "More entries", shared, entryShelf, "## X\n\n- [A](a.md)\n\n## Y\n\n- [B](b.md)\n\n## Z\n\n- [C](c.md)\n"),
			},
		},
		{
			name: "out of reach, the shared sub-index comes nearest, and is no section's own", lines: 3,
			index: "## X\n- [A](a.md)\n## Y\n- [B](b.md)\n## Z\n- [C](c.md)\n",
			want: files{
				indexName:       "- [More entries](index-more.md) — 3 entries" + shared + "\n## X\n## Y\n## Z\n",
				"index-more.md": shelfText("index-more", "More entries", shared, entryShelf, "## X\n\n- [A](a.md)\n\n## Y\n\n- [B](b.md)\n\n## Z\n\n- [C](c.md)\n"),
			},
			shortfall: "The index cannot be brought under 70% of its limits: it keeps 4 lines (the target is 3). " +
				"What has to stay: 3 lines of headings and other text that is not worth moving; 1 line leading to what was moved out.",
		},
		{
			name: "a pin keeps the labels above it and the lines under it", lines: 5,
			index: "- Hosts\n  - prod\n    - 🔴 db\n      - why\n    - web\n    - mail\n  - test\n",
			want: files{
				indexName:       "- Hosts\n  - prod\n    - 🔴 db\n      - why\n- [More facts](facts-more.md) — 5 lines, such as web; mail; test\n",
				"facts-more.md": shelfText("facts-more", "More facts", ", such as web; mail; test", factShelf, "- Hosts\n  - prod\n    - web\n    - mail\n  - test\n"),
			},
		},
		{
			name: "a pinned sentence is not cut where it wraps", lines: 2, want: files{},
			index:     "🔴 Never push to\nmain or to\nany release\nbranch\n",
			shortfall: "The index cannot be brought under 70% of its limits: it keeps 4 lines (the target is 2). What has to stay: 4 lines of pinned text.",
		},
		{
			name: "orphans join their type", adopt: true,
			index: "## Work\n- [A](a.md) b.md [[d]]\n\n## Me\n- [U](u.md)\n", more: files{"c.md": "---\nname: Cache\ndescription: Ask @ops.md\ntype: project\n---\n"},
			want: files{indexName: "## Work\n- [A](a.md) b.md [[d]]\n- [Cache](c.md) — Ask \\@ops.md\n\n## Me\n- [U](u.md)\n"},
		},
		{
			name: "what must stay", lines: 2, more: files{"docs/x.md": "X\n"}, want: files{},
			index: "- 🔴 [A](a.md) — " + long + "\n- [B](b.md) — " + long + " @docs/x.md\n- [C](c.md) — " + long + " " + token + "\n",
			shortfall: "The index cannot be brought under 70% of its limits: it keeps 3 lines (the target is 2). " +
				"What has to stay: 1 line of pinned text; 1 line with an @import; 1 line with a secret.",
		},
		{
			name: "an @ that names no file is no import", lines: 1,
			index: "- [A](a.md) — uses @types/node\n- [B](b.md) — was @gone.md\n",
			want:  files{indexName: "- [A](a.md) — uses @types/node · [B](b.md) — was @gone.md\n"},
		},
		{
			name: "alone", lines: 1, store: memory.Store{Kind: memory.Project, Alone: true},
			index: "- [A](a.md)\n- [B](b.md)\n- a fact\n- another\n", want: files{indexName: "- [A](a.md) · [B](b.md)\n- a fact\n- another\n"},
			shortfall: "The index cannot be brought under 70% of its limits: it keeps 3 lines (the target is 1). " +
				"It stands alone, with no folder of topics to move anything to.",
		},
		{name: "comments are free", lines: 2, index: "<!-- c -->\n- [A](a.md)\n- [B](b.md)\n", want: files{}},
		{
			name: "but not for an agent", lines: 2, store: memory.Store{Kind: memory.Agent},
			index: "<!-- c -->\n- [A](a.md)\n- [B](b.md)\n", want: files{indexName: "<!-- c -->\n- [A](a.md) · [B](b.md)\n"},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			o := options(0, 0)
			if o.Adopt = c.adopt; c.lines > 0 {
				o.Limits.MaxLines = limit(c.lines)
			} else if c.chars > 0 {
				o.Limits.MaxChars = limit(c.chars)
			}
			set := base.with(c.more).with(files{indexName: c.index}).set(c.store)
			plan := mustCompact(t, set, o)
			got := written(set, plan.Edits)
			for _, name := range slices.Sorted(maps.Keys(got.with(c.want))) {
				if got[name] != c.want[name] {
					t.Errorf("%s is\n%s\nwant\n%s", name, got[name], c.want[name])
				}
			}
			if plan.Shortfall != c.shortfall {
				t.Errorf("shortfall is %q", plan.Shortfall)
			}
			if n := len(plan.Edits); (n == 0) != (len(plan.Steps) == 0) || n > 0 && plan.Edits[n-1].Path != set.Store.Index() {
				t.Errorf("steps %q for edits %v", plan.Steps, plan.Edits)
			}
		})
	}
}

func TestOnlyThePinStays(t *testing.T) {
	numbered := func(n int, format string) string {
		var text strings.Builder
		for i := range n {
			text.WriteString(strings.ReplaceAll(format, "#", fmt.Sprint(i)))
		}
		return text.String()
	}
	for name, index := range map[string]string{
		"Japanese bullets": "・🔴 本番DBは触らない\n" + numbered(250, "・事実その#\n"),
		"no pin":           numbered(210, "• fact #\n"),
		"file names":       "🔴 never push\n" + numbered(250, "t#.md — point\n"),
		"under an item":    "- 🔴 never push\n" + numbered(250, "t#.md — point\n"),
		"plain lines":      "🔴 never push\n" + numbered(250, "fact #\n"),
		"tables":           numbered(15, "| T# | note |\n|---|---|\n| 🔴 rule | keep |\n"+numbered(15, "| row # | n |\n")+"\n"),
		"nested lists":     numbered(15, "- Group #\n  - 🔴 rule\n"+numbered(15, "  - fact #\n")),
		"nested bullets":   numbered(15, "・組#\n　・🔴 規則\n"+numbered(15, "　・事実#\n")),
	} {
		after := checkPromises(t, files{indexName: index}, memory.Store{}, options(0, 0))
		if lines := claude.ViewIndex(after[indexName]).Lines; lines < 135 || lines > 139 {
			t.Errorf("%s: %d lines, want just under the target", name, lines)
		}
	}
}

func TestFirstPoint(t *testing.T) {
	for _, c := range [][2]string{
		{"Use tools, e.g. make or just; never call the compiler", "Use tools, e.g. make or just"},
		{"Run `a. b; c` before **x. y** lands. Then more", "Run `a. b; c` before **x. y** lands"},
		{"The staging cluster is rebuilt every night, so nothing that is kept there outlives the day", "The staging cluster is rebuilt every night…"},
		{"The 27\" monitor is the main one. It stands on the left", "The 27\" monitor is the main one"},
		{"**Never run terraform apply from a laptop; always go through the pipeline** with approval. Ken asked", "**Never run terraform apply from a laptop; always go through the pipeline** with approval"},
		{"Read all of the rather long and winding guide in [the team wiki on deploys](https://example.com/a)", ""},
		{strings.Repeat("長い説明", 20), ""},
		{"**Never run terraform apply from a laptop; always go through the CI pipeline with approval** (from Ken)", ""},
		{"\"Do not ever mock the database in integration tests, we got burned by that last quarter\", said the user", ""},
		{"~~Use port 5432 for the staging database~~. It is 5433", ""},
		{"Staging DB is on port 5432. Corrected 2026-12-01: it is 5433", ""},
		{"Force-push to the release branch — never, whoever asks", ""},
		{"Force-push to the release branch. Don't.", ""},
		{"Is the staging database safe to drop? Ask first", ""},
		{"Running the migration script directly, by hand, against the production database is forbidden", ""},
		{"本番データベースに対してマイグレーションを手動で直接実行することは、どんな場合でも絶対にしてはいけない。必ずCIを通す", "本番データベースに対してマイグレーションを手動で直接実行することは、どんな場合でも絶対にしてはいけない"},
		{"検証用のポートは5432。訂正：5433になった", ""},
	} {
		if got := firstPoint(c[0]); got != c[1] {
			t.Errorf("firstPoint(%q) = %q, want %q", c[0], got, c[1])
		}
	}
}

func TestCompactRefuses(t *testing.T) {
	for want, text := range map[string]string{"not UTF-8,": "\xff\xfe-\x00 \x00", "convert it": "caf\xe9", "is not UTF-8": "-\x00 \x00", "does not exist": "", "leads out": ""} {
		box, store := files{"../outside.md": "x"}.onDisk(t)
		if text != "" {
			box.Write(indexName, text)
		} else if want == "leads out" && os.Symlink("../outside.md", store.Index()) != nil {
			continue
		}
		if _, err := Compact(memory.OpenSet(store), store.Index(), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
