package tidy

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"memhook/internal/config"
	"memhook/internal/memory"
	"memhook/internal/sandbox"
)

const indexName = "MEMORY.md"

// files is a store's texts, by path in it.
type files map[string]string

func (f files) with(more files) files {
	all := maps.Clone(f)
	maps.Copy(all, more)
	return all
}

func (f files) set(store memory.Store) *memory.Set {
	store.Dir = filepath.Join(os.TempDir(), "no-such-store")
	texts := map[string]string{}
	for name, text := range f {
		texts[filepath.Join(store.Dir, name)] = text
	}
	return memory.NewSet(&store, texts)
}

func (f files) onDisk(t testing.TB) (*sandbox.Box, *memory.Store) {
	box := sandbox.New(t)
	for name, text := range f {
		box.Write(name, text)
	}
	return box, &memory.Store{Kind: memory.Auto, Dir: box.Project}
}

// written is the files that edits leave.
func written(set *memory.Set, edits []Edit) files {
	out := files{}
	for _, e := range edits {
		name, _ := filepath.Rel(set.Store.Dir, e.Path)
		out[filepath.ToSlash(name)] = e.After
	}
	return out
}

func options(lines, chars int) Options {
	return Options{Limits: config.Index{MaxLines: lines, MaxChars: chars, Pin: []string{"🔴"}}, Today: time.Date(2027, 1, 2, 0, 0, 0, 0, time.UTC)}
}

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func mustCompact(t failer, set *memory.Set, o Options) Plan {
	t.Helper()
	plan, err := Compact(set, set.Store.Index(), o)
	if err != nil {
		t.Fatalf("Compact: %v", err)
	}
	return plan
}

func topic(topicType, modified string) string {
	return fmt.Sprintf("---\ndescription: About a thing\nmetadata:\n  type: %s\n  modified: %s\n---\n\nBody.\n", topicType, modified)
}

// grownStore is a Japanese store of 334 topics, 303 of them on 141 lines of which 56 are pinned,
// and then an entry for each of the rest and a fact for each of 40 days. scale multiplies the topics.
func grownStore(scale int) files {
	store := files{}
	var index strings.Builder
	link := func() string {
		n := len(store)
		name := fmt.Sprintf("%s_topic%04d.md", memory.Types()[(n/7+1)%4], n)
		store[name] = topic(memory.Types()[(n/7+1)%4], time.Date(2026, 1, 1+n*37%350, 0, 0, 0, 0, time.UTC).Format(time.RFC3339)) +
			fmt.Sprintf("関連: [[topic%04d]]\n", (n+150)%(334*scale))
		return fmt.Sprintf("[作業記録%d](%s)", n, name)
	}
	const detail = "本番へ反映する前に検証環境で確かめる。前回は設定の差分を見落として障害になったため、担当者に連絡してから作業し、結果を手順書に追記する"
	index.WriteString("# メモリ\n")
	for line := range 141 {
		if line%24 == 0 {
			fmt.Fprintf(&index, "\n## 分野%d\n", line/24)
		}
		links := link() + "・" + link()
		if line < 21 {
			links += "・" + link()
		}
		if line%5 < 2 && line < 140 {
			fmt.Fprintf(&index, "- 🔴 %s — 変更する前に必ず担当者の承認を得て、その記録を当日中に残しておくこと（%d）\n", links, line)
		} else {
			fmt.Fprintf(&index, "- %s — %s（%d）\n", links, detail, line)
		}
	}
	index.WriteString("\n## 最近\n")
	for len(store) < 334*scale {
		fmt.Fprintf(&index, "- %s — %s。%s（%d）\n", link(), detail, detail, len(store))
	}
	for day := range 40 {
		fmt.Fprintf(&index, "- 定例%dでは次の四半期の計画と予算の見直しについて話し合った\n", day)
	}
	store[indexName] = index.String()
	return store
}
