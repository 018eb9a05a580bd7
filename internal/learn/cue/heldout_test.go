package cue

import (
	"os"
	"strings"
	"testing"
)

// The rules must never be tuned on this set, so the test prints scores and no prompt.
func TestHeldOut(t *testing.T) {
	data, err := os.ReadFile("testdata/heldout.tsv")
	if err != nil {
		t.Fatal(err)
	}
	type score struct{ prompts, cues, reported, hits int }
	scores := map[string]*score{"en": {}, "ja": {}, "zh": {}, "all": {}}
	for line := range strings.Lines(string(data)) {
		fields := strings.SplitN(strings.TrimSpace(line), "\t", 3)
		if strings.HasPrefix(line, "#") {
			continue
		}
		want, got := fields[1] != "none", Find(strings.ReplaceAll(fields[2], `\n`, "\n")).Kind != None
		for _, s := range []*score{scores[fields[0]], scores["all"]} {
			s.prompts++
			if want {
				s.cues++
			}
			if got {
				s.reported++
			}
			if want && got {
				s.hits++
			}
		}
	}
	for _, language := range []string{"en", "ja", "zh", "all"} {
		s := scores[language]
		t.Logf("%s: %d prompts, precision %.1f%% (%d of %d), recall %.1f%% (%d of %d)", language, s.prompts,
			100*float64(s.hits)/float64(s.reported), s.hits, s.reported, 100*float64(s.hits)/float64(s.cues), s.hits, s.cues)
	}
	if s := scores["all"]; s.prompts < 150 || 100*s.hits < 90*s.reported || 100*s.hits < 80*s.cues {
		t.Error("want 90% precision and 80% recall on at least 150 prompts")
	}
}
