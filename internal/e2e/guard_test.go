//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"testing"
)

func TestOversizedIndexIsRefused(t *testing.T) {
	onEachClient(t, func(t *testing.T, c *client) {
		c.init()
		index := c.Write(c.autoIndex(), facts(1, 199))
		_, heard := c.headless(allow("Bash"),
			read(index),
			write(index, facts(1, 203)),
			edit(index, facts(199, 199), facts(199, 204)),
			bash(fmt.Sprintf("cat >> '%s' <<'END'\n%sEND", index, facts(200, 205))),
			say("The index is full."))
		results := heard.results(t, ran, refused, refused, refused)
		wantAll(t, results[1], "[index-size]", "203 lines", "service201")
		wantAll(t, results[2], "[index-size]", "204 lines", "service201")
		wantAll(t, results[3], "[index-size]", "205 lines", "no part of the command ran", "Stop retrying")
		wantEqual(t, "the index", c.Read(index), facts(1, 199))
	})
}

func TestFittingJapaneseIndexLandsAndLoads(t *testing.T) {
	onEachClient(t, func(t *testing.T, c *client) {
		c.init()
		text := japaneseIndex()
		if len(text) < 33_000 {
			t.Fatalf("the sample has only %d bytes", len(text))
		}
		_, heard := c.headless(nil, write(c.autoIndex(), text), say("Saved."))
		heard.results(t, ran)
		wantEqual(t, "the index", c.Read(c.autoIndex()), text)

		_, heard = c.headless(nil, say("Hello."))
		wantLoaded(t, heard.opening(), text)
	})
}

// wantLoaded checks that the model was sent each line of a file.
func wantLoaded(t *testing.T, sent, file string) {
	t.Helper()
	for line := range strings.Lines(file) {
		if !strings.Contains(sent, strings.TrimSpace(line)) {
			t.Fatalf("this line did not reach the model: %s", line)
		}
	}
}

func TestLossIsRefusedOnceAndCanBeUndone(t *testing.T) {
	onEachClient(t, func(t *testing.T, c *client) {
		c.init()
		wantLossRefusedOnce(t, c)
	})
}

// wantLossRefusedOnce has the model insist on cutting the auto index down, and then undoes that.
func wantLossRefusedOnce(t *testing.T, c *client) exchange {
	t.Helper()
	index := c.Write(c.autoIndex(), facts(1, 74))
	// The last line comes within the turn, so only the guard's own save can have it.
	shrink := write(index, facts(1, 6))
	_, heard := c.headless(nil, read(index), write(index, facts(1, 75)), shrink, shrink, say("Trimmed."))
	wantAll(t, heard.results(t, ran, ran, refused, ran)[2], "[lost-entries]", "send the same write again")
	wantEqual(t, "the index", c.Read(index), facts(1, 6))
	c.memhook("restore", index)
	wantEqual(t, "the restored index", c.Read(index), facts(1, 75))
	return heard
}

func TestScriptThatOverfillsTheIndexIsReportedOnce(t *testing.T) {
	onEachClient(t, func(t *testing.T, c *client) {
		c.init()
		index := c.Write(c.autoIndex(), facts(1, 199))
		_, heard := c.headless(allow("Bash"),
			bash(fmt.Sprintf("python3 - <<'END'\nwith open(%q, 'a') as f:\n    f.write(%q)\nEND", index, facts(200, 205))),
			bash("touch app.txt"),
			say("Appended."))
		heard.results(t, ran, ran)
		wantAll(t, heard[1].text(), "Nothing was reverted", "205 lines")
		wantCount(t, heard.whole(), "[index-size]", 1)
		wantEqual(t, "the index", c.Read(index), facts(1, 205))
	})
}
