package memory

import (
	"path/filepath"

	"memhook/internal/claude"
	"memhook/internal/disk"
)

// Find returns the store of a file or folder that the user names, in this project or anywhere else:
// the workspace that it belongs to, the store or nil, and the path as the store spells it.
// Being named makes any folder that holds an index a store, unless it is a project's root or HOME.
func (w *Workspace) Find(path string) (*Workspace, *Store, string) {
	const maxUp = 4
	path = filepath.Join(disk.Resolve(filepath.Dir(path)), filepath.Base(path))
	if s, inStore := w.holder(disk.Resolve(path)); s != nil && w.Exists(s) {
		return w, s, inStore
	}
	owner := w
	dir := path
	for range maxUp {
		if dir = filepath.Dir(dir); filepath.Base(dir) == ".claude" || dir == w.Project.Start {
			continue
		}
		other := Open(w.Project.Env, dir)
		if s, inStore := other.holder(disk.Resolve(path)); s != nil && other.Exists(s) && s.Base != "" {
			return other, s, inStore
		}
		if owner == w && !disk.Within(w.Base, path) {
			owner = other
		}
	}
	if owner.Project.IsInstruction(path) {
		return owner, nil, ""
	}
	for dir, up := path, 0; up < maxUp; dir, up = filepath.Dir(dir), up+1 {
		if !hasIndex(dir) {
			continue
		}
		if isProject(dir) || disk.Within(dir, w.Project.Start) && dir != path || disk.Within(dir, w.Project.Home) || dir == w.Project.ConfigDir {
			break
		}
		return w, &Store{Kind: Project, Dir: dir, completed: true}, path
	}
	return owner, nil, ""
}

func isProject(dir string) bool {
	for _, path := range append(claude.InstructionFiles(dir), filepath.Join(dir, ".git"), filepath.Join(dir, ".claude")) {
		if disk.Exists(path) {
			return true
		}
	}
	return false
}
