package claude

import "strings"

// restoreEndings gives an edited text its line endings. file is the text before the edit,
// and text the same with LF for CRLF.
func restoreEndings(file, text, edited string) string {
	if crlf := len(file) - len(text); 2*crlf > newlines(text) {
		return strings.ReplaceAll(strings.ReplaceAll(edited, "\r\n", "\n"), "\n", "\r\n")
	}
	return edited
}
