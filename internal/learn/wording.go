package learn

import (
	"memhook/internal/config"
	"memhook/internal/memory"
)

// wording is the checklist in one language. {quote}, {dir}, {index}, {skills}, {note}, {today} and {file} are filled in.
type wording struct {
	reasons map[Reason]string
	// What to ask, for topics and for each layer.
	topics, topicFormat, facts, skills, skillsFirst, note string
	// What to mend after a correction.
	correct, correctNew string
	mend                map[memory.Role]string
	mendFact            string

	faultsLead, faultsMore string
	faults                 map[config.Rule]string
	store, closing         string
	closingFaults          string
	headless, headlessEnd  string
}

func wordingIn(language config.Language) wording {
	if language == config.Japanese {
		return japanese()
	}
	return english()
}

func english() wording {
	return wording{
		reasons: map[Reason]string{
			Corrected:       "the user corrected you: {quote}",
			Preferred:       "the user stated a lasting preference: {quote}",
			AskedToRemember: "the user asked you to remember: {quote}",
			Mended:          "a command failed and then worked: {quote}",
			ChangedFiles:    "this turn changed files.",
			UsedTools:       "this turn took many steps.",
			EveryTurn:       "this turn is ending.",
		},
		topics:      "Is there a fact to keep, a procedure or failure worth writing down, or something recorded that proved wrong?",
		topicFormat: "Save one fact a file (type: user, feedback, project or reference) with Why and How to apply, absolute dates (today is {today}) and one line in {index}. Skip what the code or git log already tells.",
		facts:       "- A fact to keep, or one that proved wrong? One line in {index}, ending in ({today}).",
		skills:      "- A procedure or failure worth writing down? A file in {skills} (Purpose, Steps, Pitfalls, Verification), listed in its INDEX.md.",
		skillsFirst: "- Above all, the procedure that worked and its pitfall: a file in {skills} (Purpose, Steps, Pitfalls, Verification), listed in its INDEX.md.",
		note:        "- Always add a line to today's note, {note}.",
		correct:     "Check it, then fix every place that still holds the old claim:",
		correctNew:  "If none does, save it as a feedback topic with Why, How to apply and one index line.",
		mendFact:    "- the fact in {index}: correct it in place, ending in ({today})",
		mend: map[memory.Role]string{
			memory.Topic: "- the topic in {dir}: a dated correction at its head (Correction {today}: …), and its How to apply",
			memory.Index: "- its index line in {index}",
			memory.Skill: "- the procedure in {skills} that you used: mend it, and add the pitfall",
			memory.Note:  "- the note: strike the old claim through (~~…~~), and add a line to {note}",
		},
		faultsLead: "This conversation left memory unsound in {dir}; mend it:",
		faultsMore: "- and more: run `memhook check`",
		faults: map[config.Rule]string{
			config.Orphan:     "- {file} has no index line",
			config.BrokenLink: "- {file} links to {quote}, which has no file",
			config.IndexSize:  "- {file} is over its limit: shorten it",
			config.Secret:     "- {file} holds a secret: remove it",
			config.IndexDrift: "- {file} changed its claim, and its index line did not",
		},
		store:         "The index is {index}; today is {today}.",
		closing:       `"Nothing to save" is a fine answer. Reply in one line at most.`,
		closingFaults: "Reply in one line at most.",
		headless:      "before your final answer, save what this run taught you, if anything.",
		headlessEnd:   "Then give the answer that was asked for, with no word of this checklist.",
	}
}

func japanese() wording {
	return wording{
		reasons: map[Reason]string{
			Corrected:       "ユーザーから訂正がありました: {quote}",
			Preferred:       "ユーザーが今後も続く方針を示しました: {quote}",
			AskedToRemember: "ユーザーから覚えておくよう頼まれました: {quote}",
			Mended:          "失敗したコマンドが、その後うまくいきました: {quote}",
			ChangedFiles:    "このターンでファイルを変更しました。",
			UsedTools:       "このターンは多くの手順を踏みました。",
			EveryTurn:       "このターンが終わります。",
		},
		topics:      "残すべき事実、書き留めたい手順や失敗、誤りと分かった記録はありますか。",
		topicFormat: "1ファイルに1つの事実（type: user, feedback, project, reference）を、Why と How to apply、絶対日付（今日は {today}）とともに書き、{index} に1行加えてください。コードや git log で分かることは書きません。",
		facts:       "- 残すべき事実や、誤りと分かった事実は {index} に1行。末尾は ({today})。",
		skills:      "- 書き留めたい手順や失敗は {skills} のファイルに（目的・手順・つまずいた点・確認方法）。同じ場所の INDEX.md にも載せます。",
		skillsFirst: "- まず、うまくいった手順とつまずいた点を {skills} のファイルに（目的・手順・つまずいた点・確認方法）。同じ場所の INDEX.md にも載せます。",
		note:        "- 今日のノート {note} には必ず1行加えます。",
		correct:     "内容を確かめてから、古い記述が残っている場所をすべて直してください。",
		correctNew:  "どこにも無ければ、Why と How to apply を添えた feedback トピックとして保存し、索引に1行加えます。",
		mendFact:    "- {index} の事実: その行を書き換え、末尾を ({today}) に",
		mend: map[memory.Role]string{
			memory.Topic: "- {dir} のトピック: 冒頭に日付つきの訂正（訂正 {today}: …）を置き、How to apply も直す",
			memory.Index: "- {index} の索引行",
			memory.Skill: "- {skills} にある、使った手順: 直して、つまずいた点を加える",
			memory.Note:  "- ノート: 古い記述に取り消し線（~~…~~）を引き、{note} に1行加える",
		},
		faultsLead: "この会話で {dir} の記憶に不備が残りました。直してください。",
		faultsMore: "- ほかにもあります: `memhook check` で確認",
		faults: map[config.Rule]string{
			config.Orphan:     "- {file} に索引行がありません",
			config.BrokenLink: "- {file} のリンク先 {quote} がありません",
			config.IndexSize:  "- {file} が上限を超えています。短くしてください",
			config.Secret:     "- {file} に秘密情報があります。取り除いてください",
			config.IndexDrift: "- {file} の内容が変わったのに、索引行が古いままです",
		},
		store:         "索引は {index}、今日は {today} です。",
		closing:       "「保存するものはありません」でも構いません。返答は1行以内にしてください。",
		closingFaults: "返答は1行以内にしてください。",
		headless:      "最終回答の前に、この実行で学んだことがあれば保存してください。",
		headlessEnd:   "そのあとで、このチェックリストには触れずに、求められた回答を返してください。",
	}
}
