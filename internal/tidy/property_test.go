package tidy

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"memhook/internal/claude"
	"memhook/internal/memory"
	"memhook/internal/sandbox/seeded"
)

// maker draws a store. Each word of its index is unique, so a lost one cannot hide behind another.
type maker struct {
	*rapid.T
	store    files
	words    int
	japanese bool
}

func (m *maker) upTo(n int) int { return rapid.IntRange(0, n).Draw(m.T, "n") }

func (m *maker) pick(options ...string) string { return options[m.upTo(len(options)-1)] }

func (m *maker) text(most int) string {
	text := ""
	for i := range 1 + m.upTo(most) {
		if m.words++; m.japanese {
			text += []string{"を", "、", "は", "。", "の"}[(i+m.words)%5] + fmt.Sprintf("語w%dq", m.words)
		} else {
			text += []string{" ", " ", ", ", " ", " ", ". ", " "}[(i+m.words)%7] + fmt.Sprintf("w%dq", m.words)
		}
	}
	return strings.TrimLeft(text, " ,.、。")
}

func (m *maker) topic() string {
	name := fmt.Sprintf("%st%d.md", m.pick("", "", "", "deep/"), len(m.store))
	m.store[name] = topic(m.pick(memory.Types()...), m.pick("", "2026-03-01", "2026-09-01"))
	if m.upTo(9) == 9 {
		behind := m.topic()
		m.store[name] += "See [[" + strings.TrimSuffix(path.Base(behind), ".md") + "]]\n"
	}
	return name
}

func (m *maker) link() string { return "[" + m.text(1) + "](" + m.topic() + ")" }

func (m *maker) entry() string { return "- " + m.link() + m.pick(" — ", "：", " ― ") + m.text(30) }

func (m *maker) repeat(most int, line func() string) string {
	text := ""
	for range 1 + m.upTo(most) {
		text += "\n" + line()
	}
	return text
}

func (m *maker) piece() string {
	pieces := []func() string{
		m.entry, m.entry,
		func() string { return m.repeat(8, func() string { return "- " + m.link() + " — " + m.text(2) })[1:] },
		func() string { return "- " + m.text(12) },
		func() string { return m.pick("\n## ", "### ", "\n## 🔴 ") + m.text(1) + m.pick("", "\n") },
		func() string { return "- 🔴 " + m.entry()[2:] },
		func() string { return m.entry() + " " + m.link() + " " + m.text(9) },
		func() string { return m.entry() + m.pick(" · ", "／") + m.entry()[2:] },
		func() string { return m.entry() + "\n  " + m.text(9) + "\n  - " + m.text(5) + "\n  " + m.entry() },
		func() string { return "- " + m.text(2) + m.repeat(30, func() string { return "  " + m.entry() }) },
		func() string { return "\n" + m.text(20) + "\n" },
		func() string { return "\n```sh" + m.repeat(9, func() string { return "# " + m.text(3) }) + "\n```" },
		func() string {
			return "\n| " + m.text(0) + " | b |\n|---|---|" + m.repeat(30, func() string { return "| " + m.link() + " | " + m.text(3) + " |" }) + "\n"
		},
		func() string { return "- " + m.text(3) + " @" + m.topic() + " " + m.text(20) },
		func() string {
			label := m.text(0)
			return "- [" + m.text(1) + "][" + label + "] — " + m.text(20) + "\n\n[" + label + "]: " + m.topic() + "\n"
		},
		func() string {
			return m.pick("", "\n") + m.text(2) + m.repeat(30, func() string {
				return m.pick("・", "・", "", "　・", "  - ", "    - ") + m.pick("", "", "", "🔴 ") + m.text(3)
			})
		},
		func() string { return "<!-- " + m.text(3) + " -->" },
		func() string { return "\n***\n" },
		func() string { m.topic(); return "" },
	}
	return pieces[m.upTo(len(pieces)-1)]()
}

func (m *maker) grow(crlf bool) {
	more := m.repeat(40, m.piece)[1:] + "\n"
	if crlf {
		more = strings.ReplaceAll(more, "\n", "\r\n")
	}
	m.store[indexName] += more
}

