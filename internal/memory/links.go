package memory

import (
	"iter"
	"net/url"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
)

// maxParsed is how much of a line goldmark gets at once. Its time grows faster than its input.
const maxParsed = 4 << 10

// Link is a Markdown link to a local file or folder.
type Link struct {
	// Target is the path, decoded and without its fragment.
	Target string
	// Start and End are its offsets in the line, from [ to ).
	Start, End int
}

// Linker finds links. It parses line by line, so that no HTML or table around a link hides it.
// The zero Linker is ready for use.
type Linker struct{ parser parser.Parser }

// Links returns the local links of one line.
func (k *Linker) Links(line string) []Link {
	var links []Link
	for start := len(line) - len(strings.TrimLeft(line, " \t")); start < len(line); {
		part := line[start:min(len(line), start+maxParsed)]
		if end := strings.LastIndexByte(part, ')'); len(part) == maxParsed && end > 0 {
			part = part[:end+1]
		}
		if strings.Contains(part, "](") || strings.Contains(part, "]:") {
			links = k.parse(links, part, start)
		}
		start += len(part)
	}
	return links
}

func (k *Linker) parse(links []Link, text string, offset int) []Link {
	if k.parser == nil {
		k.parser = parser.New()
	}
	source := []byte(text)
	if source[0] == '<' || source[0] == '~' {
		source[0] = 'x' // else the line is one block of HTML or code
	}
	_ = ast.Walk(k.parser.Parse(source), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		var destination string
		end := len(text)
		switch n := n.(type) {
		case *ast.Link:
			destination = n.Destination.Value(source)
			stop := max(n.Destination.Index().Stop, n.Pos())
			end = stop + strings.IndexByte(text[stop:], ')') + 1
		case *ast.LinkReferenceDefinition:
			destination = n.Destination.Value(source)
		}
		if target, ok := localTarget(destination); ok && entering {
			links = append(links, Link{target, offset + max(n.Pos(), 0), offset + end})
		}
		return ast.WalkContinue, nil
	})
	return links
}

func localTarget(destination string) (string, bool) {
	target, _, _ := strings.Cut(destination, "#")
	if scheme := strings.IndexByte(target, ':'); target == "" || strings.HasPrefix(target, "//") || scheme > 1 && !strings.Contains(target[:scheme], "/") {
		return "", false
	}
	if decoded, err := url.PathUnescape(target); err == nil {
		target = decoded
	}
	return strings.ReplaceAll(target, `\`, "/"), true
}

// Wikilinks yields the name in each [[name]], [[name#part]] or [[name|label]] of a text.
func Wikilinks(text string) iter.Seq[string] {
	const maxName = 300
	return func(yield func(string) bool) {
		for {
			_, rest, found := strings.Cut(text, "[[")
			if !found {
				return
			}
			text = strings.TrimLeft(rest, "[")
			name, _, closed := strings.Cut(text[:min(len(text), maxName)], "]]")
			if end := strings.IndexAny(name, `#|\`); end >= 0 {
				name = name[:end]
			}
			if closed && name != "" && !yield(strings.TrimSpace(name)) {
				return
			}
		}
	}
}

// MarkdownNames yields the offset just past each ".md" that can end a file's name.
func MarkdownNames(text string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; ; {
			dot := strings.IndexByte(text[at:], '.')
			if dot < 0 || at+dot+3 > len(text) {
				return
			}
			at += dot + 1
			end := at + 2
			if text[at]|0x20 == 'm' && text[at+1]|0x20 == 'd' && (end == len(text) || !isAlnum(text[end])) && !yield(end) {
				return
			}
		}
	}
}

// NamesFile reports whether a line may lead to another file, by a link or by its name.
func NamesFile(line string) bool {
	for range MarkdownNames(line) {
		return true
	}
	return strings.Contains(line, "[[") || strings.Contains(line, "/)")
}

func isAlnum(b byte) bool { return b|0x20 >= 'a' && b|0x20 <= 'z' || isDigit(b) }
