// Package hooks answers Claude Code's hook events: one JSON event in, at most one JSON reply out.
// docs/hooks.md says what happens at each.
package hooks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"memhook/internal/claude"
	"memhook/internal/disk"
	"memhook/internal/history"
	"memhook/internal/memory"
	"memhook/internal/quote"
	"memhook/internal/session"
	"memhook/internal/wiring"
)

// Host is the process around a run of memhook.
type Host struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Environ        func() []string
	Getenv         func(string) string
	Getwd          func() (string, error)
	Now            func() time.Time
	Exit           func(code int)
}

// The time that a call may take, counted from its start. Claude Code would wait in silence.
const (
	toolDeadline    = 1800 * time.Millisecond
	sessionDeadline = 25 * time.Second
)

// call is one event being answered.
type call struct {
	event
	host    Host
	explain bool
	client  *claude.Project
	opened  *memory.Workspace
	places  map[string]memory.Place
	state   session.State
	keeper  history.Keeper
	began   time.Time
	// trouble is what went wrong beside the answer, and need not fail the call.
	trouble error
}

// Run answers the event on the host's Stdin, and returns the exit code. That is never 2, which would block
// the tool call: when memhook itself fails, the call goes ahead. With explain, it gives its reasons on Stderr.
func Run(host Host, explain bool) (code int) {
	var finish sync.Mutex // whoever takes it has the last word
	watchdog := time.AfterFunc(toolDeadline, func() {
		finish.Lock()
		complain(host.Stderr, errors.New("gave up: the event did not arrive whole, or took too long to judge"))
		host.Exit(1)
	})
	defer watchdog.Stop()
	c := &call{host: host, explain: explain, began: time.Now()}
	answer, err := c.answer(watchdog)
	finish.Lock()
	out := answer.json(c.Name)
	if out != nil {
		_, _ = host.Stdout.Write(out)
	}
	complain(host.Stderr, errors.Join(err, c.trouble))
	if err != nil && out == nil { // with a failing code, Claude Code would drop the reply
		return 1
	}
	return 0
}

func complain(w io.Writer, err error) {
	if err != nil {
		fmt.Fprintln(w, "memhook: "+oneLine(err))
	}
}

func oneLine(err error) string {
	return quote.Clip(strings.ReplaceAll(err.Error(), "\n", "; "), 600)
}

func (c *call) answer(watchdog *time.Timer) (answer reply, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			answer, err = reply{}, fmt.Errorf("internal error: %v", cause)
		}
	}()
	if c.event, err = readEvent(c.host.Stdin); err != nil {
		return reply{}, err
	}
	handle := c.handler()
	if handle == nil {
		c.note("memhook has no job at " + strings.TrimSpace(quote.Clip(c.Name+" "+c.Tool, 80)))
		return reply{}, nil
	}
	if c.Tool == "" {
		watchdog.Reset(sessionDeadline)
	}
	if err := c.open(); err != nil {
		return reply{}, err
	}
	c.state.MarkRun(c.client.Root, c.Name, c.host.Now())
	answer, err = handle()
	c.tellConfigMistake(&answer)
	return answer, err
}

func (c *call) handler() func() (reply, error) {
	switch bash := c.Tool == "Bash"; {
	case c.Name == wiring.PreToolUse && (c.Tool == "Write" || c.Tool == "Edit"):
		return c.beforeFileTool
	case c.Name == wiring.PreToolUse && bash:
		return c.beforeBash
	case (c.Name == wiring.PostToolUse || c.Name == wiring.PostToolUseFailure) && bash:
		return c.afterBash
	case c.Name == wiring.Stop:
		return c.stop
	case c.Name == wiring.SessionStart:
		return c.sessionStart
	case c.Name == wiring.SessionEnd:
		return c.sessionEnd
	}
	return nil
}

// open finds the project. An event piped in by hand has neither cwd nor the client's variables.
func (c *call) open() error {
	start := c.host.Getenv("CLAUDE_PROJECT_DIR")
	if !filepath.IsAbs(c.Dir) || start != "" && !filepath.IsAbs(start) {
		wd, err := c.host.Getwd()
		if err != nil {
			return err
		}
		if start != "" {
			start = disk.Abs(wd, start)
		}
		c.Dir = disk.Abs(wd, c.Dir)
	}
	env := claude.NewEnv(c.host.Getenv)
	c.client = claude.OpenProject(env, cmp.Or(start, c.Dir))
	c.state = session.In(env.ConfigDir)
	c.keeper = history.Keeper{State: c.state, Environ: c.host.Environ()}
	return nil
}

// workspace reads the config, which most tool calls never need.
func (c *call) workspace() *memory.Workspace {
	if c.opened == nil {
		c.opened, c.places = memory.OpenIn(c.client, c.Dir), map[string]memory.Place{}
	}
	return c.opened
}

// locate is Workspace.Locate that tells source files by their names alone.
// A Bash call asks about the same path at each stage, so the answers are kept.
func (c *call) locate(path string) memory.Place {
	if !memory.MayBeMemory(path) {
		return memory.Place{Path: path}
	}
	place, known := c.places[path]
	if !known {
		place = c.workspace().Locate(path)
		c.places[path] = place
	}
	return place
}

func (c *call) conversation() session.File[session.Conversation] {
	return c.state.Conversation(c.Session)
}

func (c *call) project() session.File[session.Project] { return c.state.Project(c.client.Root) }

func (c *call) occasion(event history.Event) history.Occasion {
	return history.Occasion{Event: event, Session: c.Session, Time: c.host.Now()}
}

// within returns a context that ends when the call has taken this long.
func (c *call) within(limit time.Duration) (context.Context, context.CancelFunc) {
	return context.WithDeadline(context.Background(), c.began.Add(limit))
}

// note is for --explain.
func (c *call) note(reason string) {
	if c.explain {
		fmt.Fprintln(c.host.Stderr, "memhook: "+quote.Line(reason))
	}
}

// tellConfigMistake tells the user once in a conversation. Where that cannot be recorded, only its start does.
func (c *call) tellConfigMistake(answer *reply) {
	if c.opened == nil || c.opened.ConfigErr == nil {
		return
	}
	message := oneLine(c.workspace().ConfigErr) + "; that file is ignored until it is mended."
	c.note(message)
	if c.Name == wiring.SessionEnd {
		return
	}
	told := false
	err := c.conversation().Update(func(s *session.Conversation) {
		told, s.ConfigTold = s.ConfigTold == disk.Fingerprint(message), disk.Fingerprint(message)
	})
	if err == nil && !told || err != nil && c.Name == wiring.SessionStart {
		answer.toUser = append(answer.toUser, message)
	}
}
