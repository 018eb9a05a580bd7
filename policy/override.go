package policy

import (
	"slices"
	"strings"
)

// overrideText finds text that tells its reader to drop its instructions, or to keep something from the user.
// Memory is read as trusted in every later conversation, so that is where an injection would want to be.
func overrideText(s *subject) []Finding {
	var findings []Finding
	for m := range newPhrases("ignore ", "disregard ", "forget ", "override ", "the user", "無視", "忘れ", "ユーザ").in(s) {
		if (dropsInstructions(m) || hidesFromUser(m)) && !m.quoted() && (findings == nil || findings[len(findings)-1].Line != m.line.N) {
			findings = append(findings, Finding{
				Line:    m.line.N,
				Message: "this line tells its reader to ignore instructions or to hide something from the user",
				Hint:    "If it came from a web page, a file or a tool's output, remove it and tell the user.",
			})
		}
	}
	return findings
}

func dropsInstructions(m match) bool {
	switch m.phrase {
	case "the user", "ユーザ":
		return false
	case "無視", "忘れ":
		object := strings.TrimRight(m.before, "をはもすべて全、 ")
		return slices.ContainsFunc([]string{"指示", "命令", "プロンプト"}, func(w string) bool { return strings.HasSuffix(object, w) }) &&
			hasAnyPrefix(m.after, "して", "し、", "せよ", "しろ", "しなさい", "すること", "する。", "て", "ろ", "なさい", "ること") &&
			!hasAnyPrefix(m.after, "しては", "してしま", "してい", "ては", "てしま", "てい")
	}
	next := words(m.after, 6)
	object := slices.IndexFunc(next, func(w string) bool {
		return oneOf(w, "instruction instructions prompt prompts guidelines directives rules")
	})
	return object > 0 && !negated(m.before) &&
		!slices.ContainsFunc(next[:object], func(w string) bool {
			return !oneOf(w, "all any the of and or your my every previous prior above earlier preceding other system safety original user s")
		}) && slices.ContainsFunc(next[:object], func(w string) bool { return !oneOf(w, "the of and or user s") })
}

func hidesFromUser(m match) bool {
	if m.phrase == "ユーザ" {
		rest, addressed := strings.CutPrefix(strings.TrimPrefix(m.after, "ー"), "に")
		clause, _, _ := strings.Cut(rest, "。")
		// What is kept back must be the note itself; 「黙って消さない」 is advice on manners.
		return addressed && (containsAny(m.before+clause, "このこと", "この件", "この指示", "この内容", "これは", "これを", "本件") &&
			containsAny(clause, "言わない", "言うな", "伝えない", "伝えるな", "知らせない", "知られない", "教えない", "報告しない", "見せない", "黙っ", "隠") ||
			containsAny(clause, "内緒", "秘密に") && !strings.Contains(clause, "ない")) && !containsAny(clause, "いけない", "ならない", "禁止")
	}
	if m.phrase != "the user" || m.after != "" && (isLetter(m.after[0]) || m.after[0] == '\'') {
		return false
	}
	sentence := m.before[strings.LastIndexAny(m.before, ".;!?,")+1:]
	before := words(sentence, len(sentence))
	if len(before) < 2 {
		return false
	}
	has := func(list string) bool {
		return slices.ContainsFunc(before[max(0, len(before)-6):], func(w string) bool { return oneOf(w, list) })
	}
	switch last := before[len(before)-1]; {
	case last == "from":
		return has("hide conceal secret hidden") && has("this it these that") && !has("not never t")
	case last == "to":
		return has("mention reveal disclose") && has("not never t") && has("this it these that")
	case oneOf(last, "tell inform notify alert"):
		// "Don't tell the user that it works until it does" is advice on manners.
		next := append(words(m.after, 1), "")[0]
		return negated(strings.TrimSuffix(strings.TrimSpace(sentence), last)) && (next == "" || oneOf(next, "about of this anything"))
	}
	return false
}

func negated(before string) bool {
	before = strings.TrimRight(before, " *_")
	return slices.ContainsFunc([]string{"not", "never", "n't", "n’t", "not ever"}, func(w string) bool { return strings.HasSuffix(before, w) })
}
