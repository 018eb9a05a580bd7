package cue

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type language int

const (
	english language = iota // or any other that is written with spaces
	japanese
	chinese
)

// Japanese reports whether the person who typed text writes Japanese. Known is false if text is too short, or too
// much like code, to tell.
func Japanese(text string) (ja, known bool) {
	const fewestCharacters, fewestWords = 4, 3
	characters, plainWords := 0, 0
	for _, s := range sentences(text) {
		// A Japanese speaker pastes English far more often than the reverse, so one sentence decides.
		switch {
		case s.language == japanese && count(string(s.text), unspaced) >= fewestCharacters-1:
			return true, true
		case s.language == chinese:
			characters += count(string(s.text), unspaced)
			known = known || characters >= 2*fewestCharacters || characters >= fewestCharacters && count(string(s.text), chineseOnly) > 0
		case s.language == english && !strings.ContainsAny(s.raw, "={}|") && s.raw[0] != '/' && !s.text.opens(commands):
			for word := range strings.FieldsSeq(string(s.text)) {
				if count(word, unicode.IsLetter) == utf8.RuneCountInString(word) {
					plainWords++
				}
			}
		}
	}
	return false, known || plainWords >= fewestWords
}

const commands words = "git|npm|npx|pnpm|yarn|go test|go build|go run|cargo|docker|kubectl|pytest|python|ls|cd|cat|sudo|make test"

// languageOf tells the language of a sentence by its grammar words, since nouns and strings are borrowed freely.
func languageOf(fields []string) language {
	var kanaRuns, han, hanGrammar, enGrammar int
	for _, f := range fields {
		if enGrammarWord(f) {
			enGrammar++
		}
		last := ' '
		for _, r := range f {
			switch {
			case kana(r) && (!kana(last) || hiragana(r) && !hiragana(last)):
				kanaRuns++
			case unspaced(r) && !kana(r):
				han++
				if chineseOnly(r) {
					hanGrammar++
				}
			}
			last = r
		}
	}
	borrowed := len(fields) >= 3 && count(fields[0], unspaced) == 0
	switch {
	case kanaRuns+han == 0, borrowed && enGrammar > 0 && 2*enGrammar > max(kanaRuns, hanGrammar, han/4):
		return english
	case kanaRuns > hanGrammar:
		return japanese
	}
	return chinese
}

func hiragana(r rune) bool { return 'ぁ' <= r && r <= 'ゖ' }

func kana(r rune) bool { return 'ぁ' <= r && r <= 'ー' }

func unspaced(r rune) bool { return kana(r) || r >= '々' && unicode.Is(unicode.Han, r) }

// chineseOnly reports whether r is common in Chinese and rare or absent in Japanese.
func chineseOnly(r rune) bool {
	return r >= '一' && strings.ContainsRune("这這个们們你您吗嗎呢吧请帮幫把是么麼说說为对對没沒还给译别", r)
}

func count(s string, test func(rune) bool) int {
	n := 0
	for _, r := range s {
		if test(r) {
			n++
		}
	}
	return n
}
