package setup

import "memhook/internal/config"

// words are a layout's texts in one language. In the blocks, an apostrophe stands for a backtick.
type words struct{ index, skillIndex, topics, layers string }

func layoutWords(language config.Language) words {
	if language == config.Japanese {
		return words{"# 記憶\n", "# 手順\n", topicsJapanese, layersJapanese}
	}
	return words{"# Memory\n", "# Procedures\n", topicsEnglish, layersEnglish}
}

const topicsEnglish = `## Memory

The aim: nobody has to tell you the same thing twice.

- **Read.** The index below has one line for each topic in '{memory}/'. Open a topic when its line bears on the task.
- **Write** when the user corrects you, states a lasting preference or asks you to remember, and when you learn something that the code and git log do not tell.
- **Format.** One fact a file. Its frontmatter has 'name', a one-line 'description' and a 'type': user, feedback, project or reference. Then come the fact, '**Why:**' and '**How to apply:**'. Dates are absolute. Give it one index line: '- [Title](file.md) — hook'.
- **Correct.** Check the new claim first. Put a dated correction at the head of the topic, then mend its How to apply and its index line.
- If no index is visible below, read '{memory}/MEMORY.md' yourself, and tell the user that the import failed.
`

const layersEnglish = `## Memory

The aim: nobody has to tell you the same thing twice, and no failure happens twice.

| Layer | Holds | Read it |
|---|---|---|
| '{memory}/MEMORY.md' | Facts | Always; it is imported below |
| '{skills}/NAME.md' | Procedures, listed in '{skills}/INDEX.md' | Before a task that the list names |
| '{notes}/YYYY-MM-DD.md' | What happened each day | Only to find out when or why; search it |

- **Write** at the end of each piece of work: always a line in the note of the day, a fact if one will matter again, and a procedure above all after a failure. Notes alone teach nothing.
- **Formats.** A fact is one list line that ends in '(YYYY-MM-DD)'. A procedure has the headings Purpose, Steps, Pitfalls and Verification, and one line in its list. Dates are absolute.
- **Correct.** Check the new claim first. Then fix the fact in place, mend the procedure that you used and add the pitfall, and strike the old claim through in the note ('~~old~~'). Never delete from a note.
- If either index is not visible below, read it yourself, and tell the user that the import failed.
`

const topicsJapanese = `## 記憶

ねらい: 同じことを二度言わせない。

- **読む。** 下の索引には '{memory}/' のトピックが1行ずつ並んでいる。作業に関係する行があれば、そのトピックを開く。
- **書く。** ユーザーに訂正されたとき、今後も続く方針を示されたとき、覚えておくよう頼まれたとき、コードや git log からは分からないことを知ったとき。
- **形式。** 1ファイルに1つの事実。フロントマターに 'name'、1行の 'description'、'type'（user, feedback, project, reference）を書き、本文に事実と '**Why:**'、'**How to apply:**' を続ける。日付は絶対日付にする。索引には '- [題](file.md) — 要点' を1行加える。
- **訂正。** まず新しい内容を確かめる。トピックの冒頭に日付つきの訂正を置き、How to apply と索引行も直す。
- 下に索引が見えないときは '{memory}/MEMORY.md' を自分で読み、インポートに失敗したことをユーザーに伝える。
`

const layersJapanese = `## 記憶

ねらい: 同じことを二度言わせず、同じ失敗を二度しない。

| 層 | 置くもの | 読むとき |
|---|---|---|
| '{memory}/MEMORY.md' | 事実 | 常に（下でインポートしている） |
| '{skills}/NAME.md' | 手順（一覧は '{skills}/INDEX.md'） | 一覧にある作業を始める前 |
| '{notes}/YYYY-MM-DD.md' | その日の出来事 | 時期や経緯を知りたいときだけ、検索して |

- **書く。** ひと仕事終えるたびに、その日のノートへ必ず1行。また役に立つことは事実に、とくに失敗のあとは手順に残す。ノートだけでは次に生きない。
- **形式。** 事実は箇条書き1行で、末尾は '(YYYY-MM-DD)'。手順には「目的」「手順」「つまずいた点」「確認方法」の見出しを置き、一覧に1行加える。日付は絶対日付にする。
- **訂正。** まず新しい内容を確かめる。事実はその行を書き換え、使った手順は直してつまずいた点を加え、ノートの古い記述には取り消し線（'~~古い記述~~'）を引く。ノートからは何も消さない。
- 下にどちらかの索引が見えないときは自分で読み、インポートに失敗したことをユーザーに伝える。
`
