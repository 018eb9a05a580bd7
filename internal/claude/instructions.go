package claude

import (
	"path/filepath"
	"slices"

	"memhook/internal/disk"
)

// InstructionFiles lists the names that instructions can have in a project folder, rules aside.
func InstructionFiles(dir string) []string {
	var paths []string
	for _, name := range []string{claudeName, ".claude/" + claudeName, agentsName, ".claude/" + agentsName, localName} {
		paths = append(paths, filepath.Join(dir, name))
	}
	return paths
}

// InstructionFile is the file in dir that an addition to the project's instructions belongs in:
// one that loads already, or else a new one that switches no AGENTS.md off.
func (p *Project) InstructionFile(dir string) string {
	files := p.Load().Files
	for _, path := range InstructionFiles(dir) {
		personal := filepath.Base(path) == localName && !disk.Exists(filepath.Join(dir, agentsName))
		if !personal && slices.ContainsFunc(files, func(f File) bool { return f.Path == path && f.ImportedBy == "" }) {
			return path
		}
	}
	path := filepath.Join(dir, claudeName)
	if slices.ContainsFunc(files, func(f File) bool { return f.ImportedBy == "" && SwitchesOff(path, f.Path) }) {
		return filepath.Join(dir, agentsName)
	}
	return path
}

// SwitchesOff reports whether text in the file at path keeps another from loading by itself (testdata/load-order.json).
func SwitchesOff(path, other string) bool {
	name := filepath.Base(path)
	return (name == claudeName || name == localName) && filepath.Base(other) == agentsName
}
