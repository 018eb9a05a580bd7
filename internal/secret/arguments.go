package secret

import (
	"slices"
	"strings"
)

// arguments finds the credentials of a command line by their place, whatever they look like.
func arguments(text string) []Match {
	var found []Match
	program, previous := "", ""
	for i := 0; i < len(text); {
		end := i + strings.IndexAny(text[i:], " \t\r\n")
		if end < i {
			end = len(text)
		}
		if end == i {
			i++
			continue
		}
		arg := strings.ToLower(text[i:end])
		if len(arg) != end-i {
			arg = text[i:end]
		}
		if at := credentialIn(program, previous, arg, text[i:end]); at >= 0 {
			if m := argumentValue(text, i+at); m.End > m.Start {
				found = append(found, m)
				end = max(end, m.End)
			}
		}
		if name := strings.TrimLeft(arg[strings.LastIndexByte(arg, '/')+1:], "`'\"$("); takesShortPassword(name) {
			program = name
		} else if arg == "&&" || arg == "|" || arg == ";" {
			program = ""
		}
		// The scheme stands between a header's name and its value.
		if header, scheme, _ := strings.Cut(arg, ":"); authScheme(scheme) && strings.HasSuffix(header, authorization) {
			previous = authorization + ":"
		} else if !authScheme(arg) || !strings.HasSuffix(previous, authorization+":") {
			previous = strings.Trim(strings.ReplaceAll(arg, `"`, ""), "'")
		}
		i = end
	}
	return found
}

const authorization = "authorization"

func authScheme(word string) bool {
	return slices.Contains([]string{"bearer", "basic", "token", "bot"}, strings.TrimLeft(word, `"'`))
}

func takesShortPassword(program string) bool {
	return strings.HasPrefix(program, "mysql") || strings.HasPrefix(program, "mariadb") || strings.HasPrefix(program, "mongo") ||
		slices.Contains([]string{"sshpass", "login", "redis-cli", "sqlcmd", "7z"}, program)
}

// credentialIn returns where the credential starts in an argument, or -1. All but raw are in lower case.
func credentialIn(program, previous, arg, raw string) int {
	name, _, assigns := strings.Cut(arg, "=")
	attached := strings.HasPrefix(program, "m") || program == "7z" // these read -p VALUE as a prompt and a database
	switch {
	case strings.HasSuffix(previous, authorization+":"):
		if authScheme(arg) {
			return -1
		}
		return 0
	case previous == "-u" || previous == "--user":
		if at := strings.IndexByte(arg, ':'); at >= 0 && !digit.all(arg[at+1:]) && !strings.Contains(arg, "://") {
			return at + 1
		}
	case previous == "bearer" && random(raw),
		strings.HasPrefix(previous, "--") && secretName(previous) && arg[0] != '-',
		strings.HasSuffix(previous, ":") && strings.Contains(previous, "-") && secretName(previous[:len(previous)-1]),
		previous == "-p" && program != "" && program != "redis-cli" && (!attached || strings.HasPrefix(program, "mongo")),
		previous == "-a" && program == "redis-cli":
		return 0
	case attached && len(raw) > 2 && strings.HasPrefix(raw, "-p"):
		return 2
	case assigns && secretName(name):
		return len(name) + 1
	}
	return -1
}

func secretName(name string) bool {
	return slices.ContainsFunc([]string{
		"password", "passwd", "passphrase", "-pass", "_pass", "_pwd", "token", "secret",
		"api-key", "api_key", "apikey", "access-key", "access_key", "secret-key", "secret_key",
	}, func(end string) bool { return strings.HasSuffix(name, end) })
}

// argumentValue returns the word or quoted string at start, unless it is a variable or is masked already.
func argumentValue(text string, start int) Match {
	stop := " \t\r\n\"'`"
	if start < len(text) && (text[start] == '"' || text[start] == '\'') {
		stop = text[start:start+1] + "\n"
		start++
	}
	value := text[start:]
	if n := strings.IndexAny(value, stop); n >= 0 {
		value = value[:n]
	}
	if value == "" || strings.HasPrefix(text[start:], markerOpen) || variable(value) || containsAny(clip(value, 2), "${", "$(", "<") {
		return Match{}
	}
	return Match{start, start + len(value), "credential"}
}
