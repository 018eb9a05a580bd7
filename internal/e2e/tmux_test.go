//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/tidwall/gjson"
)

// terminal is Claude Code's terminal UI, in a tmux server of its own.
type terminal struct {
	*client
	socket string
	pid    int
}

// openTerminal starts Claude Code, and waits until it takes input.
func (c *client) openTerminal() *terminal {
	c.t.Helper()
	c.acceptFirstRunDialogs()
	term := &terminal{client: c, socket: filepath.Join(shortTempDir(c.t), "tmux")}
	// The pane stays after an exit, so that the exit can be seen, and the last screen read.
	pid := term.tmux("set-option", "-g", "remain-on-exit", "on", ";",
		"new-session", "-d", "-x", "120", "-y", "100", "-P", "-F", "#{pane_pid}", filepath.Join(c.bin, "claude"), "--permission-mode", "acceptEdits")
	c.t.Cleanup(term.close)
	term.pid = must(strconv.Atoi(strings.TrimSpace(pid)))
	term.waitToShow("accept edits on")
	return term
}

func (term *terminal) tmux(args ...string) string {
	term.t.Helper()
	return term.Run("tmux", slices.Concat([]string{"-u", "-f", os.DevNull, "-S", term.socket}, args)...)
}

// close gives the client no chance to run hooks, which would write into HOME while that is being removed.
func (term *terminal) close() {
	defer term.tmux("kill-server")
	if term.t.Failed() {
		term.t.Log("the screen:\n" + term.screen())
	}
	if !term.exited() {
		term.signal(syscall.SIGKILL)
	}
}

func (term *terminal) screen() string {
	return strings.TrimSpace(term.tmux("capture-pane", "-p", "-J"))
}

func (term *terminal) waitToShow(text string) {
	term.t.Helper()
	waitFor(term.t, "the screen to show "+strconv.Quote(text), func() bool { return strings.Contains(term.screen(), text) })
}

// submit types a line. Enter waits for the echo, or the client would take it for part of a paste.
func (term *terminal) submit(line string) {
	term.t.Helper()
	term.tmux("send-keys", "-l", line)
	term.waitToShow(line)
	term.tmux("send-keys", "Enter")
}

func (term *terminal) beginTurn(prompt string, script ...move) {
	term.t.Helper()
	term.model.play(prompt, script...)
	term.submit(prompt)
}

// turn submits a prompt and waits for the end of the turn, Stop hooks and all that they set off included.
func (term *terminal) turn(prompt string, script ...move) exchange {
	term.t.Helper()
	ended := func() int { return len(term.rows("turn_duration")) }
	before := ended()
	term.beginTurn(prompt, script...)
	waitFor(term.t, "the turn to end", func() bool { return ended() > before })
	return term.model.heard()
}

// rows returns the system rows of one kind from all of the client's transcripts.
func (term *terminal) rows(subtype string) []gjson.Result {
	return gjson.Get(term.transcripts(), `..#(subtype=="`+subtype+`")#`).Array()
}

func (term *terminal) exited() bool {
	return strings.TrimSpace(term.tmux("display-message", "-p", "#{pane_dead}")) == "1"
}

func (term *terminal) exit() {
	term.t.Helper()
	term.submit("/exit")
	waitFor(term.t, "the client to exit", term.exited)
}

// signal ends the client with a signal.
func (term *terminal) signal(sig syscall.Signal) {
	term.t.Helper()
	process, err := os.FindProcess(term.pid)
	if err == nil {
		err = process.Signal(sig)
	}
	if err != nil {
		term.t.Fatal(err)
	}
	waitFor(term.t, "the client to end on "+sig.String(), term.exited)
}
