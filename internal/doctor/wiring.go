package doctor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"memhook/internal/claude"
	"memhook/internal/quote"
	"memhook/internal/wiring"
)

// minEndTimeout is the least that leaves a commit its 5 seconds.
const minEndTimeout = 10

func (e *Exam) wiring(ctx context.Context) {
	p := e.Workspace.Project
	var hooks []wiring.Hook
	var files []string
	onlyShared := true
	for _, f := range p.Settings() {
		if f.Err != nil {
			e.say(Broken, e.Workspace.Display(f.Path)+": "+f.Err.Error(), "mend the file; Claude Code runs none of its hooks")
		}
		if found := wiring.Find(f.JSON); len(found) > 0 {
			hooks, files = append(hooks, found...), append(files, e.Workspace.Display(f.Path))
			onlyShared = onlyShared && f.Scope == claude.ScopeProject
		}
	}
	if p.Setting("disableAllHooks").Bool() {
		e.say(Broken, "disableAllHooks is set, so no hook runs", "remove it from your Claude Code settings")
	}
	const subfolderFix = "start Claude Code at the top, or also run `memhook init --local` there, or `memhook init --user`"
	switch {
	case len(hooks) == 0 && p.Tree != "" && p.Tree != p.Start && wiring.InScope(claude.OpenProject(p.Env, p.Tree), claude.ScopeProject):
		e.say(Broken, "started in this subfolder, Claude Code skips the hooks in "+filepath.Join(p.Tree, ".claude", "settings.json"), subfolderFix)
		return
	case len(hooks) == 0:
		e.say(Broken, "memhook is not wired here", "memhook init")
		return
	case onlyShared && p.Tree != "":
		e.say(Fine, "wired in "+files[0]+", which Claude Code skips when started in a subfolder", "")
	default:
		e.say(Fine, "wired in "+strings.Join(files, " and "), "")
	}
	e.events(hooks)
	tried := map[string]bool{}
	for _, hook := range hooks {
		if !tried[spelling(hook)] {
			tried[spelling(hook)] = true
			e.try(ctx, hook)
		}
	}
}

// spelling is what Claude Code goes by when it runs two hooks as one.
func spelling(h wiring.Hook) string { return fmt.Sprintf("%q %#v", h.Command, h.Args) }

func (e *Exam) events(hooks []wiring.Hook) {
	var twice []string
	for _, want := range wiring.Hooks(wiring.Command) {
		have := slices.DeleteFunc(slices.Clone(hooks), func(h wiring.Hook) bool { return h.Event != want.Event || h.Limited })
		missing := slices.DeleteFunc(strings.Split(want.Matcher, "|"), func(tool string) bool {
			return slices.ContainsFunc(have, func(h wiring.Hook) bool { return tool == "" || matches(h.Matcher, tool) })
		})
		switch {
		case len(have) == 0:
			e.say(Broken, "the "+want.Event+" event is missing from the wiring", "memhook init")
		case len(missing) > 0:
			e.say(Broken, "the matcher of "+want.Event+" misses "+strings.Join(missing, " and "), "memhook init")
		case want.Event == wiring.SessionEnd && !slices.ContainsFunc(have, func(h wiring.Hook) bool { return h.Timeout >= minEndTimeout }):
			e.say(Broken, fmt.Sprintf("the SessionEnd hook has no timeout of %d s or more, so Claude Code may kill the commit", minEndTimeout), "memhook init")
		}
		if slices.ContainsFunc(have, func(h wiring.Hook) bool { return spelling(h) != spelling(have[0]) }) {
			twice = append(twice, want.Event)
		}
	}
	if len(twice) > 0 {
		e.say(Note, "wired twice, in two spellings that both run: "+strings.Join(twice, ", "),
			"it does no harm but doubles the cost; remove one with `memhook uninstall` (--user, --local), or run `memhook init` again")
	}
}

func matches(matcher, tool string) bool {
	if matcher == "" || matcher == "*" {
		return true
	}
	if !strings.ContainsAny(matcher, `.*+?^$()[]\`) {
		return slices.Contains(strings.FieldsFunc(matcher, func(r rune) bool { return r == '|' || r == ',' }), tool)
	}
	matched, _ := regexp.MatchString(matcher, tool)
	return matched
}

// try runs a wired command as Claude Code would, on a write that it must deny.
func (e *Exam) try(ctx context.Context, hook wiring.Hook) {
	event := `{"hook_event_name":"PreToolUse","tool_name":"Write","tool_input":{"file_path":"MEMORY.md","content":"` +
		strings.Repeat(`- entry\n`, claude.MaxLines+1) + `"}}`
	// The sample is judged in an empty project, so the real one goes by another name.
	argv := []string{"sh", "-c", strings.ReplaceAll(hook.Command, "CLAUDE_PROJECT_DIR", "MEMHOOK_PROJECT_DIR")}
	if hook.Args != nil {
		argv = append([]string{strings.ReplaceAll(hook.Command, "${CLAUDE_PROJECT_DIR}", e.Workspace.Project.Start)}, hook.Args...)
	}
	name := quote.Text(hook.Command, 200)
	out, err := e.runAside(ctx, event, argv...)
	var exit *exec.ExitError
	switch {
	case errors.Is(err, exec.ErrNotFound) || errors.Is(err, os.ErrNotExist) || errors.As(err, &exit) && exit.ExitCode() == 127:
		e.say(Broken, "the wired binary "+name+" is not found, so every write goes through unseen", "put memhook on PATH, or run `memhook init` to wire its absolute path")
	case err != nil:
		e.say(Broken, "the wired command "+name+" fails: "+err.Error(), "memhook init")
	case !gjson.Valid(out) || gjson.Get(out, "hookSpecificOutput.permissionDecision").Str != "deny":
		e.say(Broken, "the wired command "+name+" does not deny an oversized index; it printed "+quote.Text(out, 80), "memhook init")
	default:
		e.say(Fine, name+" denies an oversized index", "")
	}
}

// runAside runs a program with a throwaway project and config folder, so that it leaves no trace.
func (e *Exam) runAside(ctx context.Context, stdin string, argv ...string) (string, error) {
	dir, err := os.MkdirTemp("", "memhook-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	start := e.Workspace.Project.Start
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.Stdin, cmd.WaitDelay = start, strings.NewReader(stdin), time.Second
	cmd.Env = append(slices.Clone(e.Keeper.Environ), "CLAUDE_CONFIG_DIR="+dir, "CLAUDE_PROJECT_DIR="+dir, "MEMHOOK_PROJECT_DIR="+start)
	out, err := cmd.Output()
	return string(out), err
}
