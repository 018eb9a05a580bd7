package hooks

import (
	"fmt"
	"path/filepath"

	"memhook/internal/disk"
	"memhook/internal/history"
	"memhook/internal/memory"
	"memhook/internal/quote"
	"memhook/internal/session"
	"memhook/internal/tidy"
)

// staleIndexes names the imported indexes of `memhook index` that are out of date. It reads a folder's
// documents only when one of them has changed.
func (c *call) staleIndexes(project *session.Project) []string {
	var lines []string
	for _, f := range c.client.Load().Files {
		if f.ImportedBy == "" || !tidy.IsGenerated(f.Text) {
			continue
		}
		dir := filepath.Dir(f.Path)
		files, _ := memory.FilesBelow(dir)
		shape := c.workspace().Shape(dir)
		state := disk.Fingerprint(history.Digest(files), fmt.Sprint(shape))
		if project.Fresh[f.Path] == state {
			continue
		}
		if index, err := tidy.Index(dir, shape); err != nil || index.Fresh() {
			session.Set(&project.Fresh, f.Path, state)
		} else {
			lines = append(lines, fmt.Sprintf("%s is out of date, so newer documents may be missing from it. `memhook index %s --write` rebuilds it.",
				quote.Clip(c.workspace().Display(f.Path), 200), quote.Path(c.workspace().Display(dir))))
		}
	}
	return lines
}
