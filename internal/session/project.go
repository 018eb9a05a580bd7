package session

// Project is what outlasts a conversation. Times are Unix nanoseconds.
type Project struct {
	// Wait is how many user turns must pass before routine work brings a prompt again.
	Wait int `json:"wait,omitempty"`
	// Fruitless counts the prompts in a row that led to no write.
	Fruitless int `json:"fruitless,omitempty"`
	// Language is the one that the user last typed in.
	Language string `json:"language,omitempty"`

	// Committed and Trouble are for the user at the next start: the last commit, and why one was held back or failed.
	Committed   string `json:"committed,omitempty"`
	Trouble     string `json:"trouble,omitempty"`
	TroubleTold bool   `json:"trouble_told,omitempty"`
	// Clean holds, by work tree, the mark of the last time that nothing was left to commit, or "" after trouble.
	Clean map[string]string `json:"clean,omitempty"`

	Reviewed  int64 `json:"reviewed,omitempty"`
	Mentioned int64 `json:"mentioned,omitempty"`
	// Fresh holds, by generated index, the fingerprint of its folder when it was last checked, and the verdict.
	Fresh map[string]string `json:"fresh,omitempty"`
	// Found holds, by key, what `memhook init` found empty or missing in a settings file, for `memhook uninstall`.
	// It stands in a Project of its own, under that file's path.
	Found map[string]string `json:"found,omitempty"`
	// Pruned is when old conversations were last deleted.
	Pruned int64 `json:"pruned,omitempty"`
}

// Set stores a value in a map of the state, which is nil until first used.
func Set[V string | []string](m *map[string]V, key string, value V) {
	if *m == nil {
		*m = map[string]V{}
	}
	(*m)[key] = value
}
