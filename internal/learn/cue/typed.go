package cue

import "strings"

const endBytes = 3 << 10 // read from each end of a long prompt

// typedLines returns the lines of prompt that are the person's own words.
func typedLines(prompt string) []string {
	if len(prompt) <= 2*endBytes {
		return ownLines(prompt, false)
	}
	head, tail := prompt[:endBytes], prompt[len(prompt)-endBytes:]
	if i := strings.LastIndexByte(head, '\n'); i >= 0 {
		head = head[:i]
	}
	if _, whole, ok := strings.Cut(tail, "\n"); ok {
		tail = whole
	}
	// The middle goes unread: a fence left open at the head is taken to close in the tail.
	fenced := strings.Count(head, "```")%2 == 1
	return append(ownLines(strings.ToValidUTF8(head, ""), false), ownLines(strings.ToValidUTF8(tail, ""), fenced)...)
}

func ownLines(s string, fenced bool) []string {
	var own []string
	announced, pasted := false, false
	for line := range strings.Lines(s) {
		trimmed := strings.TrimSpace(line)
		switch {
		case strings.Count(trimmed, "```")%2 == 1 || strings.HasPrefix(trimmed, "~~~") || trimmed == `"""`:
			if before, _, _ := strings.Cut(trimmed, "```"); !fenced && before != trimmed {
				own = append(own, before)
			}
			fenced, announced, pasted = !fenced, false, false
		case fenced:
		case trimmed == "":
			pasted = false
		case announced || pasted:
			announced, pasted = false, true
		case machineLine(line, trimmed):
		default:
			own = append(own, withoutPaste(trimmed))
			announced = announcesPaste(trimmed)
		}
	}
	return own
}

const (
	pasteNouns words = "error*|log|logs|output|trace*|says|said|wrote|message|comment|text|email|ticket|issue|translate|" +
		"proofread|summari*|rewrite|review*|readme|docs|paragraph|this is what|got this|get this|" +
		"エラー|ログ|出力|翻訳|訳して|文章|要約|コメント|メール|报错|错误|日志|输出|翻译|润色|总结|这段|邮件|评论"
	ownNouns  words = "remember|rule*|from now on|going forward|覚え|今後|ルール|记住|以后|规则"
	logLevels words = "error|warn|warning|fatal|panic|info|debug|trace|traceback|exception|fail|failed|hint|help|remote|npm err|npm warn"
)

// announcesPaste reports whether the paragraph after line is someone else's.
func announcesPaste(line string) bool {
	if !strings.HasSuffix(line, ":") && !strings.HasSuffix(line, "：") {
		return false
	}
	t, _ := normalise(line)
	return t.has(pasteNouns) && !t.has(ownNouns)
}

// withoutPaste drops the text that a line hands over to be translated or edited.
func withoutPaste(line string) string {
	const handOver words = "translate|proofread|summarize|summarise|rephrase|訳して|翻訳|要約して|添削|校正|翻译|翻成|润色"
	if i := strings.IndexAny(line, ":："); i >= 0 {
		if t, _ := normalise(line[:i]); t.has(handOver) {
			return line[:i]
		}
	}
	return line
}

// machineLine reports whether a line is code, a log entry or a quotation.
func machineLine(line, trimmed string) bool {
	if text(trimmed).opens(">|$ |//|/*|#!|+ |@@|<|{|}|[|E  |--- |+++ |│|⎿") && !strings.HasPrefix(trimmed, "[Image") ||
		strings.HasSuffix(trimmed, "{") || strings.HasSuffix(trimmed, ");") {
		return true
	}
	if (line[0] == '\t' || strings.HasPrefix(line, "    ")) && trimmed[0] != '-' {
		return true
	}
	first, _, _ := strings.Cut(trimmed, " ")
	if strings.Count(first, ":") >= 2 && latin(first[0]) && first[len(first)-1] <= ':' || strings.HasPrefix(first, "20") && strings.ContainsAny(first, "-/") && len(first) >= len("2006-01-02") && strings.Contains(trimmed, ":") {
		return true
	}
	if name, ok := strings.CutSuffix(first, ":"); ok && (strings.HasSuffix(name, "Error") || strings.HasSuffix(name, "Exception") || strings.HasSuffix(name, "Warning")) {
		return true
	}
	return (strings.ContainsAny(first, ":[") || first == strings.ToUpper(first) || first == "npm") && text(strings.ToLower(trimmed)).opens(logLevels)
}