// TestMalformedMarkdown asks less than TestPromises, of text that no writer would mean.
func TestMalformedMarkdown(t *testing.T) {
	scraps := strings.Split("\n§\n§\n§\n- §\n- §\n  §\n  - §\r\n§\r§\t§# §---§===§```§`§<!--§-->§<b>§|§|-|§[§]§(§)§**§> §1. § — §・§\n・§。§🔴§@a.md§[A](a.md)§\n- [B](d/b.md) — §[[c]]§[r]§\n[r]: §c.md§](#§](<§"+long, "§")
	seeded.Check(t, func(t *rapid.T) {
		index := ""
		for i, scrap := range rapid.SliceOfN(rapid.SampledFrom(scraps), 20, 200).Draw(t, "scraps") {
			if index += scrap; i%3 == 0 {
				index += fmt.Sprintf(" w%dq ", i)
			}
		}
		before := files{indexName: index, "a.md": "A\n", "d/b.md": "B\n", "c.md": "C\n"}
		o := options(rapid.IntRange(2, 40).Draw(t, "lines"), rapid.IntRange(100, 2000).Draw(t, "chars"))
		o.Adopt = rapid.Bool().Draw(t, "adopt")
		was := before.set(memory.Store{})
		after := before.with(written(was, mustCompact(t, was, o).Edits))
		now := after.set(memory.Store{})
		if word := lostWord(before, after); word != "" || len(mustCompact(t, now, o).Edits) > 0 {
			t.Fatalf("lost %q, or is not done:\n%q\n%q", word, index, after)
		}
		depths := now.Reach()
		for file := range was.Reach() {
			if _, ok := depths[file]; !ok {
				t.Fatalf("%s is out of reach:\n%q\n%q", file, index, after)
			}
		}
	})
}

// TestRepeatedLines draws from so few words that a line is told from its twins only by what it stands under.
func TestRepeatedLines(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		m := &maker{T: t, store: files{indexName: "# Memory\n"}}
		o := options(20+m.upTo(60), 0)
		for range 3 {
			for range 1 + m.upTo(4) {
				m.store[indexName] += m.pick("", "", "\n## Prod\n", "\n## Test\n")
				label := m.pick("allowed", "banned", "unknown")
				shapes := [][2]string{{"", "- "}, {"\n- " + label + ":", "  - "}, {"\n| " + label + " |\n|---|", "| "}}
				shape := shapes[m.upTo(len(shapes)-1)]
				m.store[indexName] += shape[0]
				for i := range 18 + m.upTo(8) {
					m.store[indexName] += fmt.Sprintf("\n%suser%d", shape[1], i)
				}
				m.store[indexName] += "\n"
			}
			want := inContext(m.store)
			set := m.store.set(memory.Store{})
			m.store = m.store.with(written(set, mustCompact(t, set, o).Edits))
			if got := inContext(m.store); !maps.Equal(got, want) {
				t.Fatalf("had %v\nhas %v\nin %v", want, got, m.store)
			}
		}
	})
}

// inContext counts the lines of TestRepeatedLines, each with its heading and its label.
func inContext(store files) map[[3]string]int {
	counts := map[[3]string]int{}
	for _, text := range store {
		var heading, label string
		for line := range strings.SplitSeq(text, "\n") {
			switch {
			case strings.HasPrefix(line, "#"):
				heading, label = "", ""
				if last := line[strings.LastIndexByte(line, ' ')+1:]; last == "Prod" || last == "Test" {
					heading = last
				}
			case strings.HasPrefix(line, "- user"):
				counts[[3]string{heading, "", line}]++
			case hasAnyPrefix(line, "  - user", "| user"):
				counts[[3]string{heading, label, line}]++
			case hasAnyPrefix(line, "- ", "| "):
				label = line
			}
		}
	}
	return counts
}

func lostWord(before, after files) string {
	word := regexp.MustCompile(`w\d+q|（\d+）|定例\d+`)
	kept := map[string]bool{}
	for _, found := range word.FindAllString(strings.Join(slices.Collect(maps.Values(after)), "\n"), -1) {
		kept[found] = true
	}
	for _, found := range word.FindAllString(before[indexName], -1) {
		if !kept[found] {
			return found
		}
	}
	return ""
}

func TestPromises(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		m := &maker{T: t, store: files{indexName: ""}, japanese: rapid.Bool().Draw(t, "japanese")}
		store := memory.Store{Kind: memory.Kind(m.pick(string(memory.Auto), string(memory.Agent)))}
		o := options(150-m.upTo(140), 15000-m.upTo(14000))
		o.Adopt, o.Limits.MaxBytes = m.upTo(2) == 2, m.upTo(1)*9000
		crlf := m.upTo(3) == 3
		for range 2 {
			m.grow(crlf)
			m.store = checkPromises(t, m.store, store, o)
			if index := m.store[indexName]; crlf && strings.Count(index, "\n") != strings.Count(index, "\r\n") {
				t.Fatalf("CRLF is lost:\n%q", index)
			}
		}
	})
}

