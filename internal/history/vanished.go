package history

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"memhook/internal/claude"
	"memhook/internal/disk"
)

// vanishedFile lists the files that were deleted while no conversation was watching.
const vanishedFile = "memhook-vanished"

type vanished struct {
	Name string `json:"name"`
	Told bool   `json:"told,omitempty"`
}

// vanished returns those that are still missing.
func (r *Repo) vanished() []vanished {
	var list []vanished
	if data, err := disk.Read(r.file(vanishedFile)); err != nil || json.Unmarshal(data, &list) != nil {
		return nil
	}
	return slices.DeleteFunc(list, func(v vanished) bool {
		path, ok := r.Store.Path(v.Name)
		return !ok || disk.Exists(path)
	})
}

func (r *Repo) writeVanished(list []vanished) error {
	data, err := json.Marshal(list)
	if err != nil {
		return err
	}
	return disk.WriteCache(r.file(vanishedFile), data)
}

// noteVanished runs with every revision, so that a file that came back is forgotten:
// its next deletion may be meant. Deletions count only when unwatched.
func (r *Repo) noteVanished(ctx context.Context, changes []Change, unwatched bool) error {
	var paths []string
	for _, c := range changes {
		if path, ok := r.Store.Path(c.Name); ok && c.New == "" && unwatched {
			paths = append(paths, path)
		}
	}
	if len(changes) == 0 || len(paths) == 0 && !disk.Exists(r.file(vanishedFile)) {
		return nil
	}
	list := r.vanished()
	for _, path := range r.notTakenByGit(ctx, paths) {
		if name, _ := r.name(path); !slices.ContainsFunc(list, func(v vanished) bool { return v.Name == name }) {
			list = append(list, vanished{Name: name})
		}
	}
	return r.writeVanished(list)
}

// Vanished returns the paths of files that vanished between conversations and are still missing.
func (r *Repo) Vanished() []string { return r.vanishedPaths(r.vanished()) }

func (r *Repo) vanishedPaths(list []vanished) []string {
	var paths []string
	for _, v := range list {
		path, _ := r.Store.Path(v.Name)
		paths = append(paths, path)
	}
	return paths
}

// TellVanished returns those of Vanished that it has not returned before.
func (r *Repo) TellVanished(ctx context.Context) ([]string, error) {
	if !slices.ContainsFunc(r.vanished(), func(v vanished) bool { return !v.Told }) {
		return nil, nil
	}
	unlock, err := r.lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	var news []vanished
	list := r.vanished()
	for i, v := range list {
		if !v.Told {
			news, list[i].Told = append(news, v), true
		}
	}
	return r.vanishedPaths(news), r.writeVanished(list)
}

// notTakenByGit drops the missing files that a checkout, a stash or a sparse checkout explains:
// git knows the file, and does not miss it. Where git cannot say, a file has vanished.
func (r *Repo) notTakenByGit(ctx context.Context, paths []string) []string {
	tree := claude.WorkTree(r.Store.Real())
	if tree == "" || len(paths) == 0 {
		return paths
	}
	ctx, cancel := context.WithTimeout(ctx, commitBudget) // the save must still have time
	defer cancel()
	known, _ := r.askAbout(ctx, tree, "log", "--all", "--reflog", "--full-history", "--no-renames", "--no-show-signature", "--format=", "--name-only", "-z")
	index, _ := r.askAbout(ctx, tree, "ls-files", "-t", "-z")
	rels := make(map[string]string, len(paths))
	for _, path := range paths {
		rels[path], _ = disk.Rel(tree, disk.Resolve(path))
	}
	ignored, _ := userGit(tree, r.environ).ignored(ctx, maps.Values(rels))
	taken := map[string]bool{}
	for _, rel := range records(known) {
		taken[strings.TrimPrefix(rel, "\n")] = true
	}
	for rel := range ignored {
		taken[rel] = false
	}
	for _, record := range records(index) {
		taken[record[2:]] = record[0] == 'S'
	}
	return slices.DeleteFunc(paths, func(path string) bool { return taken[rels[path]] })
}
