//go:build e2e

package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
)

// A lesson, as a project with the topics layout keeps it.
const (
	projectIndex = "memory/MEMORY.md"
	lessonIndex  = "# Memory\n\n- [Test database](test-database.md) — tests use a real Postgres\n"
	lessonFile   = "memory/test-database.md"
	lessonTopic  = "---\nname: test-database\ndescription: Tests use a real Postgres\ntype: feedback\n---\n\n" +
		"Tests use a real Postgres.\n\n**Why:** a mock hid a broken migration.\n**How to apply:** start the database first.\n"
)

// saveLesson is the moves that write the lesson down.
func (p *project) saveLesson() []move {
	return []move{write(p.Path(lessonFile), lessonTopic), read(p.Path(projectIndex)), write(p.Path(projectIndex), lessonIndex)}
}

// facts is index lines for the numbers from first to last.
func facts(first, last int) string {
	var lines strings.Builder
	for n := first; n <= last; n++ {
		fmt.Fprintf(&lines, "- service%d listens on port %d\n", n, 8000+n)
	}
	return lines.String()
}

// japaneseIndex has 141 lines. It is over 25,000 in bytes, and well under in the characters that count.
func japaneseIndex() string {
	var lines strings.Builder
	for n := range 141 {
		fmt.Fprintf(&lines, "- 項目%03d：%s\n", n, strings.Repeat("在庫の数は毎朝倉庫の台帳と照らし合わせて確かめる。", 3))
	}
	return lines.String()
}

// The shape of the store that writeGrownStore makes.
const (
	grownTopics = 334
	grownPins   = 56
)

func grownTopic(n int) string { return fmt.Sprintf("kiroku%03d.md", n) }

func grownPin(n int) string {
	return fmt.Sprintf("請求%02d番は経理の確認が済むまで送らない", n)
}

// writeGrownStore writes a Japanese store whose index had 303 links on 141 lines, and then grew past both limits.
func (p *project) writeGrownStore(index string) {
	const detail = "倉庫ごとに締めの時刻が違うので、集計の前に各拠点の台帳がそろったかを確かめる。そろわないまま流すと月末の請求額がずれて、翌月に手作業で直すことになる"
	topics := 0
	links := func(count int) string {
		var all []string
		for range count {
			name := grownTopic(topics)
			p.Write(filepath.Join(filepath.Dir(index), name), fmt.Sprintf("---\ndescription: 案件%dの経緯\ntype: project\n---\n\n案件%[1]dの本文。\n", topics))
			all = append(all, fmt.Sprintf("[案件%dの経緯](%s)", topics, name))
			topics++
		}
		return strings.Join(all, "、")
	}
	var lines []string
	for n := range 141 {
		entry := links(303*(n+1)/141 - topics)
		if n < grownPins {
			lines = append(lines, "- 🔴 "+entry+" — "+grownPin(n))
		} else {
			lines = append(lines, "- "+entry+" — "+detail)
		}
	}
	for topics < grownTopics {
		lines = append(lines, "- "+links(1)+" — "+strings.Repeat(detail+"。", 4))
	}
	for n := range 40 {
		lines = append(lines, fmt.Sprintf("- 第%d倉庫の棚卸しは偶数月の最初の営業日に行う", n))
	}
	p.Write(index, strings.Join(lines, "\n")+"\n")
}
