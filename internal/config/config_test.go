package config

import (
	"reflect"
	"strings"
	"testing"

	"memhook/internal/sandbox"
)

func load(t *testing.T, user, project string) (Config, error) {
	t.Helper()
	box := sandbox.New(t)
	return Load(box.Write("user.toml", user), box.Write("project.toml", project))
}

func TestProjectOverridesUser(t *testing.T) {
	got, err := load(t, `
ignore = ["a/**"]
language = "ja"
[index]
max_lines = 50
max_bytes = 900
[rules]
why = "off"
orphan = "deny"
`, `
ignore = ["b/**"]
strict = true
index.max_lines = 60
index.pin = ["!"]
project = { memory = 'docs\mem/', skills = "how", notes = "log" }
stop = { mode = "always", headless = true, checklist = ["Anything?"] }
commit = { on = "stop", prefix = "chore: " }
rules.why = "deny"
[folders."docs/kb"]
max = 9
[folders."docs/kb".sections.terms]
sort = "title"
`)
	want := Config{
		Ignore: []string{"a/**", "b/**"}, Strict: true, Language: Japanese,
		Index:   Index{MaxLines: 60, MaxBytes: 900, Pin: []string{"!"}},
		Project: Project{"docs/mem", "how", "log"},
		Stop:    Stop{StopAlways, []string{"Anything?"}, true},
		Commit:  Commit{On: OnStop, Prefix: "chore: "},
		Rules:   map[Rule]Level{Why: Deny, Orphan: Deny},
		Folders: map[string]Folder{"docs/kb": {Listing{Max: 9}, map[string]Listing{"terms": {Sort: "title"}}}},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v, %v\nwant %+v", got, err, want)
	}
}

func TestSavedOnWindows(t *testing.T) {
	c, err := load(t, "", "\ufeff\r\n[Stop]\r\nMode = \"OFF\"\r\n\r\n")
	if err != nil || c.Stop.Mode != StopOff {
		t.Errorf("got %+v, %v", c.Stop, err)
	}
}

func TestMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"\n[index]\nmax_line = 3":           "project.toml:3: index.max_line: unknown key",
		"[index]\nmax_lines = \"ten\"":      "project.toml:2: index.max_lines: must be a whole number",
		"[index]\nmax_lines = 0":            "project.toml:2: index.max_lines: must be a whole number",
		"[index]\npin = [\"\"]":             "project.toml:2: index.pin: must not hold",
		"\n\n[stopp]\nmode = 1":             "project.toml:3: stopp: unknown key",
		"\nstopp.mode = 1":                  "project.toml:2: stopp.mode: unknown key",
		"index = 3":                         "project.toml:1: index: must be a table",
		"[stop]\nmode = \"often\"":          `project.toml:2: stop.mode: must be one of ["auto" "always" "off"]`,
		"[rules]\nwhy = \"off\"\nx = \"a\"": "project.toml:3: rules.x: no such rule",
		"[project]\nmemory = \"../up\"":     "project.toml:2: project.memory: must be a folder inside",
		"[project]\nnotes = \".\"":          "project.toml:2: project.notes: must be a folder inside",
		"[project]\nskills = \"/etc\"":      "project.toml:2: project.skills: must be a folder inside",
		"ignore = [\"[a\"]":                 "project.toml:1: ignore: \"[a\" is not a valid glob",
		"strict = true\n[stop]\nmode = off": "project.toml:3: stop.mode: ",
	} {
		c, err := load(t, "", text)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
		if !reflect.DeepEqual(c, Default()) {
			t.Errorf("%q: got %+v, want the defaults", text, c)
		}
	}
}

func TestNeverHolds(t *testing.T) {
	if c, err := Load(t.TempDir(), ""); c.Commit.On != OnNever || err == nil {
		t.Errorf("with a file that cannot be read: commit.on = %q, %v", c.Commit.On, err)
	}
	const never = "[commit]\non = \"never\"\n"
	for name, files := range map[string][2]string{
		"over the project":          {never, "commit.on = \"stop\""},
		"beside an unknown key":     {never + "x = 1", "commit.on = \"stop\""},
		"beside a syntax error":     {"", never + "[[["},
		"without its quotes":        {"", "[commit]\non = never"},
		"project over user consent": {"commit.on = \"stop\"", never},
	} {
		if c, _ := load(t, files[0], files[1]); c.Commit.On != OnNever {
			t.Errorf("%s: commit.on = %q", name, c.Commit.On)
		}
	}
}
