package claude

import (
	"iter"
	"sort"
	"strings"
)

const (
	commentOpen  = "<!--"
	commentClose = "-->"
)

// span is a range of bytes.
type span struct{ start, end int }

// lineMoves records how stripping comments renumbered the lines of a text.
type lineMoves struct {
	drops []lineDrop
	// splits are the lines that a lone CR began, numbered before any were dropped.
	splits []int
}

// lineDrop says that total lines in all are gone above line.
type lineDrop struct{ line, total int }

func (m lineMoves) origin(line int) int {
	if i := sort.Search(len(m.drops), func(i int) bool { return m.drops[i].line > line }); i > 0 {
		line += m.drops[i-1].total
	}
	return line - sort.SearchInts(m.splits, line+1)
}

// stripComments removes the comments that start a top-level Markdown block.
// If there is one, every line ending becomes LF as well.
func stripComments(body string) (string, lineMoves) {
	if lastLineComment(body) < 0 {
		return body, lineMoves{}
	}
	text, splits := unifyEndings(body)
	blocks := commentBlocks(text)
	if len(blocks) == 0 {
		return body, lineMoves{}
	}
	moves := lineMoves{splits: splits}
	var out strings.Builder
	out.Grow(len(text))
	at, line, total := 0, 1, 0
	for _, block := range blocks {
		for _, cut := range cutsIn(text, block) {
			out.WriteString(text[at:cut.start])
			line += newlines(text[at:cut.start])
			total += newlines(text[cut.start:cut.end])
			moves.drops = append(moves.drops, lineDrop{line, total})
			at = cut.end
		}
	}
	out.WriteString(text[at:])
	return out.String(), moves
}

// cutsIn returns what goes from a comment block: its comments, or all of it if it holds nothing else.
func cutsIn(text string, block span) []span {
	var cuts []span
	at, blank := block.start, true
	for comment := range comments(text, block) {
		blank = blank && trim(text[at:comment.start]) == ""
		cuts, at = append(cuts, comment), comment.end
	}
	if blank && trim(text[at:block.end]) == "" {
		return []span{block}
	}
	return cuts
}

// comments yields the closed comments within a part of text.
func comments(text string, within span) iter.Seq[span] {
	return func(yield func(span) bool) {
		for rest := text[within.start:within.end]; ; {
			_, inside, opened := strings.Cut(rest, commentOpen)
			_, after, closed := strings.Cut(inside, commentClose)
			if !opened || !closed || !yield(span{within.end - len(inside) - len(commentOpen), within.end - len(after)}) {
				return
			}
			rest = after
		}
	}
}

// lastLineComment is the offset of the last comment that stands where a block could start, or -1.
func lastLineComment(text string) int {
	last := -1
	for at := 0; ; at += len(commentOpen) {
		i := strings.Index(text[at:], commentOpen)
		if i < 0 {
			return last
		}
		at += i
		before := strings.TrimRight(text[:at], " ")
		if at-len(before) <= maxIndent && (before == "" || strings.ContainsAny(before[len(before)-1:], "\r\n")) {
			last = at
		}
	}
}

// unifyEndings turns CRLF and lone CR into LF, and lists the lines that a lone CR began.
func unifyEndings(text string) (unified string, splits []int) {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	splits = make([]int, 0, strings.Count(text, "\r"))
	line := 1
	for rest := text; ; {
		before, after, found := strings.Cut(rest, "\r")
		if !found {
			return strings.ReplaceAll(text, "\r", "\n"), splits
		}
		line += newlines(before) + 1
		splits, rest = append(splits, line), after
	}
}
