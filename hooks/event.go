package hooks

import (
	"errors"
	"fmt"
	"io"

	"github.com/tidwall/gjson"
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
