package shell

import (
	"slices"
	"strings"
)

// SwitchesFiles reports whether a command seems to have git put other versions of files in place.
func SwitchesFiles(command string) bool {
	verbs := []string{"checkout", "switch", "restore", "reset", "stash", "pull", "merge", "rebase", "cherry-pick", "revert"}
	words := strings.Fields(command[:min(len(command), 4<<10)])
	for i, word := range words {
		// Up to two words, such as -C DIR, may stand before the verb.
		if word == "git" && slices.ContainsFunc(words[i+1:min(len(words), i+4)], func(w string) bool { return slices.Contains(verbs, strings.TrimSuffix(w, ";")) }) {
			return true
		}
	}
	return false
}
