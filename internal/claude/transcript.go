package claude

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"memhook/internal/disk"
)

const (
	// maxUnread is how far back from its end a transcript is read.
	maxUnread = 32 << 20
	// maxRow is the longest row that is looked at.
	maxRow = 4 << 20

	interruption = "[Request interrupted"
)

// StepKind says what a Step is.
type StepKind int

// The kinds.
const (
	Prompt  StepKind = iota // typed by a person; it starts a turn
	Aside                   // typed by a person during a turn
	Call                    // a tool call
	Outcome                 // its result
	Resumed                 // the client took the conversation up again by itself, as for a task notification
)

// Step is one thing that happened in a conversation (testdata/transcript.jsonl).
type Step struct {
	Kind StepKind
	// ID is the turn's for a Prompt, and the tool call's for a Call and its Outcome.
	ID string
	// Text is what was typed, or the command or file path that a Call names.
	Text string
	// Tool and Dir are a Call's tool and working folder.
	Tool, Dir string
	// Failed is set for a tool that ran and failed, Refused for one that was denied or interrupted.
	Failed, Refused bool
	// Task is the background task that the call started, or "".
	Task string
}

// ReadTranscript visits the steps after an offset that it returned before, and returns the next one.
// With no such offset, or one that no longer fits the file, it starts at the last turn.
func ReadTranscript(path string, offset int64, visit func(Step)) (int64, error) {
	f, info, err := disk.Open(path)
	if err != nil {
		return 0, err
	}
	defer f.Close()
	size := info.Size()
	if offset == size {
		return offset, nil
	}
	var last [1]byte
	if _, err := f.ReadAt(last[:], offset-1); err != nil || last[0] != '\n' && last[0] != '}' || size-offset > maxUnread {
		if offset, err = lastTurn(f, size); err != nil {
			return 0, err
		}
	}
	return readRows(f, offset, size, func(row []byte, at int64) { readRow(row, at, visit) })
}

// lastTurn looks for the last prompt in ever earlier stretches of the file. A turn that was interrupted
// had no Stop, and counts as one with the next.
func lastTurn(f *os.File, size int64) (int64, error) {
	for window := int64(256 << 10); ; window *= 8 {
		start, found, interrupted := max(0, size-min(window, maxUnread)), int64(-1), false
		_, err := readRows(f, start, size, func(row []byte, at int64) {
			if (at > start || at == 0) && gjson.GetBytes(row, "type").Str == "user" {
				interrupted = interrupted || found >= 0 && strings.HasPrefix(gjson.GetBytes(row, "message.content.0.text").Str, interruption)
				readRow(row, at, func(s Step) {
					if s.Kind == Prompt && !interrupted {
						found = at
					}
					interrupted = interrupted && s.Kind != Prompt
				})
			}
		})
		if found >= 0 || start == 0 || window >= maxUnread || err != nil {
			return max(found, start), err
		}
	}
}

// readRows visits each whole row from start to end, and returns where the rest begins.
func readRows(f *os.File, start, end int64, visit func(row []byte, at int64)) (int64, error) {
	r := bufio.NewReaderSize(io.NewSectionReader(f, start, end-start), int(min(end-start+1, 128<<10)))
	var long []byte
	for size := int64(0); ; {
		row, err := r.ReadSlice('\n')
		if size += int64(len(row)); size > int64(len(row)) || errors.Is(err, bufio.ErrBufferFull) {
			if size <= maxRow {
				long = append(long, row...)
			}
			row = long
		}
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
			continue
		case errors.Is(err, io.EOF) && !json.Valid(row): // the client is still writing it
			return start, nil
		case err != nil && !errors.Is(err, io.EOF):
			return start, err
		case size <= maxRow:
			visit(row, start)
		}
		start, size, long = start+size, 0, long[:0]
	}
}

// readRow goes by the top-level type, since bookkeeping rows repeat the messages.
func readRow(data []byte, at int64, visit func(Step)) {
	kind := gjson.GetBytes(data, "type").Str
	if kind != "user" && kind != "assistant" && kind != "attachment" {
		return
	}
	row := gjson.ParseBytes(data)
	if row.Get("isSidechain").Bool() {
		return
	}
	if kind == "attachment" {
		queued := row.Get("attachment")
		if queued.Get("type").Str == "queued_command" {
			if text, ok := typed(queued, queued.Get("prompt")); ok {
				visit(Step{Kind: Aside, Text: text})
			}
		}
		return
	}
	content, tools := row.Get("message.content"), false
	for _, block := range content.Array() {
		switch block.Get("type").Str {
		case "tool_use":
			input := block.Get("input")
			text := cmp.Or(input.Get("file_path").Str, input.Get("command").Str, input.Get("notebook_path").Str)
			visit(Step{Kind: Call, ID: block.Get("id").Str, Tool: block.Get("name").Str, Text: text, Dir: row.Get("cwd").Str})
		case "tool_result":
			tools = true
			visit(outcome(row, block))
		}
	}
	if kind == "user" && !tools && !row.Get("isMeta").Bool() && !row.Get("isCompactSummary").Bool() {
		if text, ok := typed(row, content); ok {
			visit(Step{Kind: Prompt, ID: cmp.Or(row.Get("promptId").Str, row.Get("uuid").Str, disk.Fingerprint(strconv.FormatInt(at, 10), text)), Text: text})
		} else {
			visit(Step{Kind: Resumed})
		}
	}
}

func outcome(row, block gjson.Result) Step {
	s := Step{Kind: Outcome, ID: block.Get("tool_use_id").Str}
	if block.Get("is_error").Bool() {
		s.Refused = row.Get("toolDenialKind").Exists() || row.Get("permissionDecision.decision").Str == "reject"
		s.Failed = !s.Refused
	} else if result := row.Get("toolUseResult"); result.IsObject() {
		s.Task = cmp.Or(result.Get("backgroundTaskId").Str, result.Get("agentId").Str, result.Get("taskId").Str)
	}
	return s
}

// typed returns what a person wrote in a row. Headless runs and older clients give no origin,
// so the client's own rows are also known by how they start.
func typed(row, content gjson.Result) (string, bool) {
	origin := row.Get("origin.kind").Str
	if origin != "" && origin != "human" {
		return "", false
	}
	text := content.Str
	for _, block := range content.Array() {
		if part := block.Get("text").Str; !strings.HasPrefix(part, "<ide_") && !strings.HasPrefix(part, "<system-reminder>") {
			text += part
		}
	}
	if strings.HasPrefix(text, "<command-message>") || strings.HasPrefix(text, "<command-") && origin == "human" {
		_, rest, _ := strings.Cut(text, "<command-args>") // a custom slash command
		args, _, _ := strings.Cut(rest, "</command-args>")
		return args, true
	}
	for _, own := range []string{"<command-", "<local-command-", "<bash-", "<task-notification>", interruption, "Stop hook feedback:"} {
		if strings.HasPrefix(text, own) {
			return "", false
		}
	}
	return text, content.Exists()
}
