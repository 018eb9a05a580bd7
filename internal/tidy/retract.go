package tidy

import (
	"strings"
	"unicode"
)

// The lists here err towards a match: the cost of one is only that an entry is moved instead of shortened.

// corrects reports whether a text seems to take back, replace or restrict what was said before it.
func corrects(text string) bool {
	return mentions(text, "corrected|correction|update|updated|edit|changed|moved|renamed|replaced|superseded|reverted|revoked|"+
		"cancelled|canceled|dropped|removed|deprecated|obsolete|outdated|retired|wrong|false|mistake|actually|now|no longer|anymore|any more|"+
		"instead|but|however|except|unless|only if|only when|forbidden|prohibited|banned|not allowed|not true|not the case|"+
		"never do|not do|don't do|avoid this|avoid that|avoid it",
		"訂正|追記：|追記:|更新：|更新:|に変更|変更され|変更した|に変わ|撤回|廃止|中止|誤り|間違|現在は|今は|実際は|実は|正しくは|ただし|但し|しかし|例外|除く|代わりに|ではなく|禁止|厳禁|いけない|ならない|ダメ|だめ|→") ||
		negates(bareAnswer(text))
}

// bareAnswer returns the first words of a text if they stand alone, as in "No, it is 5433" or "Do not."
func bareAnswer(text string) string {
	const most = 12 // columns
	text = strings.TrimLeft(text, " .;!。；！")
	if answer := text[:strings.IndexAny(text+".", ".,;:!。、")]; width(answer) <= most {
		return answer
	}
	return ""
}

func negates(text string) bool {
	return mentions(text, "no|not|never|don't|doesn't|isn't|mustn't|can't|cannot|won't|avoid", "ない|ません|不可|不要|NG|避け")
}

// mentions looks for whole English words and for Japanese ones, each list with | between its items.
func mentions(text, english, japanese string) bool {
	words := strings.FieldsFunc(strings.ToLower(strings.ReplaceAll(text, "’", "'")), func(r rune) bool { return r != '\'' && !unicode.IsLetter(r) })
	spaced := " " + strings.Join(words, " ") + " "
	for word := range strings.SplitSeq(english, "|") {
		if strings.Contains(spaced, " "+word+" ") {
			return true
		}
	}
	for word := range strings.SplitSeq(japanese, "|") {
		if strings.Contains(text, word) {
			return true
		}
	}
	return false
}
