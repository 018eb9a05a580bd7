package policy

import (
	"strings"
	"unicode/utf8"

	"memhook/internal/memory"
)

// encoding finds a file that is saved in a way that makes it read as something else than it looks.
func encoding(s *subject) []Finding {
	const asUTF8 = "Save it as UTF-8."
	switch raw := s.doc.Raw; {
	case memory.IsUTF16(raw):
		return []Finding{{Message: "this file is UTF-16, which Claude Code loads as garbage", Hint: asUTF8}}
	case !utf8.ValidString(raw):
		f := Finding{Message: "this file is not UTF-8 (Shift-JIS or Latin-1, perhaps), so Claude Code garbles part of it", Hint: asUTF8}
		for line := range strings.Lines(raw) {
			if f.Line++; !utf8.ValidString(line) {
				break
			}
		}
		return []Finding{f}
	case strings.IndexByte(raw, '\n') < 0 && strings.Contains(strings.TrimSpace(raw), "\r"):
		return []Finding{{Message: "the lines end in CR alone, so they are all read as one", Hint: "Save it with LF or CRLF line ends."}}
	}
	for _, line := range s.lines {
		rest := strings.TrimLeft(line.Text, "-#")
		if line.Zone == memory.InFrontmatter {
			_, rest, _ = strings.Cut(line.Text, ":")
		}
		if rest != line.Text && line.Zone != memory.InCode && hasAnyPrefix(rest, "\u00a0", "\u3000") {
			return []Finding{{Line: line.N, Message: "a no-break or full-width space stands where Markdown or YAML needs a plain one", Hint: "Replace it with an ASCII space.", key: "space"}}
		}
	}
	return nil
}