// checkPromises compacts a store, and returns it as it then is.
func checkPromises(t failer, before files, store memory.Store, o Options) files {
	t.Helper()
	was := before.set(store)
	plan := mustCompact(t, was, o)
	after := before.with(written(was, plan.Edits))
	now := after.set(store)
	fail := func(format string, args ...any) {
		t.Helper()
		t.Fatalf("%s\n== before\n%s\n== after\n%s", fmt.Sprintf(format, args...), before[indexName], after[indexName])
	}

	gauges := now.Doc(now.Store.Index()).Gauges(o.Limits)
	reached := !slices.ContainsFunc(gauges, func(g memory.Gauge) bool { return g.Size*100 >= g.Limit*70 })
	if !slices.Equal(gauges, plan.After) || reached != (plan.Shortfall == "") {
		fail("gauges are %v; the plan says %v, %q", gauges, plan.After, plan.Shortfall)
	}
	for i, g := range gauges {
		if g.Size*100 >= g.Limit*70 && g.Size > plan.Before[i].Size {
			fail("%v has grown from %v", g, plan.Before[i])
		}
	}
	if word := lostWord(before, after); word != "" {
		fail("%s is lost", word)
	}
	for _, e := range plan.Edits[:max(0, len(plan.Edits)-1)] {
		doc := now.Doc(e.Path)
		if !strings.HasPrefix(e.After, e.Before) {
			fail("%s was not just added to", e.Path)
		}
		if front := doc.Front(); e.New && (front.Err != nil || front.Get("description") == "" || front.Get("type") != "reference") {
			fail("bad frontmatter:\n%s", e.After)
		}
		for _, line := range doc.Lines() {
			for _, link := range now.Links(line) {
				if !now.Has(path.Join(path.Dir(e.Path), link.Target)) {
					fail("%s has a broken link: %s", e.Path, line.Text)
				}
			}
		}
	}
	depths := now.Reach()
	for file, depth := range was.Reach() {
		if got, ok := depths[file]; !ok || depth <= 2 && got > 2 {
			fail("%s was at depth %d, and is at %d", file, depth, got)
		}
	}
	if o.Adopt && reached && !strings.Contains(strings.Join(plan.Steps, ""), "lack of room") && len(depths) != len(after) {
		fail("%d of %d files are reached", len(depths), len(after))
	}
	if was, now := fixedLines(was), fixedLines(now); !slices.Equal(was, now) {
		fail("headings, pins and imports were\n%q\nand are\n%q", was, now)
	}
	if was, now := linkOrder(was), linkOrder(now); !o.Adopt && !isSubsequence(now, was) {
		fail("the order was\n%v\nand is\n%v", was, now)
	}
	if again := mustCompact(t, now, o); len(again.Edits) > 0 || (again.Shortfall == "") != reached {
		fail("a second run does %q", again.Steps)
	}
	// A crash before the last write, and a rerun, lose nothing. Unless an older shelf was added to, they repeat nothing.
	if n := len(plan.Edits); n > 1 && reached && !o.Adopt {
		crashed := before.with(written(was, plan.Edits[:n-1]))
		rerun := crashed.with(written(was, mustCompact(t, crashed.set(store), o).Edits))
		if word := lostWord(before, rerun); word != "" {
			fail("after a crash %s is lost", word)
		}
		extended := slices.ContainsFunc(plan.Edits, func(e Edit) bool { return isShelf(was, e.Path) })
		for name, text := range rerun {
			if !extended && text != after[name] {
				fail("after a crash %s is\n%s\nnot\n%s", name, text, after[name])
			}
		}
	}
	return after
}

func fixedLines(set *memory.Set) []string {
	doc := set.Doc(set.Store.Index())
	var fixed []string
	for _, line := range doc.Lines() {
		if _, isHeading := line.Heading(); isHeading || strings.Contains(line.Text, "🔴") {
			fixed = append(fixed, line.Text)
		}
	}
	for _, found := range claude.Imports(doc.Raw) {
		fixed = append(fixed, doc.Lines()[found.Line-1].Text)
	}
	return fixed
}

func linkOrder(set *memory.Set) []string {
	var order []string
	for _, line := range set.Doc(set.Store.Index()).Lines() {
		for _, link := range set.Links(line) {
			if !hasAnyPrefix(link.Target, "index-", "facts-") {
				order = append(order, link.Target)
			}
		}
	}
	return order
}

func isSubsequence(part, whole []string) bool {
	for _, name := range whole {
		if len(part) > 0 && part[0] == name {
			part = part[1:]
		}
	}
	return len(part) == 0
}

func TestGrownStore(t *testing.T) {
	for _, scale := range []int{1, 10} {
		before := grownStore(scale)
		view := claude.ViewIndex(before[indexName])
		if len(before) != 334*scale+1 || strings.Count(view.Text, "🔴") != 56 || view.Lines <= claude.MaxLines || view.Chars <= claude.MaxChars {
			t.Fatalf("the fixture has %d files, %d lines and %d characters", len(before), view.Lines, view.Chars)
		}
		view = claude.ViewIndex(checkPromises(t, before, memory.Store{Kind: memory.Auto}, options(0, 0))[indexName])
		if view.Lines >= 140 || view.Chars >= 17500 || view.Lines < 135 && view.Chars < 17000 {
			t.Errorf("at scale %d: %d lines and %d characters, want just under the target", scale, view.Lines, view.Chars)
		}
	}
}

func BenchmarkCompact(b *testing.B) {
	for _, scale := range []int{1, 10} {
		b.Run(fmt.Sprint(334*scale), func(b *testing.B) {
			_, store := grownStore(scale).onDisk(b)
			for b.Loop() {
				mustCompact(b, memory.OpenSet(store), options(0, 0))
			}
		})
	}
}
