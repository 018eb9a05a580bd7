package session

// Conversation is what memhook knows of one conversation.
type Conversation struct {
	// Refused holds, by fingerprint, the writes that were refused once, with the tool call that was.
	Refused map[string]string `json:"refused,omitempty"`
	// Denials holds, by fingerprint of the path, the tool calls that were denied in the turn DenialTurn.
	Denials    map[string][]string `json:"denials,omitempty"`
	DenialTurn string              `json:"denial_turn,omitempty"`
	// ConfigTold is the fingerprint of the config mistake that the user was told of.
	ConfigTold string `json:"config_told,omitempty"`
	// Briefed is when a headless run last got its checklist, in Unix milliseconds.
	Briefed int64 `json:"briefed,omitempty"`

	// Baselines holds, by the path of a store's index, the revision up to which faults have been accounted for.
	Baselines map[string]string `json:"baselines,omitempty"`
	// Unchecked lists the memory files written since then. Scripted is set when a command or a subagent may have written others.
	Unchecked []string `json:"unchecked,omitempty"`
	Scripted  bool     `json:"scripted,omitempty"`
	// Switched is set when git may have, by a checkout or the like.
	Switched bool `json:"switched,omitempty"`
	// Seen is the time of the last SessionStart or Stop, in Unix nanoseconds.
	Seen int64 `json:"seen,omitempty"`

	// Prompt is the prompt id of the last Stop.
	Prompt string `json:"prompt,omitempty"`
	// Offset is how far the transcript has been read.
	Offset int64 `json:"offset,omitempty"`
	Turn   Turn  `json:"turn,omitzero"`
	// PromptedBlind is set once a prompt was given for want of a transcript.
	PromptedBlind bool `json:"prompted_blind,omitempty"`
	// Failed holds the commands that failed since memory was last written.
	Failed []string `json:"failed,omitempty"`
}

// Turn is the evidence of one user turn. Its texts are clipped and free of secrets.
type Turn struct {
	ID       string `json:"id,omitempty"`
	Prompted bool   `json:"prompted,omitempty"`
	// Cue is a cue.Kind, and Quote the words that show it.
	Cue   int    `json:"cue,omitempty"`
	Quote string `json:"quote,omitempty"`
	// Written lists the memory files that were written.
	Written []string `json:"written,omitempty"`
	// Tasks lists the background tasks that were started.
	Tasks []string `json:"tasks,omitempty"`
	Work  Work     `json:"work,omitzero"`
}

// Work is what was done since memory was last written.
type Work struct {
	Tools   int    `json:"tools,omitempty"`
	Changed bool   `json:"changed,omitempty"`
	Mended  string `json:"mended,omitempty"` // a command that failed and then worked
}
