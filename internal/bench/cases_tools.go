package main

import (
	"path/filepath"
	"slices"
	"strings"
)

const denial = `"permissionDecision":"deny"`

// toolCases are the hooks around a tool call.
func toolCases() []benchCase {
	const notMemory, unchanged = "is no index", "no index has changed"
	idle, index, whole := target{ratio: 2, anySize: true}, target{ratio: 3, anySize: true}, target{ratio: 15}
	other := []benchCase{
		{"other-write", "Write of a source file", idle, plain, func(w *world) trial {
			return trial{command: w.preToolUse(writeCall(w.path("src/main.go"), w.program(4000))), silent: true, reason: notMemory}
		}},
		{"other-edit", "Edit of a source file", idle, plain, func(w *world) trial {
			return trial{command: w.preToolUse(editCall(w.path("src/main.go"), w.program(300), w.program(500))), silent: true, reason: notMemory}
		}},
		{"other-markdown", "Write of a Markdown file that is not memory", idle, plain, func(w *world) trial {
			return trial{command: w.preToolUse(writeCall(w.path("docs/guide.md"), w.prose(4000))), silent: true, reason: notMemory}
		}},
		{"other-bash", "Bash that runs tests", idle, plain, func(w *world) trial {
			return trial{command: w.preToolUse(bashCall(w.shell())), silent: true, reason: "writes nothing to memory"}
		}},
		{"other-post", "PostToolUse of such a Bash", idle, plain, func(w *world) trial {
			return trial{command: w.postToolUse(bashCall(w.shell())), silent: true, reason: unchanged}
		}},
		{"other-failure", "PostToolUseFailure of such a Bash", idle, plain, func(w *world) trial {
			return trial{command: w.postToolUseFailure(bashCall(w.shell())), silent: true, reason: unchanged}
		}},
	}
	var cases []benchCase
	for _, c := range other {
		cases = append(cases, c, benchCase{c.name + "-layers", "The same, with a config and layers", idle, layered, c.arrange})
	}
	return slices.Concat(cases, []benchCase{
		{"index-write-add", "Write that adds a line to the index", index, plain, indexWrite(addLine, false)},
		{"index-write-reword", "Write that rewords a line", index, plain, indexWrite(rewordLine, false)},
		{"index-write-denied", "Write past the limit", index, plain, indexWrite(overflow, true)},
		{"index-write-layers", "Write that adds a line, with a config and layers", index, layered, indexWrite(addLine, false)},
		{"index-edit-add", "Edit that adds a line", index, plain, indexEdit(addLine, false)},
		{"index-edit-reword", "Edit that rewords a line", index, plain, indexEdit(rewordLine, false)},
		{"index-edit-denied", "Edit past the limit", index, plain, indexEdit(overflow, true)},
		{"index-bash-append", "Bash that appends a line", target{}, plain, func(w *world) trial {
			return verdict(w.preToolUse(bashCall("echo "+shellWords(w.fact(100))+" >> "+shellWords(filepath.ToSlash(w.indexPath())))), false)
		}},
		{"index-post-changed", "PostToolUse after a script overfilled it", target{}, plain, changedIndex},
		{"topic-save-first", "Edit that must first save to the history", whole, plain, func(w *world) trial {
			line := w.fact(100)
			w.do(appendTo(w.topicPath(0), line+"\n"))
			return trial{
				command: w.preToolUse(editCall(w.topicPath(0), line, w.fact(100))),
				before:  func() []step { return []step{w.learn(0)} }, silent: true, saves: true,
			}
		}},
		{"topic-new", "Write of a new topic, compared with all others", whole, plain, func(w *world) trial {
			twin := w.topics[len(w.topics)-1]
			twin.slug += "-again"
			text := w.frontmatter(twin, "project") + w.prose(2000)
			return trial{command: w.preToolUse(writeCall(filepath.Join(w.store, twin.file()), text)), says: "[duplicate]"}
		}},
	})
}

// revision gives the text that replaces a line of the index.
type revision func(w *world, line string) string

func addLine(w *world, line string) string { return line + "\n" + w.entry(w.topic()) }

func rewordLine(w *world, _ string) string { return w.entry(w.topics[0]) }

func overflow(w *world, line string) string {
	for range 15 {
		line = addLine(w, line)
	}
	return line
}

// firstEntry is the index's line for the first topic.
func (w *world) firstEntry() string {
	start := "- " + w.topics[0].link()
	_, rest, _ := strings.Cut(w.index, start)
	rest, _, _ = strings.Cut(rest, "\n")
	return start + rest
}

func (w *world) revised(r revision) string {
	return strings.Replace(w.index, w.firstEntry(), r(w, w.firstEntry()), 1)
}

func indexWrite(r revision, denied bool) func(*world) trial {
	return func(w *world) trial { return verdict(w.preToolUse(writeCall(w.indexPath(), w.revised(r))), denied) }
}

func indexEdit(r revision, denied bool) func(*world) trial {
	return func(w *world) trial {
		return verdict(w.preToolUse(editCall(w.indexPath(), w.firstEntry(), r(w, w.firstEntry()))), denied)
	}
}

func verdict(c command, denied bool) trial {
	if denied {
		return trial{command: c, says: denial, reason: "[index-size]"}
	}
	return trial{command: c, silent: true, reason: "nothing that a rule objects to"}
}

func changedIndex(w *world) trial {
	script, overfull := bashCall("python3 scripts/remember.py"), w.revised(overflow)
	return trial{command: w.postToolUse(script), says: "[index-size]", before: func() []step {
		return []step{writeTo(w.indexPath(), w.index), w.preToolUse(script), writeTo(w.indexPath(), overfull)}
	}}
}
