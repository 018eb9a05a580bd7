package setup

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"memhook/internal/claude"
	"memhook/internal/config"
	"memhook/internal/disk"
	"memhook/internal/memory"
	"memhook/internal/quote"
)

// Layout is a way to arrange a project store.
type Layout string

// The layouts.
const (
	Topics Layout = "topics"
	Layers Layout = "layers"
)

const (
	blockBegin = "<!-- memhook:begin -->"
	blockEnd   = "<!-- memhook:end -->"
)

// scaffold creates what a layout needs, and overwrites nothing.
func (p *Plan) scaffold(layout Layout, language config.Language) error {
	w := p.workspace
	base, named := w.Project.Start, w.Config.Project
	if w.ProjectConfig != "" {
		base = w.Base
	}
	if disk.SameFile(base, w.Project.Home) || disk.Resolve(filepath.Join(base, ".claude")) == disk.Resolve(w.Project.ConfigDir) {
		return errors.New("a layout belongs in a project folder; in HOME, its instructions and config would apply to every project")
	}
	store := &memory.Store{Base: base, Dir: filepath.Join(base, cmp.Or(named.Memory, string(memory.Facts)))}
	for _, s := range slices.Backward(w.Stores()) {
		if s.Base == base && s.Kind != memory.Agent && !s.Alone {
			store.Dir = s.Dir
		}
	}
	words := layoutWords(language)
	p.create(store.Index(), words.index)
	if layout == Layers {
		store.SkillsDir = filepath.Join(base, cmp.Or(named.Skills, string(memory.Skills)))
		store.NotesDir = filepath.Join(base, cmp.Or(named.Notes, string(memory.Notes)))
		p.create(filepath.Join(store.SkillsDir, memory.SkillIndexName), words.skillIndex)
		if !disk.Exists(store.NotesDir) {
			p.create(filepath.Join(store.NotesDir, ".gitkeep"), "\n")
		}
		if err := p.configureLayers(base); err != nil {
			return err
		}
	}
	before := len(p.Changes)
	if err := p.instruct(store, language); err != nil {
		return err
	}
	if files, _ := store.Files(); len(files) > 0 && len(p.Changes) > before {
		p.Notes = append(p.Notes, fmt.Sprintf("these folders held %s already, such as %s; they now count as memory and are committed with it, unless the config's ignore names them",
			quote.Count(len(files), "Markdown file"), w.Display(files[len(files)-1].Path)))
	}
	return nil
}

func (p *Plan) create(path, text string) {
	if !disk.Exists(path) {
		p.add(Change{Path: path, After: text}, "created")
	}
}

func (p *Plan) configureLayers(base string) error {
	c, err := read(filepath.Join(base, ".claude", config.FileName))
	if err == nil {
		c.After, err = config.WithDefault(c.Before, "stop", "mode", string(config.StopAlways))
	}
	if err == nil {
		c.After, err = config.WithDefault(c.After, "commit", "on", string(config.OnStop))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", p.workspace.Display(c.Path), err)
	}
	p.add(c, "set the checklist and the commit to every turn in")
	return nil
}

// instruct adds the block that tells Claude how to use the store, unless the imports are there already.
func (p *Plan) instruct(store *memory.Store, language config.Language) error {
	w := p.workspace
	c, err := read(w.InstructionFile(store.Base))
	if err != nil {
		return err
	}
	indexes := []string{store.Index()}
	if store.SkillsDir != "" {
		indexes = append(indexes, filepath.Join(store.SkillsDir, memory.SkillIndexName))
	}
	missing := slices.DeleteFunc(slices.Clone(indexes), func(index string) bool { return memory.Imports(w.Project.Load().Files, index) })
	if len(missing) == 0 {
		return nil
	}
	if !disk.Within(store.Base, disk.Resolve(c.Path)) {
		return fmt.Errorf("%s is a link out of the project, which others may share; make it a file that imports its target", w.Display(c.Path))
	}
	if !claude.Lossless(c.Before) {
		return fmt.Errorf("%s is not UTF-8, so Claude Code garbles it; save it as UTF-8 first", w.Display(c.Path))
	}
	text := claude.Decode(c.Before)
	newline := disk.Newline(text)
	block := func(s *memory.Store, language config.Language, indexes []string) string {
		return strings.ReplaceAll(instructions(s, language, c.Path, indexes), "\n", newline)
	}
	// Our own block for topics, if untouched, gives way to the one for layers.
	for _, was := range []config.Language{config.English, config.Japanese} {
		if old := block(&memory.Store{Base: store.Base, Dir: store.Dir}, was, indexes[:1]); strings.Contains(text, old) {
			c.After = strings.Replace(text, old, block(store, language, indexes), 1)
		}
	}
	switch {
	case c.After != "":
	case strings.Contains(text, blockEnd):
		c.After = strings.Replace(text, blockEnd, strings.ReplaceAll(importLines(c.Path, missing), "\n", newline)+blockEnd, 1)
	case text == "":
		c.After = block(store, language, missing)
	default:
		if !strings.HasSuffix(text, "\n") {
			text += newline
		}
		c.After = text + newline + block(store, language, missing)
	}
	if !memory.Imports([]claude.File{{Path: c.Path, Text: c.After}}, missing[0]) {
		return fmt.Errorf("an import at the end of %s would not load; is a code fence or a comment left open?", w.Display(c.Path))
	}
	c.After = claude.ApplyWrite(c.Before, c.After)
	p.add(c, "added the memory instructions to")
	return nil
}

func importLines(file string, indexes []string) string {
	var b strings.Builder
	for _, index := range indexes {
		b.WriteString(memory.ImportLine(file, index) + "\n\n")
	}
	return b.String()
}

// instructions is the block for the instruction file at file.
func instructions(s *memory.Store, language config.Language, file string, indexes []string) string {
	rel := func(dir string) string {
		rel, _ := disk.Rel(s.Base, dir)
		return rel
	}
	body := layoutWords(language).topics
	if s.Layered() {
		body = layoutWords(language).layers
	}
	body = strings.NewReplacer("'", "`", "{memory}", rel(s.Dir), "{skills}", rel(s.SkillsDir), "{notes}", rel(s.NotesDir)).Replace(body)
	return blockBegin + "\n" + body + "\n" + importLines(file, indexes) + blockEnd + "\n"
}
