package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// call follows a simple command.
func (s *state) call(assigns []*syntax.Assign, args []field) status {
	for _, arg := range args {
		s.spend(min(len(arg.known), maxPath) * scanCost)
	}
	child := s
	if len(assigns) > 0 {
		child = s.fork()
		child.assignAll(assigns, child.export)
	}
	if body := s.funcs[args[0].known]; body != nil {
		s.mayChangeAll(args[1:], false) // its parameters are not followed
		s.maybe(func(inside *state) { inside.stmt(body) })
		return unsure
	}
	for len(args) > 1 && (args[0].is("command") || args[0].is("builtin") || args[0].is("exec")) && !isOption(args[1]) {
		args = args[1:]
	}
	if !args[0].gaps {
		if st, ok := s.builtin(args[0].known, args[1:]); ok {
			return st
		}
	}
	return child.program(args)
}

func isOption(arg field) bool { return strings.HasPrefix(arg.prefix(), "-") }

// program follows a command that cannot change the shell which runs it.
func (s *state) program(argv []field) status {
	s.spend(stepCost + len(argv)*scanCost)
	name, args := programName(argv[0].text), argv[1:]
	switch name {
	case ":", "true", "false":
		return statusOf(name != "false")
	case "echo":
		return s.echo(args)
	case "printf":
		return s.printf(args)
	case "seq":
		return s.seq(args)
	case "cat":
		return s.cat(args)
	case "tee":
		return s.tee(args)
	case "head", "tail":
		return s.lines(name, args)
	case "cp", "mv":
		return s.transfer(name == "mv", args)
	case "rm", "unlink":
		return s.remove(args)
	case "mkdir":
		return s.mkdir(args)
	case "touch":
		return s.touchFiles(args)
	case "mktemp":
		return s.mktemp(args)
	case "test":
		return s.test(args)
	case "[":
		if n := len(args) - 1; n >= 0 && args[n].is("]") {
			return s.test(args[:n])
		}
		return s.complain(unsure)
	case "pwd":
		if len(args) > 0 {
			return s.unknownOutput(assumed)
		}
		s.print(s.value("PWD"))
		s.print(exact("\n"))
		return succeeded
	case "bash", "sh", "dash", "zsh":
		return s.shell(name, args)
	case "env", "nohup", "nice", "sudo", "timeout", "time", "xargs":
		return s.wrapper(name, args)
	case "":
		s.mentionWritten(argv[:1])
	}
	return s.otherProgram(name, args)
}

// programName returns the name of a standard program, or "" for a path to some other.
func programName(word text) string {
	dir, name := path.Split(word.known)
	name = strings.TrimSuffix(name, ".exe")
	standard := []string{"", "/bin/", "/usr/bin/", "/usr/local/bin/", "/opt/homebrew/bin/"}
	if word.gaps || !slices.Contains(standard, dir) && !isInterpreter(name) {
		return ""
	}
	return name
}

// wrapper follows a program whose arguments are another command.
func (s *state) wrapper(name string, args []field) status {
	s.spend(maxWork / maxDepth / 2) // bounds the recursion
	sub := s.fork()
	for len(args) > 0 {
		arg := args[0]
		n := nameLen(arg.prefix())
		if n > 0 && strings.HasPrefix(arg.prefix()[n:], "=") {
			sub.export(arg.known[:n], text{known: arg.known[n+1:], gaps: arg.gaps, head: max(arg.head-n-1, 0)})
		} else if isOption(arg) || arg.is("{}") {
			sub.doubt++
		} else if n == 0 || isLetter(arg.known[0]) { // else a duration or a count
			break
		}
		args = args[1:]
	}
	if len(args) == 0 {
		return s.unknownOutput(assumed)
	}
	if name == "xargs" {
		sub.doubt++
		names := splitter{state: sub, done: slices.Clip(args)}
		names.split(s.content(s.drain()))
		names.end()
		args = names.done
	}
	if st := sub.program(args); sub.doubt == s.doubt {
		return st
	}
	return s.unknownOutput(assumed)
}

// shell follows a script that is given to another shell, with -c or on standard input.
func (s *state) shell(name string, args []field) status {
	child := s.fork()
	child.funcs, child.posix = nil, name != "bash"
	child.errexit, child.pipefail, child.tested = false, false, false
	for name, v := range child.vars {
		if !v.exported {
			child.assign(name, unknown())
		}
	}
	inline := false
	for ; len(args) > 0 && (isOption(args[0]) || args[0].is("pipefail")); args = args[1:] {
		option := args[0]
		if option.is("--login") || option.is("--norc") || option.is("--noprofile") {
			continue
		}
		if isOption(option) && !strings.HasPrefix(option.known, "--") && !option.gaps {
			inline = inline || strings.Contains(option.known, "c")
			option.known = strings.NewReplacer("c", "", "l", "", "s", "").Replace(option.known)
		}
		child.setOptions([]field{option})
	}
	var source text
	switch {
	case inline && len(args) > 0:
		source = args[0].text
		s.mayChangeAll(args[min(2, len(args)):], false) // its parameters are not followed
	case len(args) > 0:
		return s.foreignProgram(name, args)
	default:
		source, child.in = s.content(s.drain()), nil
	}
	if st := child.evaluate(source); !child.mayHaveLeft {
		return st
	}
	return unsure
}

// evaluate follows a script that the line has put together.
func (s *state) evaluate(source text) status {
	if !source.gaps && s.script(source.known) == nil {
		return s.substituted
	}
	s.mention(source.known)
	return s.foreignProgram("", nil)
}
