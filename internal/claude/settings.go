package claude

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"memhook/internal/disk"
)

// Scope says whose a settings file or an instruction file is.
type Scope string

// The scopes.
const (
	ScopeManaged Scope = "managed"
	ScopeUser    Scope = "user"
	ScopeProject Scope = "project"
	ScopeLocal   Scope = "local"
)

// ErrMalformed is the Err of a settings file that does not hold a JSON object.
var ErrMalformed = errors.New("not a valid JSON object")

// SettingsFile is one of the client's settings files.
type SettingsFile struct {
	Scope Scope
	Path  string
	// JSON is a valid object, without a BOM. It is "" when Err is set.
	JSON string
	Err  error
}

// Settings returns the settings files that exist, weakest first.
func (p *Project) Settings() []SettingsFile {
	if p.settingsRead {
		return p.settings
	}
	p.settingsRead = true
	if p.ConfigDir != "" {
		p.addSettings(ScopeUser, p.ConfigDir, "settings.json")
	}
	p.addSettings(ScopeProject, p.Start, ".claude/settings.json")
	for _, dir := range slices.Compact([]string{p.Start, p.Root}) {
		p.addSettings(ScopeLocal, dir, ".claude/settings.local.json")
	}
	if disk.Exists(p.managed) {
		p.addSettings(ScopeManaged, p.managed, "managed-settings.json")
		dropIns := filepath.Join(p.managed, "managed-settings.d")
		entries, _ := os.ReadDir(dropIns) // few machines have the folder
		for _, entry := range entries {
			if name := entry.Name(); strings.HasSuffix(name, ".json") && name[0] != '.' {
				p.addSettings(ScopeManaged, dropIns, name)
			}
		}
	}
	return p.settings
}

func (p *Project) addSettings(scope Scope, dir, name string) {
	file := SettingsFile{Scope: scope, Path: filepath.Join(dir, name)}
	// In HOME, the user's file is the project's too.
	if slices.ContainsFunc(p.settings, func(f SettingsFile) bool { return f.Path == file.Path }) {
		return
	}
	if file.JSON, file.Err = readObject(file.Path); !disk.Missing(file.Err) {
		p.settings = append(p.settings, file)
	}
}

// readObject reads a file that holds a JSON object. A blank file is an empty object.
func readObject(path string) (string, error) {
	data, err := disk.Read(path)
	if err != nil {
		return "", err
	}
	text := Decode(string(data))
	if trim(text) == "" {
		return "{}", nil
	}
	// gjson's own check recurses without a limit.
	if !json.Valid([]byte(text)) || !gjson.Parse(text).IsObject() {
		return "", ErrMalformed
	}
	return text, nil
}

// Member returns the value under a chain of keys in a valid JSON text.
// Of keys that repeat it takes the last, as the client does; gjson.Get takes the first.
func Member(object string, keys ...string) gjson.Result {
	value := gjson.Parse(object)
	for _, key := range keys {
		if !value.IsObject() {
			return gjson.Result{}
		}
		var last gjson.Result
		value.ForEach(func(k, v gjson.Result) bool {
			if k.Str == key {
				last = v
			}
			return true
		})
		value = last
	}
	return value
}

// Setting returns the value under a chain of keys in the strongest settings file that has one.
func (p *Project) Setting(keys ...string) gjson.Result {
	for _, file := range slices.Backward(p.Settings()) {
		if value := Member(file.JSON, keys...); value.Exists() {
			return value
		}
	}
	return gjson.Result{}
}

// variable is an environment variable as the client sees it, after the settings' env has been applied.
func (p *Project) variable(name string) string {
	if value := p.Setting("env", name); value.Exists() {
		return value.String()
	}
	return p.Getenv(name)
}
