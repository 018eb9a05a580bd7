package tidy

import (
	"strconv"
	"strings"
	"unicode"
)

// phrases are the words of generated text in one language.
type phrases struct {
	entries, facts       shelfPhrases
	fromIndex            string // date
	suchAs, fromSections string // list
	colon, comma         string
	index, other, whole  string
	part                 string // listed, all
	newest               string // date
	search               string
}

type shelfPhrases struct{ title, one, many string }

func (p *phrases) of(k shelfKind) shelfPhrases {
	if k == entryShelf {
		return p.entries
	}
	return p.facts
}

func (p shelfPhrases) counted(n int) string {
	if n == 1 {
		return "1" + p.one
	}
	return strconv.Itoa(n) + p.many
}

func english() *phrases {
	return &phrases{
		entries:      shelfPhrases{"More entries", " entry", " entries"},
		facts:        shelfPhrases{"More facts", " line", " lines"},
		fromIndex:    "From the index (%s)",
		suchAs:       ", such as %s",
		fromSections: ", from sections throughout the index, such as %s",
		colon:        ": ", comma: "; ",
		index: "Index", other: "Other", whole: "Documents",
		part:   "%s (%d of %d)",
		newest: "Newest record: %s.",
		search: "Not every document is listed. For the rest, search the folder that holds this file, such as with `grep -ril WORD` there.",
	}
}

func japanese() *phrases {
	return &phrases{
		entries:      shelfPhrases{"その他の項目", "件", "件"},
		facts:        shelfPhrases{"その他のメモ", "行", "行"},
		fromIndex:    "索引から移した内容（%s）",
		suchAs:       "（%s など）",
		fromSections: "（索引の各見出しから。%s など）",
		colon:        "：", comma: "、",
		index: "索引", other: "その他", whole: "文書",
		part:   "%[1]s（%[3]d件中%[2]d件）",
		newest: "最新の記録：%s",
		search: "ここに載っていない文書は、このファイルのあるフォルダを `grep -ril 語句` などで検索してください。",
	}
}

// phrasesFor picks Japanese when a third of a text's lines are. Kanji alone could be Chinese.
func phrasesFor(text string) *phrases {
	isKana := func(r rune) bool { return r >= 'ぁ' && r <= 'ヺ' }
	var lines, written int
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" {
			lines++
		}
		if strings.ContainsFunc(line, func(r rune) bool { return isKana(r) || r > 'ヺ' && unicode.Is(unicode.Han, r) }) {
			written++
		}
	}
	if 3*written >= lines && strings.ContainsFunc(text, isKana) {
		return japanese()
	}
	return english()
}
