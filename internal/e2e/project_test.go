//go:build e2e

package e2e

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"memhook/internal/sandbox"
)

// project is a git repository with one commit, in a scratch HOME whose ~/.local/bin comes first on PATH.
type project struct {
	*sandbox.Box
	t   *testing.T
	bin string
}

func newProject(t *testing.T) *project {
	dependOnSources()
	p := &project{Box: sandbox.New(t), t: t}
	p.bin = filepath.Join(p.Home, ".local", "bin")
	p.Env = sandbox.Environ(p.Home, p.bin)
	p.Run("mkdir", "-p", p.bin)
	p.Write("app.txt", "one\n")
	p.Run("git", "init", "-q")
	p.commitAll()
	return p
}

// link puts a program on the project's PATH.
func (p *project) link(name, target string) {
	p.t.Helper()
	if err := os.Symlink(target, filepath.Join(p.bin, name)); err != nil {
		p.t.Fatal(err)
	}
}

// run runs a command line that must succeed in time, with input on stdin, and returns its stdout.
// Its program is looked up on the project's PATH, not the test's.
func (p *project) run(input string, argv ...string) string {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.t.Context(), patience)
	defer cancel()
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, "env", argv...)
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stderr, cmd.WaitDelay = p.Project, p.Env, strings.NewReader(input), &stderr, time.Second
	out, err := cmd.Output()
	if err != nil {
		p.t.Fatalf("%q: %v\n%s%s", argv, err, out, &stderr)
	}
	// Claude Code reports a failed SessionEnd hook there, and still exits 0.
	wantCount(p.t, stderr.String(), "memhook", 0)
	return string(out)
}

func (p *project) memhook(args ...string) string {
	p.t.Helper()
	return p.run("", append([]string{"memhook"}, args...)...)
}

// init runs `memhook init`, and commits what it wrote, as a team would.
func (p *project) init(args ...string) {
	p.t.Helper()
	p.memhook(append([]string{"init"}, args...)...)
	p.commitAll()
}

func (p *project) commitAll() {
	p.t.Helper()
	p.Run("git", "add", "-A")
	p.Run("git", "commit", "-q", "-m", "Set up")
}

// memoryCommits lists the commits that are not the test's own, newest first, as "HASH SUBJECT".
func (p *project) memoryCommits() []string {
	p.t.Helper()
	log := p.Run("git", "log", "--format=%h %s", "--invert-grep", "--grep=^Set up$")
	return strings.FieldsFunc(log, func(r rune) bool { return r == '\n' })
}

// wantCommitted checks that memhook made one commit, which has the lesson and nothing else, and returns its hash.
func (p *project) wantCommitted() string {
	p.t.Helper()
	commits := p.memoryCommits()
	if len(commits) != 1 {
		p.t.Fatalf("memhook's commits are %q, want one", commits)
	}
	hash, subject, _ := strings.Cut(commits[0], " ")
	wantAll(p.t, subject, "memory")
	wantEqual(p.t, "the commit's files", p.Run("git", "show", "--format=", "--name-only", hash), projectIndex+"\n"+lessonFile+"\n")
	wantEqual(p.t, "the committed topic", p.Run("git", "show", hash+":"+lessonFile), lessonTopic)
	wantEqual(p.t, "git's status of the store", p.Run("git", "status", "--porcelain", "memory"), "")
	return hash
}

// wantRestorable checks that the private history has the lesson.
func (p *project) wantRestorable() {
	p.t.Helper()
	if err := os.Remove(p.Path(lessonFile)); err != nil {
		p.t.Fatal(err)
	}
	p.memhook("restore", lessonFile)
	wantEqual(p.t, "the restored topic", p.Read(lessonFile), lessonTopic)
}
