package claude

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// endingSample is how much of a file the client looks at to tell whether it is a CRLF file.
const endingSample = 4096

// restoreEndings gives an edited text its line endings. file is the text before the edit, and
// text the same with LF for CRLF. Lines that the edit left alone keep theirs. New lines get CRLF
// in a CRLF file, unless they replace or follow a line that ends in LF alone.
func restoreEndings(file, text, edited string) string {
	if len(file) == len(text) {
		return edited
	}
	if len(file)-len(text) == newlines(text) {
		return toCRLF(edited)
	}
	sample := firstChars(file, endingSample)
	crlfFile := 2*strings.Count(sample, "\r\n") > newlines(sample)
	lines, editedLines := slices.Collect(strings.Lines(file)), slices.Collect(strings.Lines(edited))
	var out strings.Builder
	keep := func(from, to int) {
		for _, line := range lines[from:to] {
			out.WriteString(line)
		}
	}
	at := 0
	for _, change := range lcs.DiffLines(slices.Collect(strings.Lines(text)), editedLines) {
		keep(at, change.Start)
		at = change.End
		models := lines[change.Start:change.End]
		if len(models) == 0 {
			models = lines[max(change.Start-1, 0):][:1]
		}
		added := strings.Join(editedLines[change.ReplStart:change.ReplEnd], "")
		if crlfFile && !slices.ContainsFunc(models, endsInBareLF) {
			added = toCRLF(added)
		}
		out.WriteString(added)
	}
	keep(at, len(lines))
	return out.String()
}

func endsInBareLF(line string) bool {
	return strings.HasSuffix(line, "\n") && !strings.HasSuffix(line, "\r\n")
}

func toCRLF(text string) string {
	return strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n").Replace(text)
}
