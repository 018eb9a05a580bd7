package policy

import (
	"fmt"

	"memhook/internal/config"
	"memhook/internal/memory"
	"memhook/internal/quote"
)

// instructionsSize finds an instruction file that is too long to be followed well.
func instructionsSize(s *subject) []Finding {
	if !s.is(memory.Instruction) {
		return nil
	}
	view := s.doc.View()
	return longInstructions(view.Lines, view.TooLarge)
}

// CheckImportedSize is instructions-size for a file that is only known as an import.
func CheckImportedSize(c *config.Config, path string, lines int, skipped bool) []Finding {
	return label(c, config.InstructionsSize, path, longInstructions(lines, skipped))
}

func longInstructions(lines int, skipped bool) []Finding {
	const maxLines = 200
	const hint = "Move what applies only to some files into .claude/rules with `paths:`, and reference material into files that are read on demand."
	switch {
	case skipped:
		return []Finding{{Message: "Claude Code skips this file: it is over 4 MiB", Hint: hint, key: "skipped"}}
	case lines > maxLines:
		return []Finding{{Message: fmt.Sprintf("these instructions are %s lines, over %d; all of them cost context", quote.Number(lines), maxLines), Hint: hint}}
	}
	return nil
}

// NotLoaded returns the finding for a project index that no instruction file imports or mentions.
// line is the import that would load it, and file the instruction file that should get it.
func NotLoaded(c *config.Config, s *memory.Store, line, file string) []Finding {
	return label(c, config.NotLoaded, s.Index(), []Finding{{
		Message: "no instruction file imports or mentions this index, so Claude Code never sees it",
		Hint:    "Add the line " + quote.Line(line) + " to " + quote.Line(file) + ".",
	}})
}
