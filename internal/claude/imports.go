package claude

import (
	"path"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/util"
)

// maxImports bounds the look-ups that one file can cause.
const maxImports = 4096

// Import is an @path that the client tries to load (testdata/imports.json).
type Import struct {
	// Path is as the client reads it, unresolved.
	Path string
	Line int
}

// Imports returns the live imports of a file's text, in the order in which the client follows them.
func Imports(file string) []Import {
	s := scanImports(file)
	var imports []Import
	for _, found := range s.live {
		imports = append(imports, Import{found.path, s.line(found.at)})
	}
	return imports
}

// importScan is what one file says about imports. Offsets are into text.
type importScan struct {
	text string
	live []liveImport
	// prose and html are the parts where a reader could take an @ for an import.
	prose, html []span

	above  int
	splits []int
	// breaks are the offsets of the LFs in text, listed on first use.
	breaks []int
	taken  map[int]bool
}

type liveImport struct {
	at   int
	path string
}

func scanImports(file string) *importScan {
	s := &importScan{}
	if !strings.Contains(file, "@") {
		return s
	}
	_, body, above := splitLoaded(file)
	s.text, s.splits = unifyEndings(body)
	s.above, s.taken = above, map[int]bool{}
	s.visit(parseForImports(s.text))
	return s
}

// line is the line of the file that an offset is on.
func (s *importScan) line(at int) int {
	if s.breaks == nil {
		for end := 0; end <= len(s.text); end++ {
			end = lineEnd(s.text, end)
			s.breaks = append(s.breaks, end)
		}
	}
	return s.above + lineMoves{splits: s.splits}.origin(1+sort.SearchInts(s.breaks, at))
}

func (s *importScan) visit(parent ast.Node) {
	var run span
	flush := func() {
		if strings.Contains(s.text[run.start:run.end], "@") {
			s.prose = append(s.prose, run)
			s.scan(run, true)
		}
		run = span{}
	}
	for node := range parent.Children() {
		if text, ok := node.(*ast.Text); ok {
			at := text.Value.Index()
			if at.Start != run.end {
				flush()
				run.start = at.Start
			}
			run.end = at.Stop
			continue
		}
		flush()
		switch node := node.(type) {
		case *ast.Image:
			continue
		case *ast.HTMLBlock:
			s.visitHTML(node)
		case *ast.Paragraph:
			// In a list item the client also searches the text as written, code spans and all.
			if parent.Kind() == ast.KindListItem {
				for _, line := range node.Source() {
					s.scan(span{line.Start, line.Stop}, false)
				}
			}
		}
		s.visit(node)
	}
	flush()
}

// visitHTML finds the imports that share a line with a block comment. Other HTML blocks import nothing.
func (s *importScan) visitHTML(node *ast.HTMLBlock) {
	lines := node.Value.Segments()
	block := span{lines[0].Start, lines[len(lines)-1].Stop}
	if node.HTMLBlockKind != ast.HTMLBlockKind2 {
		s.html = append(s.html, outside(s.text, block)...)
		return
	}
	if !strings.Contains(s.text[block.start:block.end], commentClose) {
		return
	}
	// The client joins what is left, so a comment does not separate words.
	var rest strings.Builder
	parts := outside(s.text, block)
	for _, part := range parts {
		rest.WriteString(s.text[part.start:part.end])
	}
	passed := 0
	eachImport(rest.String(), false, func(at int, path string) bool {
		for at-passed >= parts[0].end-parts[0].start {
			passed, parts = passed+parts[0].end-parts[0].start, parts[1:]
		}
		s.prose = append(s.prose, span{parts[0].start + at - passed, parts[0].start + at - passed + 1})
		return s.add(parts[0].start+at-passed, path)
	})
}

// outside returns the parts of a block around its comments.
func outside(text string, block span) []span {
	var parts []span
	for comment := range comments(text, block) {
		parts = append(parts, span{block.start, comment.start})
		block.start = comment.end
	}
	return append(parts, block)
}

func (s *importScan) scan(run span, parsed bool) {
	eachImport(s.text[run.start:run.end], parsed, func(at int, path string) bool { return s.add(run.start+at, path) })
}

// add records an import, and reports whether there is room for more. A list item's two
// searches may read one @ in two ways, and then both count.
func (s *importScan) add(at int, path string) bool {
	found := liveImport{at, path}
	if len(s.live) < maxImports && (!s.taken[at] || !slices.Contains(s.live, found)) {
		s.live, s.taken[at] = append(s.live, found), true
	}
	return len(s.live) < maxImports
}

// eachImport yields the imports in a run of text. An @ counts at the start and after white space.
// In parsed text, a backslash escape also starts a new run.
func eachImport(run string, parsed bool, yield func(at int, path string) bool) {
	for at, start := 0, true; at < len(run); {
		r, size := utf8.DecodeRuneInString(run[at:])
		switch {
		case r == '\\' && parsed && at+1 < len(run) && util.IsPunct(run[at+1]):
			size, start = 2, true
		case r == '@' && start:
			word := pathWord(run[at+1:])
			if path, ok := readPath(word); ok && !yield(at, path) {
				return
			}
			size, start = 1+len(word), false
		default:
			start = isSpace(r)
		}
		at += size
	}
}

// pathWord is the start of text, up to white space or a backslash. A backslash and a space stay in it.
func pathWord(text string) string {
	for end := 0; ; end += len(`\ `) {
		i := strings.IndexFunc(text[end:], func(r rune) bool { return r == '\\' || isSpace(r) })
		if i < 0 {
			return text
		}
		if end += i; !strings.HasPrefix(text[end:], `\ `) {
			return text[:end]
		}
	}
}

// readPath turns the word after an @ into the path that the client looks for.
func readPath(word string) (string, bool) {
	word, _, _ = strings.Cut(word, "#")
	word = trim(strings.ReplaceAll(word, `\ `, " "))
	name := trimPunctuation(word)
	if name != word && extension(name) == "" {
		return "", false
	}
	return name, name != "" && name != "/" && startsPath(name)
}

func startsPath(name string) bool {
	return isAlnum(rune(name[0])) || strings.ContainsAny(name[:1], "._-/") || strings.HasPrefix(name, "~/")
}

// trimPunctuation drops what ends a sentence or a clause, and closing brackets that the word did not open.
func trimPunctuation(word string) string {
	const opening, closing = "([{", ")]}"
	var unopened [len(closing)]int
	for i := range unopened {
		unopened[i] = strings.Count(word, closing[i:i+1]) - strings.Count(word, opening[i:i+1])
	}
	return strings.TrimRightFunc(word, func(r rune) bool {
		if i := strings.IndexRune(closing, r); i >= 0 {
			unopened[i]--
			return unopened[i] >= 0
		}
		return strings.ContainsRune(".,;:!?", r)
	})
}

// extension is the last extension of a path with forward slashes, in lower case and with its dot.
// A name that only starts with a dot has none.
func extension(name string) string {
	base := name[strings.LastIndexByte(name, '/')+1:]
	return strings.ToLower(path.Ext(strings.TrimPrefix(base, ".")))
}
