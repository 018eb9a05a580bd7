package main

import (
	"fmt"
	"path/filepath"
	"time"

	"memhook/internal/claude"
	"memhook/internal/sandbox"
)

// scene is a kind of project.
type scene int

const (
	plain     scene = iota // Claude Code's own store, and no config
	layered                // a project store with layers, and a config file
	overgrown              // a project store whose index is past its limits
	crowded                // a project store in a large repository
	seasoned               // plain, with a history of some length
)

const (
	crowdFiles    = 50_000
	pastRevisions = 20
)

// world is a scratch HOME with one wired project, in which a conversation has started.
type world struct {
	*author
	tools
	home, project, store string
	session              string
	topics               []topic
	index                string
	// err is the first failure of its set-up, after which do does nothing.
	err error
}

func newWorld(t tools, home string, a *author, s scene, topics int) *world {
	w := &world{author: a, tools: t, home: home, project: filepath.Join(home, "project"), session: a.uuid()}
	// git's own housekeeping would run in the background of later cases.
	w.do(writeTo(filepath.Join(home, ".gitconfig"), sandbox.GitConfig+"[gc]\n\tauto = 0\n"))
	w.write(w.project, files{
		"CLAUDE.md":           a.instructions(),
		"docs/conventions.md": a.prose(2000),
		"docs/testing.md":     a.prose(1000),
		"src/main.go":         a.program(4000),
	})
	w.do(w.git("init", "-q"))
	w.store = w.path("memory")
	switch s {
	case plain, seasoned:
		w.store = filepath.Join(w.clientDir(), "memory")
		w.do(w.memhook("init"))
	case layered:
		w.do(w.memhook("init", "--layout", "layers", "--lang", a.name))
		w.write(w.project, a.layers(topics))
	case overgrown, crowded:
		w.do(w.memhook("init", "--layout", "topics", "--lang", a.name))
	}
	var texts files
	if w.topics, texts = a.topics(topics); s == overgrown {
		w.index = a.overgrownIndex(w.topics)
	} else {
		w.index = a.fullIndex(w.topics, texts)
	}
	texts[claude.IndexName] = w.index
	w.write(w.store, texts)
	if s == crowded {
		w.crowd()
	}
	w.do(w.git("add", "."), w.git("commit", "-qm", "Start"))
	w.settle()
	if s == seasoned {
		for range pastRevisions {
			w.do(w.learn(w.IntN(topics)), w.stopHook())
		}
	}
	return w
}

// crowd fills the repository. The files share a few texts, since only their number matters to a commit.
func (w *world) crowd() {
	const perFolder = 100
	texts := files{}
	for i := range perFolder {
		texts[fmt.Sprintf("file%d.go", i)] = w.program(100)
	}
	for i := range crowdFiles / perFolder {
		w.write(w.path(fmt.Sprintf("src/group%d/package%d", i/25, i)), texts)
	}
	// git rereads every file that is not older than its index by a whole second.
	time.Sleep(time.Second)
}

// settle leaves the store saved and unchanged. It waits first, since memhook rereads a file that is very fresh.
func (w *world) settle() {
	time.Sleep(60 * time.Millisecond)
	w.do(w.sessionStart("startup"))
}

func (w *world) do(steps ...step) {
	if w.err == nil {
		w.err = doAll(steps)
	}
}

func (w *world) write(dir string, texts files) {
	for name, text := range texts {
		w.do(writeTo(filepath.Join(dir, name), text))
	}
}

// learn adds a line to the topic with that number.
func (w *world) learn(topic int) change { return appendTo(w.topicPath(topic), w.fact(100)+"\n") }

func (w *world) path(name string) string { return filepath.Join(w.project, name) }
func (w *world) indexPath() string       { return filepath.Join(w.store, claude.IndexName) }
func (w *world) topicPath(i int) string  { return filepath.Join(w.store, w.topics[i].file()) }

// state is a path in memhook's own folder.
func (w *world) state(name string) string { return filepath.Join(w.home, ".claude", "memhook", name) }

func (w *world) clientDir() string {
	return filepath.Join(w.home, ".claude", "projects", claude.Slug(w.project))
}

func (w *world) command(args ...string) command {
	return command{args: args, env: sandbox.Environ(w.home, w.bin), dir: w.project}
}

func (w *world) memhook(args ...string) command {
	return w.command(append([]string{w.built("memhook")}, args...)...)
}

func (w *world) git(args ...string) command {
	return w.command(append([]string{w.gitPath}, args...)...)
}
