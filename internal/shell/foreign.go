package shell

import (
	"slices"
	"strings"
)

// otherProgram follows a program whose output is not modelled.
func (s *state) otherProgram(name string, args []field) status {
	switch name {
	case "grep", "egrep", "fgrep", "rg", "ag", "diff", "cmp", "which", "type", "command", "hash", "pgrep":
		return s.unknownOutput(unsure)
	case "ls", "wc", "stat", "file", "du", "df", "cut", "tr", "nl", "tac", "rev", "fold", "fmt", "paste", "join",
		"comm", "column", "od", "hexdump", "strings", "less", "more", "bat", "jq", "basename", "dirname",
		"realpath", "readlink", "date", "sleep", "wait", "yes", "expr", "whoami", "id", "uname", "hostname",
		"printenv", "ps", "nproc", "md5sum", "sha1sum", "sha256sum", "shasum", "cksum", "exec", "shift":
		return s.unknownOutput(assumed)
	case "sort", "tree", "base64", "iconv":
		if o := parseOptions(args, "o"); o.has("o") {
			s.mayChange(o.value, false)
		}
		return s.unknownOutput(assumed)
	case "uniq", "xxd":
		o := parseOptions(args, "fswlc")
		if o.has("c") && name == "uniq" {
			o = parseOptions(args, "fsw")
		}
		s.mayChangeAll(o.operands[min(1, len(o.operands)):], false)
		return s.unknownOutput(assumed)
	case "sed", "gsed":
		return s.sed(args)
	case "awk", "gawk", "mawk":
		if !slices.ContainsFunc(args, awkMayWrite) {
			return s.unknownOutput(assumed)
		}
	case "find":
		return s.findFiles(args)
	case "git":
		return s.git(args)
	case "gh":
		if len(args) > 1 && (args[0].is("pr") || args[0].is("issue")) {
			return s.github(args[1])
		}
	case "rsync":
		if operands := parseOptions(args, "e").operands; len(operands) > 0 {
			if !hasAny(args, "--remove-source-files") {
				operands = operands[len(operands)-1:]
			}
			s.mayChangeAll(operands, true)
			return s.foreignProgram(name, nil)
		}
	}
	return s.foreignProgram(name, args)
}

// foreignProgram follows a program that may change whatever it is told of.
func (s *state) foreignProgram(name string, args []field) status {
	s.mentionWritten(args)
	interpreter := isInterpreter(name)
	if interpreter && s.in != nil {
		s.mention(s.content(s.in.file).known)
	}
	s.changes, s.foreign = true, true
	inline := false
	for _, arg := range args {
		code := interpreter && (inline || strings.ContainsAny(arg.known, "\n(>"))
		inline = isOption(arg) && len(arg.known) <= len("--eval") && strings.ContainsAny(arg.known[len(arg.known)-1:], "ce")
		if code {
			s.mention(arg.known)
			continue
		}
		if key, value, found := strings.Cut(arg.prefix(), "="); found && !strings.Contains(key, "/") {
			s.mayChange(text{known: arg.known[len(key)+1:], gaps: arg.gaps, head: len(value)}, false)
		}
		if !isOption(arg) && !isDevice(arg.text) && !strings.Contains(arg.prefix(), "://") {
			s.mayChange(arg.text, false)
		}
	}
	return s.unknownOutput(assumed)
}

// isInterpreter reports whether a program takes, in an argument or on standard input, text that names files.
func isInterpreter(name string) bool {
	switch strings.TrimRight(name, "0123456789.") {
	case "python", "py", "pypy", "uv", "node", "deno", "bun", "tsx", "perl", "ruby", "php", "lua", "Rscript",
		"awk", "gawk", "mawk", "ed", "ex", "vi", "vim", "nvim", "patch", "pwsh", "powershell":
		return true
	}
	return false
}

func hasAny(args []field, words ...string) bool {
	return slices.ContainsFunc(args, func(arg field) bool { return !arg.gaps && slices.Contains(words, arg.known) })
}

// sed changes its files with -i, and any file that a w command names.
func (s *state) sed(args []field) status {
	o := parseOptions(args, "ef")
	files := o.operands
	if !o.has("ef") && len(files) > 0 {
		files = files[1:]
	}
	if o.has("iI") || strings.Contains(o.letters, "?") && slices.ContainsFunc(args, field.hasGaps) && !o.has("n") {
		s.mayChangeAll(files, false)
	}
	if slices.ContainsFunc(args, func(arg field) bool { return strings.HasPrefix(arg.known, "-i") }) {
		s.mayChangeAll(o.operands[max(len(o.operands)-1, 0):], false) // the suffix may have looked like options
	}
	for _, arg := range args {
		for line := range strings.Lines(arg.known[:min(len(arg.known), maxScript)]) {
			s.spend(itemCost + len(line))
			if before, name, found := strings.Cut(line, "w "); found && mayEndAddress(before) {
				s.mayChange(exact(strings.TrimSpace(name)), false)
			}
		}
	}
	return s.unknownOutput(assumed)
}

// mayEndAddress tells sed's w command or flag from the last letter of a word.
func mayEndAddress(before string) bool {
	before = strings.TrimRight(before, "gpI")
	return before == "" || !isLetter(before[len(before)-1])
}

// awkMayWrite looks for a redirected print, a command, -i, or a program that cannot be seen.
func awkMayWrite(arg field) bool {
	program := arg.known[:min(len(arg.known), maxScript)]
	_, printed, _ := strings.Cut(program, "print")
	return strings.ContainsAny(printed, ">|") || strings.Contains(program, "system") || strings.Contains(program, "getline") ||
		strings.HasPrefix(program, "-i") || strings.HasPrefix(program, "-f") || len(program) < len(arg.known)
}

func (s *state) findFiles(args []field) status {
	for len(args) > 0 && hasAny(args[:1], "-L", "-H", "-P") {
		args = args[1:]
	}
	roots := args
	if i := slices.IndexFunc(args, func(arg field) bool { return isOption(arg) || arg.is("(") || arg.is("!") }); i >= 0 {
		roots = args[:i]
	}
	if len(roots) == 0 {
		roots = []field{{text: exact(".")}}
	}
	changes := hasAny(args, "-delete")
	for i := 1; i < len(args); i++ {
		switch args[i-1].known {
		case "-fprint", "-fprint0", "-fprintf", "-fls":
			s.mayChange(args[i].text, false)
		case "-exec", "-execdir", "-ok", "-okdir":
			changes = s.mayWrite(args[i:]) || changes
		}
	}
	if changes {
		s.mayChangeAll(roots, true)
	}
	return s.unknownOutput(assumed)
}

// mayWrite follows the command of a find -exec, and reports whether it may change a file.
func (s *state) mayWrite(argv []field) bool {
	s.spend(maxWork / maxDepth / 2) // bounds the recursion
	if end := slices.IndexFunc(argv, func(arg field) bool { return arg.is(";") || arg.is("+") }); end > 0 {
		argv = argv[:end]
	}
	before := s.changes
	s.changes = false
	s.maybe(func(sub *state) { sub.program(argv) })
	changes := s.changes
	s.changes = changes || before
	return changes
}
