//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

// move is one reply of the scripted model: a call of a tool, or else a text that ends the turn.
type move struct{ tool, input, text string }

func say(text string) move { return move{text: text} }

func read(path string) move {
	return move{tool: "Read", input: fmt.Sprintf(`{"file_path":%s}`, quoted(path))}
}

func write(path, content string) move {
	return move{tool: "Write", input: fmt.Sprintf(`{"file_path":%s,"content":%s}`, quoted(path), quoted(content))}
}

func edit(path, from, to string) move {
	return move{tool: "Edit", input: fmt.Sprintf(`{"file_path":%s,"old_string":%s,"new_string":%s}`, quoted(path), quoted(from), quoted(to))}
}

func bash(command string) move {
	return move{tool: "Bash", input: fmt.Sprintf(`{"command":%s}`, quoted(command))}
}

func quoted(text string) []byte { return gjson.AppendJSONString(nil, text) }

// offScript is the reply once the script has run out, as after a checklist.
const offScript = "Nothing to save."

// model is a Messages API on loopback that replies from a script and keeps what it was sent.
type model struct {
	url string
	// transcripts returns what the client has written of its conversations so far.
	transcripts func() string

	mu       sync.Mutex
	script   []move
	requests []request
	served   int
	// latest is the turn's prompt, or else what marks its last tool result in a transcript.
	latest string
}

func newModel(t *testing.T, transcripts func() string) *model {
	m := &model{transcripts: transcripts}
	server := httptest.NewServer(m)
	t.Cleanup(server.Close)
	m.url = server.URL
	return m
}

// play sets the replies to a prompt, and forgets the requests so far.
func (m *model) play(prompt string, script ...move) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.script, m.requests, m.latest = script, nil, prompt
}

// heard returns the conversation's requests since play.
func (m *model) heard() exchange {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.requests)
}

// next picks the reply to a request, and a number that no other reply has.
func (m *model) next(ctx context.Context, body gjson.Result) (move, int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.served++
	// The client's side jobs, such as finding a title, come without tools.
	if body.Get("tools.#").Int() == 0 {
		return say(offScript), m.served
	}
	m.requests = append(m.requests, request{body})
	reply := say(offScript)
	if len(m.script) > 0 {
		reply, m.script = m.script[0], m.script[1:]
	}
	if reply.tool != "" {
		m.latest = fmt.Sprintf(`"tool_use_id":"toolu_%d"`, m.served)
	} else {
		m.outlastTranscriptLag(ctx)
	}
	return reply, m.served
}

// outlastTranscriptLag holds a turn's end back until the transcript has the turn. The client writes it a moment
// late, which any real model takes to answer. After an instant reply, Stop would find nothing of the turn.
func (m *model) outlastTranscriptLag(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for ctx.Err() == nil && !strings.Contains(m.transcripts(), m.latest) {
		time.Sleep(pollInterval)
	}
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	data, err := io.ReadAll(r.Body)
	if err != nil || r.Method != http.MethodPost || r.URL.Path != "/v1/messages" {
		http.NotFound(w, r)
		return
	}
	body := gjson.ParseBytes(data)
	reply, n := m.next(r.Context(), body)
	block, stop := `{"type":"text","text":""}`, "end_turn"
	delta := fmt.Sprintf(`{"type":"text_delta","text":%s}`, quoted(reply.text))
	if reply.tool != "" {
		block, stop = fmt.Sprintf(`{"type":"tool_use","id":"toolu_%d","name":%q,"input":{}}`, n, reply.tool), "tool_use"
		delta = fmt.Sprintf(`{"type":"input_json_delta","partial_json":%s}`, quoted(reply.input))
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range []string{
		fmt.Sprintf(`{"type":"message_start","message":{"id":"msg_%d","type":"message","role":"assistant","model":%s,"content":[],`+
			`"usage":{"input_tokens":1,"output_tokens":0}}}`, n, body.Get("model").Raw),
		`{"type":"content_block_start","index":0,"content_block":` + block + `}`,
		`{"type":"content_block_delta","index":0,"delta":` + delta + `}`,
		`{"type":"content_block_stop","index":0}`,
		`{"type":"message_delta","delta":{"stop_reason":"` + stop + `"},"usage":{"output_tokens":1}}`,
		`{"type":"message_stop"}`,
	} {
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", gjson.Get(event, "type"), event)
	}
}
