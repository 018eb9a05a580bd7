package memory

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"memhook/internal/claude"
	"memhook/internal/config"
	"memhook/internal/disk"
)

// Workspace is a project as memhook sees it: its config and its stores.
// It reads each thing once, when first asked, and is not safe for concurrent use.
type Workspace struct {
	Project *claude.Project
	Config  config.Config
	// ConfigErr names the config files that were left out for a mistake.
	ConfigErr error
	// ProjectConfig is the path of the project's config file, or "".
	ProjectConfig string
	// Base is the folder that the config's paths start from.
	Base string

	sites     []site
	possibles []*Store
}

// site is a folder that may hold a project store, with the client's view from there.
type site struct {
	dir     string
	project *claude.Project
}

// Open opens the project that Claude Code would see if started in dir.
func Open(env claude.Env, dir string) *Workspace {
	p := claude.OpenProject(env, dir)
	return OpenIn(p, p.Start)
}

// OpenIn reads the config of a project in which Claude Code works in cwd now.
func OpenIn(p *claude.Project, cwd string) *Workspace {
	w, env := &Workspace{Project: p}, p.Env
	if cwd != p.Start {
		// A worktree entered in mid-conversation has its own copy of the project's memory.
		if tree := claude.WorkTree(disk.Resolve(cwd)); tree != "" && tree != w.Project.Tree {
			if entered := claude.OpenProject(env, tree); entered.Root == w.Project.Root {
				w.addSites(entered)
			}
		}
	}
	w.Base = w.addSites(w.Project)
	userConfig := ""
	if env.ConfigDir != "" {
		userConfig = filepath.Join(env.ConfigDir, config.FileName)
	}
	for _, s := range w.sites {
		if file := filepath.Join(s.dir, ".claude", config.FileName); disk.Exists(file) && !disk.SameFile(file, userConfig) {
			w.Base, w.ProjectConfig = s.dir, file
			break
		}
	}
	w.Config, w.ConfigErr = config.Load(userConfig, w.ProjectConfig)
	return w
}

// addSites adds the folders from the start up to the top of its work tree, and returns the last.
// A repository in HOME holds dotfiles, and does not make HOME the top of every project.
func (w *Workspace) addSites(p *claude.Project) string {
	dir := p.Start
	w.sites = append(w.sites, site{dir, p})
	for p.Tree != "" && dir != p.Tree && !w.isHome(p.Tree) {
		dir = filepath.Dir(dir)
		w.sites = append(w.sites, site{dir, p})
	}
	return dir
}

func (w *Workspace) isHome(dir string) bool { return disk.SameFile(dir, w.Project.Home) }

// Ignored reports whether the config's ignore matches a file, or a folder above it.
func (w *Workspace) Ignored(file string) bool {
	for _, glob := range w.Config.Ignore {
		glob = strings.TrimSuffix(strings.TrimPrefix(glob, "./"), "/")
		if rest, ok := strings.CutPrefix(glob, "~/"); ok {
			glob = path.Join(filepath.ToSlash(w.Project.Home), rest)
		}
		name := filepath.ToSlash(file)
		if rel, ok := disk.Rel(w.Base, file); ok && !filepath.IsAbs(glob) {
			name = rel
		}
		if doublestar.MatchUnvalidated(glob+"/**", name) || doublestar.MatchUnvalidated(glob, name) ||
			doublestar.MatchUnvalidated(glob, path.Base(name)) {
			return true
		}
	}
	return false
}

// Indexes lists where this project's indexes are or may come to be, at the least cost.
func (w *Workspace) Indexes() []string {
	var paths []string
	for _, s := range w.possible() {
		paths = append(paths, s.Index())
	}
	return paths
}

// Stores lists the stores that exist.
func (w *Workspace) Stores() []*Store {
	return slices.DeleteFunc(w.AllStores(), func(s *Store) bool { return !w.Exists(s) })
}

// AllStores lists the stores that exist and the places where one may have been.
func (w *Workspace) AllStores() []*Store {
	var stores []*Store
	for _, s := range w.possible() {
		stores = append(stores, w.complete(s))
	}
	for _, f := range w.Project.Load().Files {
		if f.ImportedBy == "" || filepath.Base(f.Path) != claude.IndexName {
			continue
		}
		if !slices.ContainsFunc(stores, func(s *Store) bool { return s.Contains(f.Path) }) {
			stores = append(stores, w.complete(w.alone(f.Path)))
		}
	}
	return stores
}

// Exists reports whether there is a store in that place. A project's memory/ without an index is
// just a folder, unless the config names it.
func (w *Workspace) Exists(s *Store) bool {
	if s.Kind == Project && (s.Alone || w.Config.Project.Memory == "") {
		return hasIndex(s.Dir)
	}
	return disk.IsDir(s.Dir)
}

// hasIndex minds the letter case, also where the file system does not: memory/memory.md is no index.
func hasIndex(dir string) bool {
	index := filepath.Join(dir, claude.IndexName)
	if !disk.Exists(index) {
		return false
	}
	if !disk.SameFile(index, filepath.Join(dir, "memory.md")) {
		return true
	}
	entries, _ := os.ReadDir(dir)
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == claude.IndexName })
}

// Main returns the store that lessons go to: the project's if Claude Code gets to see it,
// else the auto store. It is nil when there is no store and auto memory is off.
func (w *Workspace) Main() *Store {
	var unloaded, auto *Store
	for _, s := range w.AllStores() {
		switch {
		case s.Kind == Auto:
			auto = s
		case s.Kind != Project || !w.Exists(s):
		case w.Loads(s):
			return s
		case unloaded == nil:
			unloaded = s
		}
	}
	if _, on := w.Project.AutoMemory(); auto != nil && (on || auto.Imported) {
		return auto
	}
	return unloaded
}

func (w *Workspace) projectAt(dir string) *claude.Project {
	for _, s := range w.sites {
		if s.dir == dir {
			return s.project
		}
	}
	return w.Project
}

// Display spells a path for a person in this project: from the start folder, or else whole.
func (w *Workspace) Display(path string) string {
	if rel, ok := disk.Rel(w.Project.Start, path); ok && !w.isHome(w.Project.Start) {
		return rel
	}
	return path
}

// Abbreviate is Display with ~ for HOME.
func (w *Workspace) Abbreviate(path string) string {
	path = w.Display(path)
	if rel, ok := disk.Rel(w.Project.Home, path); ok {
		return "~/" + rel
	}
	return path
}

// Shape is what the config says of the index that `memhook index` builds for a folder.
func (w *Workspace) Shape(dir string) config.Folder {
	rel, _ := disk.Rel(w.Base, disk.Resolve(dir))
	return w.Config.Folders[rel]
}
