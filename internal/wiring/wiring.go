// Package wiring states how Claude Code calls memhook, and puts that into a settings file or takes it out
// without changing any other byte.
package wiring

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"memhook/internal/claude"
	"memhook/internal/memory"
)

// Command is how the wiring names memhook where PATH finds it.
const Command = "memhook"

// The events that memhook answers.
const (
	PreToolUse         = "PreToolUse"
	PostToolUse        = "PostToolUse"
	PostToolUseFailure = "PostToolUseFailure"
	Stop               = "Stop"
	SessionStart       = "SessionStart"
	SessionEnd         = "SessionEnd"
)

// Hook is one call of memhook.
type Hook struct {
	Event, Matcher string
	Command        string
	// Args is nil for a Command that a shell runs.
	Args []string
	// Timeout is in seconds, or 0.
	Timeout int
	// Limited is set when its type, an `if` or `async` keeps the hook from doing its whole job.
	Limited bool
}

// Hooks is the wiring for a command.
func Hooks(command string) []Hook {
	hook := func(event, matcher string, timeout int) Hook {
		return Hook{Event: event, Matcher: matcher, Command: command, Args: []string{"hook"}, Timeout: timeout}
	}
	return []Hook{
		hook(PreToolUse, "Write|Edit|Bash", 10),
		hook(PostToolUse, "Bash", 10),
		hook(PostToolUseFailure, "Bash", 10),
		hook(Stop, "", 30),
		hook(SessionStart, "", 30),
		// Without a timeout Claude Code gives SessionEnd 1.5 s, which a signed commit may not fit in.
		hook(SessionEnd, "", 30),
	}
}

func (h Hook) json() string {
	matcher := ""
	if h.Matcher != "" {
		matcher = `"matcher":"` + h.Matcher + `",`
	}
	return fmt.Sprintf(`{%s"hooks":[{"type":"command","command":%s,"args":["hook"],"timeout":%d}]}`, matcher, gjson.AppendJSONString(nil, h.Command), h.Timeout)
}

// serves reports whether h does all that want would. A longer timeout is the user's to choose.
func (h Hook) serves(want Hook) bool {
	return h.Event == want.Event && h.Matcher == want.Matcher && h.Command == want.Command &&
		slices.Equal(h.Args, want.Args) && h.Timeout >= want.Timeout && !h.Limited
}

// wired is a Hook in a settings file: the handler'th of the group'th entry of its event.
type wired struct {
	Hook
	group, handler int
}

// Find returns memhook's hooks in a valid settings text, however they are spelled.
func Find(settings string) []Hook {
	var hooks []Hook
	for _, w := range find(settings) {
		hooks = append(hooks, w.Hook)
	}
	return hooks
}

func find(settings string) []wired {
	var found []wired
	events := claude.Member(settings, "hooks")
	events.ForEach(func(event, groups gjson.Result) bool {
		if !groups.IsArray() || claude.Member(events.Raw, event.Str).Raw != groups.Raw {
			return true
		}
		for i, group := range groups.Array() {
			handlers := claude.Member(group.Raw, "hooks")
			for j, handler := range handlers.Array() {
				if h := readHook(event.Str, group, handler); handlers.IsArray() && h.isOurs() {
					found = append(found, wired{h, i, j})
				}
			}
		}
		return true
	})
	return found
}

func readHook(event string, group, handler gjson.Result) Hook {
	h := Hook{
		Event: event, Matcher: group.Get("matcher").Str, Command: handler.Get("command").Str,
		Timeout: int(handler.Get("timeout").Int()), Limited: handler.Get("type").Str != "command" || handler.Get("if").Exists() || handler.Get("async").Bool(),
	}
	if args := handler.Get("args"); args.IsArray() {
		h.Args = []string{}
		for _, arg := range args.Array() {
			h.Args = append(h.Args, arg.Str)
		}
	}
	return h
}

// Recognises reports whether Find would know the wiring for a command.
func Recognises(command string) bool { return Hooks(command)[0].isOurs() }

// isOurs accepts memhook alone as the hook, at any path; a script or pipeline that merely uses it is the user's.
func (h Hook) isOurs() bool {
	program := strings.TrimSpace(h.Command)
	if h.Args == nil {
		program = strings.TrimSuffix(strings.TrimSuffix(program, " --explain"), " hook")
		if strings.ContainsAny(program, ";&|<>\n") || strings.Contains(program, " ") && !strings.ContainsAny(program[:1], `"'`) {
			return false
		}
	}
	name := strings.TrimSuffix(strings.ToLower(path.Base(strings.ReplaceAll(strings.Trim(program, `"'`), `\`, "/"))), ".exe")
	if len(h.Args) > 0 {
		return h.Args[0] == "hook" && strings.HasPrefix(name, Command)
	}
	return name == Command
}

// InScope reports whether memhook is wired in a settings file of one of the scopes.
func InScope(p *claude.Project, scopes ...claude.Scope) bool {
	return slices.ContainsFunc(p.Settings(), func(f claude.SettingsFile) bool {
		return slices.Contains(scopes, f.Scope) && strings.Contains(f.JSON, Command) && len(find(f.JSON)) > 0
	})
}

// Consents reports whether the user wants memory committed in this project.
// Wiring for all projects does not say so of each clone.
func Consents(w *memory.Workspace) bool {
	p := w.Project
	return w.Config.Commit.ByUser || w.ProjectConfig != "" ||
		!InScope(p, claude.ScopeUser, claude.ScopeManaged) || InScope(p, claude.ScopeProject, claude.ScopeLocal) ||
		p.Start != p.Tree && p.Tree == w.Base && InScope(claude.OpenProject(p.Env, p.Tree), claude.ScopeProject)
}
