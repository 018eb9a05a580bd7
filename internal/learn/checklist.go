package learn

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"memhook/internal/claude"
	"memhook/internal/config"
	"memhook/internal/disk"
	"memhook/internal/learn/cue"
	"memhook/internal/memory"
	"memhook/internal/quote"
	"memhook/policy"
)

// maxChecklist is the length that the checklist stays under, unless the config's own questions are longer.
const maxChecklist = 900

// Checklist words prompts for one store.
type Checklist struct {
	Workspace *memory.Workspace
	Store     *memory.Store
	Language  config.Language
	Today     time.Time
}

// Language picks the language of the checklist: the config's, the one that the user last typed in,
// that of the index, or the locale's.
func Language(w *memory.Workspace, store *memory.Store, lastTyped string) config.Language {
	if w.Config.Language != config.AutoLanguage {
		return w.Config.Language
	}
	if lastTyped != "" {
		return config.Language(lastTyped)
	}
	japanese, known := false, false
	if store != nil {
		japanese, known = cue.Japanese(memory.OpenSet(store).Doc(store.Index()).Text)
	}
	if japanese || !known && strings.HasPrefix(w.Project.Getenv("LANG"), "ja") {
		return config.Japanese
	}
	return config.English
}

// AtStop is the checklist for the end of a turn. Either p or faults may be empty.
func (c Checklist) AtStop(p Prompt, faults []policy.Finding) string {
	words := wordingIn(c.Language)
	return c.fit(func(room int) []string {
		var lines []string
		closing := words.closingFaults
		if p.Reason != NoReason {
			lines, closing = append(lines, fill(words.reasons[p.Reason], "{quote}", quote.Text(p.Quote, room))), words.closing
			if room > minRoom || len(faults) == 0 {
				lines = append(lines, c.questions(words, p)...)
			}
		}
		return append(append(lines, c.faults(words, faults, room)...), closing)
	})
}

// AtStart is the short form for a headless run, where a prompt at Stop would replace the answer.
func (c Checklist) AtStart() string {
	words := wordingIn(c.Language)
	return c.fit(func(int) []string {
		return slices.Concat([]string{words.headless}, c.questions(words, Prompt{}), []string{words.headlessEnd})
	})
}

const minRoom = 30

// fit gives up detail until the text is short enough. room is how long each quote may be.
func (c Checklist) fit(compose func(room int) []string) string {
	var text string
	for _, room := range []int{maxQuote, maxQuote / 2, minRoom + 1, minRoom} {
		for _, relative := range []bool{false, true} {
			text = "memhook: " + c.places(relative).Replace(strings.Join(compose(room), "\n"))
			if claude.Chars(text) < maxChecklist || len(c.Workspace.Config.Stop.Checklist) > 0 {
				return text
			}
		}
	}
	return text
}

// fill puts a user's text into a template so that places cannot take a part of it for a placeholder.
func fill(template, placeholder, text string) string {
	return strings.ReplaceAll(template, placeholder, strings.ReplaceAll(text, "{", "{{"))
}

func (c Checklist) places(relative bool) *strings.Replacer {
	spell := func(path string) string {
		if relative {
			path = c.Workspace.Abbreviate(path)
		}
		return quote.Line(filepath.ToSlash(path))
	}
	s := c.Store
	return strings.NewReplacer("{{", "{", "{dir}", spell(s.Dir)+"/", "{index}", spell(s.Index()), "{skills}", spell(s.SkillsDir)+"/",
		"{note}", spell(s.NotePath(c.Today)), "{today}", c.Today.Format(time.DateOnly))
}

func (c Checklist) questions(words wording, p Prompt) []string {
	s := c.Store
	inline := s.Layered() || s.Alone
	var lines []string
	switch own := c.Workspace.Config.Stop.Checklist; {
	case len(own) > 0:
		for _, question := range own {
			lines = append(lines, fill("- {quote}", "{quote}", quote.Clip(question, maxChecklist)))
		}
		return append(lines, words.store)
	case p.Reason == Corrected:
		lines = []string{words.correct}
		for _, role := range p.untouched(s) {
			if lines = append(lines, words.mend[role]); role == memory.Index && inline {
				lines[len(lines)-1] = words.mendFact
			}
		}
		if !inline && len(p.Done) == 0 {
			lines = append(lines, words.correctNew)
		}
		return lines
	case !inline && (p.Reason == Preferred || p.Reason == AskedToRemember):
		return []string{words.topicFormat}
	case !inline:
		return []string{words.topics, words.topicFormat}
	case s.SkillsDir == "":
		lines = []string{words.facts}
	case p.Reason == Mended:
		lines = []string{words.skillsFirst, words.facts}
	default:
		lines = []string{words.facts, words.skills}
	}
	if s.NotesDir != "" && !slices.Contains(p.Done, memory.Note) {
		lines = append(lines, words.note)
	}
	return lines
}

func (c Checklist) faults(words wording, faults []policy.Finding, room int) []string {
	if len(faults) == 0 {
		return nil
	}
	lines := []string{words.faultsLead}
	shown := min(len(faults), max(2, room/30))
	for _, f := range faults[:shown] {
		file, ok := disk.Rel(c.Store.Dir, f.Path)
		if !ok {
			file = c.Workspace.Display(f.Path)
		}
		if f.Rule == config.Secret || f.Rule == config.BrokenLink {
			file += ":" + strconv.Itoa(f.Line)
		}
		lines = append(lines, fill(fill(words.faults[f.Rule], "{quote}", quote.Text(f.Target, room)), "{file}", quote.Text(file, max(room, 80))))
	}
	if shown < len(faults) {
		lines = append(lines, words.faultsMore)
	}
	return lines
}
