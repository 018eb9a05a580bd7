// Package lint reads a project's stores and instruction files, or the paths given, and has package policy judge them whole.
package lint

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"memhook/internal/claude"
	"memhook/internal/disk"
	"memhook/internal/memory"
	"memhook/policy"
)

// Report is what a run found.
type Report struct {
	Findings []policy.Finding
	Sets     []*memory.Set
	// Err names what could not be read.
	Err error
}

// Project checks the stores, layers and instruction files of a project.
func Project(w *memory.Workspace) Report {
	var r Report
	for _, s := range w.Stores() {
		r.store(w, s)
	}
	r.instructions(w)
	return r.finish(w)
}

// Paths checks files and folders, given by absolute paths, wherever they are.
func Paths(w *memory.Workspace, paths []string) Report {
	var r Report
	stores := map[string][]policy.Finding{} // each is read once, however many of its files are named
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil {
			r.Err = errors.Join(r.Err, err)
			continue
		}
		switch owner, store, inStore := w.Find(path); {
		case w.Ignored(path):
		case store != nil:
			if _, done := stores[store.Index()]; !done {
				var whole Report
				whole.store(owner, store)
				stores[store.Index()], r.Err = whole.finish(owner).Findings, errors.Join(r.Err, whole.Err, owner.ConfigErr)
			}
			for _, f := range stores[store.Index()] {
				if inStore == store.Dir || disk.Within(inStore, f.Path) {
					r.Findings = append(r.Findings, f)
				}
			}
		case disk.IsDir(path):
			r.folder(memory.Open(w.Project.Env, path), path, disk.SameFile(path, w.Project.Start))
		default:
			r.file(owner, path)
		}
	}
	return r.finish(w)
}

func (r *Report) finish(w *memory.Workspace) Report {
	type identity struct {
		path, message string
		line          int
	}
	seen := map[identity]bool{}
	r.Findings = slices.DeleteFunc(r.Findings, func(f policy.Finding) bool {
		id := identity{f.Path, f.Message, f.Line}
		repeated := seen[id]
		seen[id] = true
		return repeated || w.Ignored(f.Path)
	})
	policy.Sort(r.Findings)
	return *r
}

func (r *Report) store(w *memory.Workspace, s *memory.Store) {
	set := memory.OpenSet(s)
	r.Sets = append(r.Sets, set)
	r.Findings = append(r.Findings, policy.CheckStore(&w.Config, set)...)
	r.Err = errors.Join(r.Err, set.Err())
	if !set.Has(s.Index()) && disk.Exists(s.Index()) {
		r.read(w, s.IndexPlace())
	}
	if s.Kind == memory.Project && s.Shared && disk.Exists(s.Index()) {
		r.Findings = append(r.Findings, NotLoaded(w, s, nil)...)
	}
}

// NotLoaded applies not-loaded to a project store, as it is or, given a doc, once an instruction file holds that.
func NotLoaded(w *memory.Workspace, s *memory.Store, doc *memory.Doc) []policy.Finding {
	file := w.InstructionFile(s.Base)
	switch {
	case doc == nil && w.Loads(s), doc != nil && w.LoadsWith(s, doc):
		return nil
	case doc != nil && claude.SwitchesOff(doc.Path, file):
		file = doc.Path
	}
	return policy.NotLoaded(&w.Config, s, memory.ImportLine(file, s.Index()), w.Display(file))
}

// folder checks what lies in a folder that is not a store's, taking it for a project.
// Finding nothing to check is an error, except in the working folder: the path is probably wrong.
func (r *Report) folder(w *memory.Workspace, dir string, working bool) {
	whole := Project(w)
	dir = disk.Resolve(dir)
	checked := slices.ContainsFunc(whole.Sets, func(s *memory.Set) bool { return disk.Within(dir, s.Store.Dir) })
	if index := filepath.Join(dir, claude.IndexName); disk.Exists(index) {
		whole.read(w, w.Locate(index))
		checked = true
	}
	if !checked && !slices.ContainsFunc(instructionPaths(w), func(path string) bool { return disk.Within(dir, path) }) && !working {
		whole.Err = fmt.Errorf("%s holds no %s and no instruction file", dir, claude.IndexName)
	}
	r.Findings = append(r.Findings, slices.DeleteFunc(whole.Findings, func(f policy.Finding) bool { return !disk.Within(dir, f.Path) })...)
	r.Err = errors.Join(r.Err, whole.Err, w.ConfigErr)
}

// file checks a file that lies in no store.
func (r *Report) file(w *memory.Workspace, path string) {
	place := w.Locate(path)
	if doc := r.read(w, place); place.Role == memory.Instruction {
		r.Findings = append(r.Findings, policy.CheckImports(&w.Config, w.Project.ImportProblems(path, doc.Raw))...)
	}
}

func (r *Report) read(w *memory.Workspace, place memory.Place) *memory.Doc {
	doc, err := memory.ReadDoc(place)
	if !doc.Unread || place.Role != memory.Index && place.Role != memory.Instruction {
		r.Err = errors.Join(r.Err, err)
	}
	if place.Role == memory.Other && doc.Type() != "" {
		doc.Role, doc.Store = memory.Topic, &memory.Store{Kind: memory.Project, Dir: filepath.Dir(place.Path)}
	}
	r.Findings = append(r.Findings, policy.Check(&w.Config, doc)...)
	return doc
}

// instructionPaths lists the project's own instruction files, loaded or not.
func instructionPaths(w *memory.Workspace) []string {
	paths := slices.DeleteFunc(claude.InstructionFiles(w.Base), func(path string) bool { return disk.StampOf(path) == disk.Stamp{} || disk.IsLink(path) })
	loaded := w.Project.Load()
	for _, f := range slices.Concat(loaded.Files, loaded.Lazy, w.Project.LazyBelow()) {
		if w.Project.IsInstruction(f.Path) && disk.Within(w.Base, f.Path) && !slices.Contains(paths, f.Path) {
			paths = append(paths, f.Path)
		}
	}
	return paths
}

func (r *Report) instructions(w *memory.Workspace) {
	loaded := w.Project.Load()
	inProject := func(path string) bool { return disk.Within(w.Base, path) }
	loads := func(path string) bool {
		return slices.ContainsFunc(loaded.Files, func(f claude.File) bool { return f.Path == path })
	}
	for _, path := range instructionPaths(w) {
		if loads(path) {
			r.read(w, memory.Place{Path: path, Role: memory.Instruction})
		} else {
			r.file(w, path)
		}
	}
	problems := slices.DeleteFunc(w.Project.FailedImports(), func(p claude.ImportProblem) bool { return !inProject(p.File) })
	r.Findings = append(r.Findings, policy.CheckImports(&w.Config, problems)...)
	for _, f := range loaded.Files {
		if f.ImportedBy != "" && inProject(f.ImportedBy) && filepath.Base(f.Path) != claude.IndexName {
			r.Findings = append(r.Findings, policy.CheckImportedSize(&w.Config, f.Path, f.Lines, false)...)
		}
	}
	for _, path := range loaded.Skipped {
		if inProject(path) {
			r.Findings = append(r.Findings, policy.CheckImportedSize(&w.Config, path, 0, true)...)
		}
	}
}
