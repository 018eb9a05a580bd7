package secret

import "strings"

const longestUserinfo = 512

// urlPasswords finds the password in scheme://user:password@host.
func urlPasswords(text string) []Match {
	var found []Match
	for i := range occurrences(text, "://") {
		start := i + len("://")
		authority := clip(text[start:], longestUserinfo)
		if end := strings.IndexFunc(authority, endsAuthority); end >= 0 {
			authority = authority[:end]
		}
		// People leave an @ in a password unescaped, so the host follows the last one.
		at := strings.LastIndexByte(authority, '@')
		if at < 0 || !alnum.at(text, i-1) {
			continue
		}
		user, password, _ := strings.Cut(authority[:at], ":")
		if realURLPassword(user, password, authority[at+1:]) {
			found = append(found, Match{start + len(user) + 1, start + at, "password in a URL"})
		}
	}
	return found
}

func endsAuthority(r rune) bool {
	return r <= ' ' || r > '~' || r == '/' || r == '"' || r == '\'' || r == '`' || r == '\\'
}

func realURLPassword(user, password, host string) bool {
	if len(password) < 4 || password == user || host == "" || strings.ContainsAny(user, "?#[") || standIn(password) {
		return false
	}
	// In host:8080?to=a@b and host:8080,a@b the digits are a port.
	if n := digit.span(password); n > 1 && n < len(password) && strings.IndexByte("?,;)|>", password[n]) >= 0 {
		return false
	}
	if f := formatOf(password); f != nil && len(f.prefix) > 3 && sampleToken(password) {
		return false
	}
	// A plain word guards nothing on a developer's own machine or on a made-up host.
	name := host[:dotted.span(host)]
	unreachable := !strings.Contains(name, ".") || name == "127.0.0.1" || strings.Contains(name, "example.")
	return !unreachable || !(lower|dash|under).all(password) && !digit.all(password)
}
