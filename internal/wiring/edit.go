package wiring

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"memhook/internal/claude"
)

// Empties remembers the containers that were there, and empty, before Add filled them: their text by their
// keys joined with dots, "" for the top. Remove keeps those, and drops any other that it empties.
type Empties map[string]string

// Add wires a command into a settings file's text, leaving one hook of memhook's for each event.
func Add(file, command string, empties Empties) (string, error) {
	text := claude.Decode(file)
	if strings.TrimSpace(text) == "" {
		empties[""], text = text, "{}\n"
	}
	d, err := open(text)
	if err != nil {
		return "", err
	}
	want := Hooks(command)
	for _, hook := range want {
		if !slices.ContainsFunc(find(d.text), func(w wired) bool { return w.serves(hook) }) {
			if err := d.add(hook, empties); err != nil {
				return "", err
			}
		}
	}
	d.removeHooks(empties, func(w wired) bool {
		i := slices.IndexFunc(want, w.serves)
		if i >= 0 {
			want = slices.Delete(want, i, i+1)
		}
		return i < 0
	})
	return d.close(file)
}

// Remove takes memhook's hooks out of a settings file's text.
func Remove(file string, empties Empties) (string, error) {
	text := claude.Decode(file)
	if strings.TrimSpace(text) == "" {
		return file, nil
	}
	d, err := open(text)
	if err != nil {
		return "", err
	}
	d.removeHooks(empties, func(wired) bool { return true })
	if blank, ok := empties[""]; ok && strings.TrimSpace(blank) == "" && d.text == "{}\n" {
		marked := claude.ApplyWrite(file, blank+"x") // an empty text would lose the BOM
		return marked[:strings.LastIndexByte(marked, 'x')], nil
	}
	return d.close(file)
}

func open(text string) (*document, error) {
	var syntax *json.SyntaxError
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); errors.As(err, &syntax) {
		return nil, fmt.Errorf("line %d is not valid JSON: %w", 1+strings.Count(text[:min(int(syntax.Offset), len(text))], "\n"), err)
	}
	if !gjson.Parse(text).IsObject() {
		return nil, claude.ErrMalformed
	}
	return newDocument(text), nil
}

func (d *document) close(file string) (string, error) {
	switch {
	case d.text == claude.Decode(file):
		return file, nil
	case !claude.Lossless(file):
		return "", errors.New("it is not valid UTF-8")
	case !json.Valid([]byte(d.text)):
		return "", errors.New("the edit would break the JSON")
	}
	return claude.ApplyWrite(file, d.text), nil
}

func (d *document) add(hook Hook, empties Empties) error {
	keys := []string{"hooks", hook.Event}
	values := []string{`"hooks":{"` + hook.Event + `":[` + hook.json() + `]}`, `"` + hook.Event + `":[` + hook.json() + `]`, hook.json()}
	// Go as deep as the containers exist, and add what is missing there.
	depth, container := 0, d.root()
	for ; depth < len(keys); depth++ {
		next, ok := d.at(keys[:depth+1]...)
		if !ok {
			break
		}
		if container = next; d.text[next.start] != "{["[depth] {
			return fmt.Errorf("%s is not a JSON %s", strings.Join(keys[:depth+1], "."), []string{"object", "array"}[depth])
		}
	}
	name := strings.Join(keys[:depth], ".")
	if _, known := empties[name]; len(d.members(container)) == 0 && !known {
		empties[name] = d.text[container.start:container.end]
	}
	d.insert(container, values[depth])
	return nil
}

func (d *document) removeHooks(empties Empties, unwanted func(wired) bool) {
	found := slices.DeleteFunc(find(d.text), func(w wired) bool { return !unwanted(w) })
	for _, w := range slices.Backward(found) {
		keys := []string{"hooks", w.Event, strconv.Itoa(w.group), "hooks", strconv.Itoa(w.handler)}
		d.remove(keys, empties)
	}
}

// remove deletes the member at keys, and with it each container that holds nothing else.
func (d *document) remove(keys []string, empties Empties) {
	const group = 3 // a group goes with its last handler, whatever matcher it has
	parent := keys[:len(keys)-1]
	container, _ := d.at(parent...)
	empty, wasThere := empties[strings.Join(parent, ".")]
	switch alone := len(d.members(container)) == 1; {
	case len(parent) == group:
		d.remove(parent, empties)
	case !alone:
		d.delete(container, keys[len(keys)-1])
	case wasThere && strings.TrimSpace(empty) != "":
		d.replace(container.start, container.end, empty)
	case len(parent) == 0:
		d.replace(container.start, container.end, "{}")
	default:
		d.remove(parent, empties)
	}
}
