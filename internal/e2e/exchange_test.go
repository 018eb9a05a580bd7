//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// request is one call of the Messages API. It holds the whole conversation up to then.
type request struct{ body gjson.Result }

// text is all that the model reads in the request, its tools aside.
func (r request) text() string {
	return plain(r.body.Get("system")) + plain(r.body.Get("messages"))
}

// plain joins the texts in a message, a block or a list of either.
func plain(v gjson.Result) string {
	switch {
	case v.IsArray():
		var all strings.Builder
		for _, item := range v.Array() {
			all.WriteString(plain(item))
		}
		return all.String()
	case v.IsObject():
		return plain(v.Get("text")) + plain(v.Get("content"))
	case v.Exists():
		return v.String() + "\n"
	}
	return ""
}

// exchange is the requests of a run or a turn, of which there is at least one.
type exchange []request

// opening is what the model read before its first move.
func (e exchange) opening() string { return e[0].text() }

// whole is what the model had read by its last move.
func (e exchange) whole() string { return e[len(e)-1].text() }

// results returns what came of the conversation's tool calls, which must be one for each in failed.
func (e exchange) results(t *testing.T, failed ...bool) []string {
	t.Helper()
	blocks := e[len(e)-1].body.Get(`messages.#.content.#(type=="tool_result")#|@flatten`).Array()
	if len(blocks) != len(failed) {
		t.Fatalf("%d tool results, want %d: %s", len(blocks), len(failed), blocks)
	}
	texts := make([]string, len(blocks))
	for i, block := range blocks {
		if texts[i] = plain(block); block.Get("is_error").Bool() != failed[i] {
			t.Fatalf("tool call %d: failed is %t, want %t:\n%s", i+1, !failed[i], failed[i], texts[i])
		}
	}
	return texts
}

// The outcomes of a tool call, for results.
const (
	ran     = false
	refused = true
)

// Words that every English checklist has: at Stop, and in its short form for a headless run.
const (
	stopChecklist  = `"Nothing to save" is a fine answer`
	startChecklist = "before your final answer, save what this run taught you"
)

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, tail(text))
		}
	}
}

func wantCount(t *testing.T, text, part string, want int) {
	t.Helper()
	if got := strings.Count(text, part); got != want {
		t.Errorf("%q comes %d times, want %d, in:\n%s", part, got, want, tail(text))
	}
}

func wantEqual(t *testing.T, what, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s is:\n%s\nwant:\n%s", what, tail(got), tail(want))
	}
}

// tail keeps the client's long system prompt out of a failure's message.
func tail(text string) string { return strings.ToValidUTF8(text[max(0, len(text)-3000):], "") }
