package cue

import "strings"

// enSpelling returns the one spelling of an English word that the rules are written in.
func enSpelling(word string) string {
	switch word {
	case "we're", "we'll", "we'd", "i'll", "i'd":
		word = strings.Replace(word, "'", "_", 1) // without the apostrophe they are other words
	default:
		word = strings.ReplaceAll(word, "'", "")
	}
	//nolint:misspell // the slips are the point
	const forms = " u=you; ya=you; ur=your; r=are; pls=please; plz=please; pleas=please; youre=you are; youve=you; youd=you would; youll=you will;" +
		" we_re=we are; weve=we; we_ll=we will; we_d=we would; im=i am; ive=i; i_ll=i will; i_d=i would; thats=that is; its=it is;" +
		" theres=there is; whats=what is; whyd=why did; isnt=is not; arent=are not; wasnt=was not; werent=were not; aint=is not; cannot=cant; nvm=never mind;" +
		" teh=the; taht=that; yuo=you; wat=what; nevr=never; nver=never; neevr=never; nto=not; dnot=dont; wrng=wrong; worng=wrong; wrogn=wrong; fwd=forward;" +
		" frm=from; form=from; nooo=no; noo=no; abt=about; tho=though; rmb=remember; rember=remember; everytime=every time; anytime=any time; alway=always;"
	if len(word) <= len("everytime") {
		if _, form, ok := strings.Cut(forms, " "+word+"="); ok {
			return form[:strings.IndexByte(form, ';')]
		}
	}
	for _, key := range [...]string{"remember", "always", "prefer", "forward", "instead", "future", "memory", "anymore", "actually", "incorrect", "outdated", "whenever"} {
		if oneSlip(word, key) {
			return key
		}
	}
	return word
}

// oneSlip reports whether word is key with an inner letter added, dropped, changed or swapped.
func oneSlip(word, key string) bool {
	i := 0
	for i < len(word) && i < len(key) && word[i] == key[i] {
		i++
	}
	if i == 0 || i == len(key) || i == len(word) || word == "wherever" {
		return false
	}
	w, k := word[i:], key[i:]
	return w[1:] == k || w == k[1:] || w[1:] == k[1:] || len(w) > 1 && len(k) > 1 && w[0] == k[1] && w[1] == k[0] && w[2:] == k[2:]
}

// enGrammarWord reports whether word, which is in lower case, shows that a sentence is English.
func enGrammarWord(word string) bool {
	switch word {
	case "the", "a", "an", "to", "is", "are", "of", "in", "with", "and", "it", "this", "that", "what", "why", "does",
		"you", "i", "we", "please", "should", "instead", "into", "says", "use", "not", "for":
		return true
	}
	return false
}

// simplified folds the traditional characters that the Chinese rules use.
func simplified(r rune) rune {
	const pairs = "記记憶忆錄录後后從从現现開开來来遠远總总統统別别對对錯错誤误說说講讲過过這这個个們们麼么嗎吗為为爲为沒没會会應应該该" +
		"歡欢習习慣惯規规範范則则約约團团隊队項项專专倉仓庫库碼码請请幫帮寫写裡里裏里發发時时問问題题確确認认經经換换遷迁棄弃廢废舊旧" +
		"剛刚誰谁讓让亂乱編编訴诉調调須须務务許许準准傾倾討讨厭厌預预設设復复覆复註注釋释訊讯測测試试檔档數数戶户頁页鈕钮統统顯显實实" +
		"動动謝谢關关係系處处錯错報报啟启帶带給给點点將将長长單单簡简體体語语變变還还樣样條条筆笔內内無无論论與与議议盡尽儘尽義义" +
		"較较歲岁負负責责參参網网線线舉举圖图標标鍵键錢钱佈布欄栏號号嘛嘛啓启邊边麵面" +
		"剛刚並并刪删遺遗聽听讀读視视絕绝嚴严員员運运執执請请傳传緩缓據据態态選选擇择計计劃划繼继續续暫暂況况級级稱称風风資资妳你您你"
	if r < '一' {
		return r
	}
	const width = len("記")
	if i := strings.IndexRune(pairs, r); i >= 0 && i%(2*width) == 0 {
		return []rune(pairs[i+width : i+2*width])[0]
	}
	return r
}
