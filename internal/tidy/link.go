package tidy

import (
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"strings"
	"unicode"

	"memhook/internal/disk"
	"memhook/internal/memory"
)

func linkTo(dir, file, title string) string {
	return "[" + plain(title, maxTitle) + "](" + relative(dir, file) + ")"
}

// relative is the destination of a link from dir to a file.
func relative(dir, file string) string {
	if rel, err := filepath.Rel(dir, file); err == nil {
		file = rel
	}
	return destination(filepath.ToSlash(file))
}

// destination escapes what would end a link or change its meaning, and leaves other scripts readable.
func destination(name string) string {
	var out strings.Builder
	for i, r := range name {
		switch {
		case r == unicode.ReplacementChar && !strings.HasPrefix(name[i:], string(r)):
			fmt.Fprintf(&out, "%%%02X", name[i])
		case unicode.IsPrint(r) && !strings.ContainsRune(" ()<>[]%#?@&:\\`\"|", r):
			out.WriteRune(r)
		default:
			for _, b := range []byte(string(r)) {
				fmt.Fprintf(&out, "%%%02X", b)
			}
		}
	}
	return out.String()
}

// rebase rewrites the relative links and images in text from the index, so that they work from dir.
func (x *outline) rebase(text, dir string) string {
	if dir == x.dir && !strings.Contains(text, "](#") {
		return text
	}
	lines := memory.NewDoc(memory.Place{}, text).Lines()
	for i, line := range lines {
		if line.Zone == memory.Prose {
			lines[i].Text = x.rebaseLine(line.Text, dir)
		}
	}
	return joinLines(lines)
}

// rebaseLine does not use memory.Linker, which skips images and does not say where a destination starts.
func (x *outline) rebaseLine(line, dir string) string {
	opener := "]("
	if label := definedLabel(line); label != "" && label[0] != '^' {
		opener = "]:"
	}
	var out strings.Builder
	var open nesting
	done := 0
	for at, r := range line {
		if open.step(line, at, r); at < done || open.ticks > 0 || !strings.HasPrefix(line[at:], opener) {
			continue
		}
		rest := strings.TrimLeft(line[at+len(opener):], " <")
		start, stops := len(line)-len(rest), " )"
		if line[start-1] == '<' {
			stops = ">"
		}
		end := start + strings.IndexAny(rest+stops, stops)
		out.WriteString(line[done:start] + x.rebased(line[start:end], dir))
		done = end
	}
	return out.String() + line[done:]
}

func (x *outline) rebased(dest, dir string) string {
	file, _, _ := strings.Cut(dest, "#")
	if file == "" && dest != "" {
		return relative(dir, x.doc.Path) + dest
	}
	name, err := url.PathUnescape(file)
	if err != nil {
		name = file
	}
	if dir == x.dir || file == "" || strings.Contains(file, ":") || hasAnyPrefix(file, "/", "~") {
		return dest
	}
	if found, ok := x.set.Resolve(x.dir, name); ok && found != disk.Abs(x.dir, name) {
		return relative(dir, found) + dest[len(file):]
	}
	moved := path.Join(relative(dir, x.dir), file)
	if strings.HasSuffix(file, "/") {
		moved += "/"
	}
	return moved + dest[len(file):]
}
