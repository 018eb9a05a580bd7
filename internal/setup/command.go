package setup

import (
	"path/filepath"
	"strconv"
	"strings"

	"memhook/internal/claude"
	"memhook/internal/config"
	"memhook/internal/quote"
)

const reviewCommandEnglish = `---
description: Review the project's memory, promote notes and retire what is stale
allowed-tools: {tools}
disable-model-invocation: true
---
Run ` + "`{memhook} review`" + ` and work through the brief that it prints.

- Check a claim against the code before you keep it, change it or delete it.
- Edit memory files directly. Propose changes to CLAUDE.md, and leave them to the user.
- Sum up what you changed in a few lines.

As your last step, run ` + "`{memhook} review --done`" + `.
`

const reviewCommandJapanese = `---
description: プロジェクトの記憶を見直し、ノートを昇格させ、古くなったものを整理する
allowed-tools: {tools}
disable-model-invocation: true
---
` + "`{memhook} review`" + ` を実行し、表示された項目を順に片づけてください。

- 記述を残す・直す・消す前に、コードと照らして確かめます。
- 記憶のファイルは直接編集します。CLAUDE.md の変更は提案にとどめ、ユーザーに任せます。
- 変更した内容を数行でまとめます。

最後に ` + "`{memhook} review --done`" + ` を実行してください。
`

// reviewCommand is the text of /memory-review for a program, which is spelled for a shell.
func reviewCommand(program string, language config.Language) string {
	text := reviewCommandEnglish
	if language == config.Japanese {
		text = reviewCommandJapanese
	}
	return strings.NewReplacer("{tools}", strconv.Quote("Bash("+program+" review:*)"), "{memhook}", program).Replace(text)
}

// writtenIn returns the language of a command file that is still as init wrote it, or "" for one that is the user's.
func writtenIn(text string) config.Language {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	_, rest, _ := strings.Cut(text, "`")
	program, _, _ := strings.Cut(rest, " review`")
	for _, language := range []config.Language{config.English, config.Japanese} {
		if text == reviewCommand(program, language) {
			return language
		}
	}
	return ""
}

func (p *Plan) reviewCommandFile(scope claude.Scope) (Change, error) {
	return read(filepath.Join(p.claudeDir(scope), "commands", "memory-review.md"))
}

func (p *Plan) addReviewCommand(scope claude.Scope, command string, language config.Language) error {
	c, err := p.reviewCommandFile(scope)
	if c.Before != "" {
		language = writtenIn(c.Before)
	}
	c.After = reviewCommand(quote.Shell(filepath.ToSlash(command)), language)
	// A command that the team shares is not rewritten with one person's path.
	shared := scope == claude.ScopeLocal && strings.Contains(c.Before, "`memhook review`")
	if err == nil && language != "" && !shared && c.After != strings.ReplaceAll(c.Before, "\r\n", "\n") {
		p.add(c, "added the /memory-review command as")
	}
	return err
}

func (p *Plan) removeReviewCommand(scope claude.Scope) {
	if c, _ := p.reviewCommandFile(scope); writtenIn(c.Before) != "" {
		c.Delete = true
		p.add(c, "removed")
	}
}
