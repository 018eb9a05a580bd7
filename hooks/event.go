package hooks

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unsafe"

	"github.com/tidwall/gjson"
)

const (
	maxEvent = 64 << 20
	maxDepth = 200
)

// event holds the fields that memhook uses. All but Name may be missing.
type event struct {
	Name, Session, Prompt, Transcript, Dir string
	Mode, Agent, Source                    string
	Tool, ToolUse                          string
	StopActive                             bool
	Duration                               float64 // of a tool call, in milliseconds
	input, tasks                           gjson.Result
}

func readEvent(r io.Reader) (event, error) {
	text, err := firstObject(r)
	if err != nil {
		return event{}, err
	}
	if !gjson.Valid(text) {
		return event{}, errors.New("the event on stdin is not valid JSON")
	}
	var e event
	gjson.Parse(text).ForEach(func(key, value gjson.Result) bool {
		if want := e.set(key.Str, value); want != "" && value.Type != gjson.Null {
			err = fmt.Errorf("the event's %s is not %s", key.Str, want)
		}
		return true
	})
	if err == nil && e.Name == "" {
		err = errors.New("the event has no hook_event_name")
	}
	return e, err
}

// set takes one field, and returns what it should have been if it is mistyped.
func (e *event) set(key string, value gjson.Result) (want string) {
	if field := e.textField(key); field != nil {
		if *field = value.Str; value.Type != gjson.String {
			return "a string"
		}
	}
	switch key {
	case "stop_hook_active":
		if e.StopActive = value.Bool(); !value.IsBool() {
			return "true or false"
		}
	case "tool_input":
		e.input = value
	case "background_tasks":
		e.tasks = value
	case "duration_ms":
		e.Duration = value.Num
	}
	return ""
}

func (e *event) textField(key string) *string {
	switch key {
	case "hook_event_name":
		return &e.Name
	case "session_id":
		return &e.Session
	case "prompt_id":
		return &e.Prompt
	case "transcript_path":
		return &e.Transcript
	case "cwd":
		return &e.Dir
	case "permission_mode":
		return &e.Mode
	case "agent_id":
		return &e.Agent
	case "source":
		return &e.Source
	case "tool_name":
		return &e.Tool
	case "tool_use_id":
		return &e.ToolUse
	}
	return nil
}

// text returns a string of the tool's input. It is read only when asked for, since content can be large.
func (e *event) text(key string) (string, error) {
	value := e.input.Get(key)
	if !e.input.IsObject() || value.Type != gjson.String {
		return "", fmt.Errorf("the event's tool_input.%s is missing or not a string", key)
	}
	return value.Str, nil
}

// runningTasks lists the ids of the background tasks that are still at work.
func (e *event) runningTasks() []string {
	var ids []string
	for _, task := range e.tasks.Array() {
		if status := task.Get("status").Str; status == "running" || status == "pending" || status == "" {
			ids = append(ids, task.Get("id").Str)
		}
	}
	return ids
}

// firstObject reads up to the brace that closes the first JSON object, since stdin may stay open.
// It also bounds the nesting, on which gjson would otherwise overflow the stack.
func firstObject(r io.Reader) (string, error) {
	const bom = "\ufeff" // PowerShell pipes one in
	var f framer
	data := make([]byte, 0, 4<<10)
	for start := -1; ; {
		if len(data) == cap(data) {
			// Unlike slices.Grow, make leaves fresh pages untouched.
			data = append(make([]byte, 0, min(max(4*len(data), 128<<10), maxEvent+1)), data...)
		}
		n, err := r.Read(data[len(data):cap(data)])
		data = data[:len(data)+n]
		for i := len(data) - n; start < 0 && i < len(data); i++ {
			if data[i] == '{' {
				start = i
			} else if strings.IndexByte(" \t\r\n"+bom, data[i]) < 0 {
				return "", errors.New("stdin does not hold a hook event, which is a JSON object in UTF-8; try `memhook --help`")
			}
		}
		switch closed := f.scan(data); {
		case f.depth > maxDepth:
			return "", fmt.Errorf("the event is nested more than %d levels deep", maxDepth)
		case closed && f.at <= maxEvent:
			return unsafe.String(&data[start], f.at-start), nil // nothing else holds data
		case len(data) > maxEvent:
			return "", errors.New("the event is larger than 64 MiB")
		case errors.Is(err, io.EOF) && start < 0:
			return "", errors.New("no hook event on stdin; try `memhook --help`")
		case errors.Is(err, io.EOF):
			return "", errors.New("the event on stdin is cut short")
		case err != nil:
			return "", err
		}
	}
}

// framer follows JSON's nesting through a buffer that grows.
type framer struct {
	at, depth int
	inString  bool
}

func (f *framer) scan(data []byte) (closed bool) {
	for f.at < len(data) && f.depth <= maxDepth {
		if f.inString {
			end := bytes.IndexByte(data[f.at:], '"')
			if end < 0 {
				f.at = len(data)
				break
			}
			f.at += end
			backslashes := f.at - len(bytes.TrimRight(data[:f.at], `\`))
			f.inString, f.at = backslashes%2 == 1, f.at+1
			continue
		}
		switch f.at++; data[f.at-1] {
		case '"':
			f.inString = true
		case '{', '[':
			f.depth++
		case '}', ']':
			if f.depth--; f.depth == 0 {
				return true
			}
		}
	}
	return false
}
