package memory

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"memhook/internal/claude"
	"memhook/internal/disk"
)

// possible lists the places where this project may have a store. It runs on every tool call,
// so it reads no instruction file: complete fills in what depends on those.
func (w *Workspace) possible() []*Store {
	if w.possibles != nil {
		return w.possibles
	}
	for _, site := range w.sites {
		names := []string{string(Facts), filepath.Join(".claude", string(Facts))}
		if named := w.Config.Project.Memory; named != "" {
			if names = []string{named}; !w.staysInside(site.dir, named) {
				continue
			}
		}
		for _, name := range names {
			w.add(&Store{Kind: Project, Dir: filepath.Join(site.dir, name), Base: site.dir, Shared: true})
		}
	}
	if dir, _ := w.Project.AutoMemory(); dir != "" {
		w.add(&Store{Kind: Auto, Dir: dir})
	}
	for _, root := range w.AgentRoots() {
		entries, _ := os.ReadDir(root)
		for _, entry := range entries {
			if entry.IsDir() {
				w.add(w.AgentStore(filepath.Join(root, entry.Name())))
			}
		}
	}
	return w.possibles
}

func (w *Workspace) add(s *Store) {
	if info, err := os.Stat(s.Dir); err == nil {
		s.Alone = w.offLimits(s.Dir, info)
		for _, known := range w.possibles {
			if disk.SameFile(known.Dir, s.Dir) {
				if s.Kind == Auto {
					known.Kind = Auto // the auto store was moved or linked into the project
				}
				return
			}
		}
	}
	w.possibles = append(w.possibles, s)
}

// offLimits reports whether a folder holds far more than memory.
func (w *Workspace) offLimits(dir string, info os.FileInfo) bool {
	p := w.Project
	for _, root := range []string{p.Start, p.Home, p.ConfigDir} {
		if other, err := os.Stat(root); err == nil && os.SameFile(info, other) {
			return true
		}
	}
	return dir == p.Tree || dir == w.Base
}

func (w *Workspace) staysInside(base, name string) bool {
	rel, ok := disk.Rel(base, disk.ResolveBelow(base, filepath.Join(base, name)))
	return ok && rel != "."
}

// AgentRoots lists the folders that hold a subfolder for each subagent.
func (w *Workspace) AgentRoots() []string {
	var roots []string
	for _, site := range w.sites {
		user, project, local := site.project.AgentMemory()
		for _, root := range []string{project, local, user} {
			if root != "" && !slices.Contains(roots, root) {
				roots = append(roots, root)
			}
		}
	}
	return roots
}

// AgentStore returns the subagent's store in dir.
func (w *Workspace) AgentStore(dir string) *Store {
	s := &Store{Kind: Agent, Dir: dir}
	for _, site := range w.sites {
		if user, project, _ := site.project.AgentMemory(); filepath.Dir(dir) == project && project != user {
			s.Base, s.Shared = site.project.Start, true
		}
	}
	return s
}

func (w *Workspace) alone(index string) *Store {
	return &Store{Kind: Project, Dir: filepath.Dir(index), Alone: true}
}

// complete fills in what takes the instruction files to know.
func (w *Workspace) complete(s *Store) *Store {
	if s.completed || s.Kind == Agent {
		return s
	}
	s.completed = true
	for _, site := range w.sites {
		if s.Base == "" && disk.Within(site.dir, s.Real()) && !w.isHome(site.dir) {
			s.Base = site.dir
		}
	}
	if s.Base == "" && s.Kind == Auto {
		return s
	}
	if s.Real() != s.Dir && disk.Within(s.Real(), w.Project.Start) {
		s.Alone = true // a link to a folder above the project
	}
	project := w.projectAt(s.Base)
	loaded := project.Load().Files
	s.Imported = slices.ContainsFunc(loaded, func(f claude.File) bool {
		return f.ImportedBy != "" && (f.Path == s.Index() || disk.SameFile(f.Path, s.Index()))
	}) || disk.Exists(s.Index()) && disk.Within(project.Start, s.Real()) && Imports(loaded, s.Index()) // an index with no text yet is not among those loaded
	if s.Alone {
		s.Shared = s.Imported && s.Base != ""
	} else if w.ownsLayers(s) {
		w.findLayers(s, loaded)
	}
	return s
}

// ownsLayers picks one store of a project folder: the first that exists, or else the first.
func (w *Workspace) ownsLayers(s *Store) bool {
	siblings := slices.DeleteFunc(slices.Clone(w.possible()), func(o *Store) bool { return o.Base != s.Base || o.Kind == Agent })
	return len(siblings) > 0 && siblings[max(0, slices.IndexFunc(siblings, w.Exists))] == s
}

func (w *Workspace) findLayers(s *Store, loaded []claude.File) {
	skills, notes := w.Config.Project.Skills, w.Config.Project.Notes
	for _, parent := range []string{s.Base, filepath.Dir(s.Dir)} {
		rel, ok := disk.Rel(s.Base, parent)
		dir := cmp.Or(skills, filepath.Join(rel, string(Skills)))
		index := filepath.Join(s.Base, dir, SkillIndexName)
		if ok && (slices.ContainsFunc(loaded, func(f claude.File) bool { return f.Path == index }) || Imports(loaded, index)) {
			skills, notes = dir, cmp.Or(notes, filepath.Join(rel, string(Notes)))
			break
		}
	}
	if skills != "" && w.staysInside(s.Base, skills) {
		s.SkillsDir = filepath.Join(s.Base, skills)
	}
	if notes != "" && w.staysInside(s.Base, notes) {
		s.NotesDir = filepath.Join(s.Base, notes)
	}
}
