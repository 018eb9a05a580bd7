package tidy

import (
	"strings"

	"memhook/internal/memory"
)

func indent(line string) int {
	space := line[:len(line)-len(strings.TrimLeft(line, " \t　"))]
	return len(space) + 3*strings.Count(space, "\t")
}

// bulletText is Line.Item with the bullets of Japanese text too, which Markdown takes for prose.
func bulletText(l memory.Line) (string, bool) {
	for _, bullet := range []string{"・", "･", "•"} {
		if text, ok := strings.CutPrefix(strings.TrimLeft(l.Text, " \t　"), bullet); ok {
			return strings.TrimSpace(text), l.Zone == memory.Prose
		}
	}
	return l.Item()
}

func isBullet(l memory.Line) bool {
	_, ok := bulletText(l)
	return ok
}

// opensEntry reports whether a line starts with a bullet, a link or the name of a document.
func opensEntry(l memory.Line) bool {
	word, _, _ := strings.Cut(strings.TrimSpace(l.Text), " ")
	return isBullet(l) || strings.HasPrefix(word, "[") || memory.NamesFile(word)
}

// isLabel reports whether a text introduces what follows it.
func isLabel(text string) bool { return hasAnySuffix(strings.TrimRight(text, " *"), ":", "：") }

func isRule(line string) bool {
	line = strings.TrimSpace(line)
	return hasAnyPrefix(line, "-", "*", "_") && strings.Trim(line, line[:1]+" ") == "" && strings.Count(line, line[:1]) >= 3
}

func isUnderline(line string) bool {
	line = strings.TrimSpace(line)
	return len(line) > 1 && (strings.Trim(line, "=") == "" || strings.Trim(line, "-") == "")
}

func isRow(l memory.Line) bool {
	_, isItem := l.Item()
	return strings.Contains(l.Text, "|") && !isItem && l.Text[0] != '#'
}

func isTable(lines []memory.Line) bool {
	return len(lines) > 1 && lines[0].Zone == memory.Prose && isRow(lines[0]) &&
		strings.Contains(lines[1].Text, "|") && strings.Trim(lines[1].Text, "|-: \t") == ""
}

// definedLabel returns the label, in lower case, of a line such as `[label]: target`.
func definedLabel(line string) string {
	rest, opens := strings.CutPrefix(strings.TrimLeft(line, " "), "[")
	label, rest, _ := strings.Cut(rest, "]")
	if !opens || !strings.HasPrefix(rest, ":") || strings.HasPrefix(label, "[") {
		return ""
	}
	return strings.ToLower(label)
}

// endsOpen reports whether what is added to a text would land in a code block or a comment.
func endsOpen(text string) bool {
	if !strings.Contains(text, "```") && !strings.Contains(text, "~~~") && !strings.Contains(text, "<!--") {
		return false
	}
	lines := memory.NewDoc(memory.Place{}, text+"\nx").Lines()
	return lines[len(lines)-1].Zone != memory.Prose
}

// lineEnd returns the line end that most of a text has.
func lineEnd(text string) string {
	if 2*strings.Count(text, "\r\n") > strings.Count(text, "\n") {
		return "\r\n"
	}
	return "\n"
}

func toLF(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// holds reports whether a text has these whole lines, whatever its line ends.
func holds(text, lines string) bool {
	return strings.Contains("\n"+toLF(text)+"\n", "\n"+lines+"\n")
}

// extend adds LF-ended lines to a file, in the line ends that it has.
func extend(raw, lines string) string {
	end := lineEnd(raw)
	if raw != "" && !strings.HasSuffix(raw, "\n") {
		raw += end
	}
	if raw == "" || strings.HasSuffix(raw, end+end) {
		lines = strings.TrimPrefix(lines, "\n")
	}
	return raw + strings.ReplaceAll(lines, "\n", end)
}

// lastHeading returns the text of a document's last heading.
func lastHeading(doc *memory.Doc) string {
	last := ""
	for _, line := range doc.Lines() {
		if text, ok := line.Heading(); ok {
			last = text
		}
	}
	return last
}
