package cue

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

func tuningSet(tb testing.TB) (prompts []string, kinds []Kind) {
	tb.Helper()
	data, err := os.ReadFile("testdata/tuning.tsv")
	if err != nil {
		tb.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		label, prompt, _ := strings.Cut(strings.TrimSpace(line), "\t")
		kind := slices.Index([]string{"none", "remember", "preference", "correction"}, label)
		if kind < 0 {
			tb.Fatalf("unknown label in %q", line)
		}
		prompts, kinds = append(prompts, strings.ReplaceAll(prompt, `\n`, "\n")), append(kinds, Kind(kind))
	}
	return prompts, kinds
}

// The rules were tuned on this set, so it catches regressions and says nothing of unseen prompts.
func TestTuningSet(t *testing.T) {
	prompts, kinds := tuningSet(t)
	var cues, reported, hits, exact int
	for i, prompt := range prompts {
		got, want := Find(prompt).Kind, kinds[i]
		if got != want {
			t.Logf("got %d, want %d: %s", got, want, prompt)
		}
		if want != None {
			cues++
		}
		if got != None {
			reported++
		}
		if got != None && want != None {
			hits++
		}
		if got != None && got == want {
			exact++
		}
	}
	t.Logf("%d prompts: %d cues, %d reported, %d rightly, %d with the right kind", len(prompts), cues, reported, hits, exact)
	if 100*hits < 98*reported || 100*hits < 96*cues || 100*exact < 96*hits {
		t.Error("want 98% precision, 96% recall and 96% of kinds right")
	}
}

func TestFind(t *testing.T) {
	log := strings.Repeat("2027-01-02 10:00:00 never use this socket again\n", 1000)
	for _, c := range []struct {
		prompt string
		want   Cue
	}{
		{"No, use pnpm, not npm. Then run the build.", Cue{Correction, "No, use pnpm, not npm. Then run the build."}},
		{"Fix the header. From now on, sign every commit you make. Thanks.", Cue{Preference, "From now on, sign every commit you make."}},
		{"Staging is on port 8443. Remember that.", Cue{Remember, "Staging is on port 8443. Remember that."}},
		{"Always use tabs. You edited the wrong file, by the way.", Cue{Correction, "You edited the wrong file, by the way."}},
		{"直して。今後はコミットの前にテストを流してください。", Cue{Preference, "今後はコミットの前にテストを流してください。"}},
		{"Explain this\n```\nAlways use tabs.\n```", Cue{}},
		{"> Always use tabs.\nWho wrote it?", Cue{}},
		{"Here is the review comment:\nYou forgot the tests.", Cue{}},
		{log + "From now on, read the logs before you guess.", Cue{Preference, "From now on, read the logs before you guess."}},
		{log, Cue{}},
	} {
		if got := Find(c.prompt); got != c.want {
			t.Errorf("Find(%.80q) = %+v, want %+v", c.prompt, got, c.want)
		}
	}
}

func TestJapanese(t *testing.T) {
	for _, c := range []struct {
		text      string
		ja, known bool
	}{
		{"テストを直して", true, true},
		{"useEffect の cleanup を fetchUser に追加して", true, true},
		{"これ直して\nThe build failed in the second step of the job", true, true},
		{"Change the label to 「保存しました」", false, true},
		{"Why is 保存しました shown in the header?", false, true},
		{"请帮我修复这个测试", false, true},
		{"請把「ありがとう」翻譯成中文", false, true},
		{"fix the failing test", false, true},
		{"ok", false, false},
		{"git push origin main", false, false},
		{"x = f(a, b)", false, false},
	} {
		if ja, known := Japanese(c.text); ja != c.ja || known != c.known {
			t.Errorf("Japanese(%q) = %v, %v", c.text, ja, known)
		}
	}
}

func TestHugePromptTakesBoundedTime(t *testing.T) {
	for _, unit := range []string{"you ", "the you that ", "we, ", "「", "' ", "その", "你", "a.\n"} {
		prompt := strings.Repeat(unit, 10<<20/len(unit))
		start := time.Now()
		Find(prompt)
		if took := time.Since(start); took > 10*time.Second {
			t.Errorf("%q repeated took %v", unit, took)
		} else {
			t.Logf("%q: %v", unit, took)
		}
	}
}

func FuzzFind(f *testing.F) {
	for _, seed := range []string{"No, use `pnpm`.", "違う、「これ」です", "记住：\n```\nx\n```", "it's 'a' e.g. b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, prompt string) {
		got := Find(prompt)
		if (got.Kind == None) != (got.Quote == "") || utf8.ValidString(prompt) && !utf8.ValidString(got.Quote) {
			t.Errorf("Find(%q) = %+v", prompt, got)
		}
		if ja, known := Japanese(prompt); ja && !known {
			t.Errorf("Japanese(%q) is true but not known", prompt)
		}
	})
}

func BenchmarkFind(b *testing.B) {
	prompts, _ := tuningSet(b)
	for i := 0; b.Loop(); i++ {
		Find(prompts[i%len(prompts)])
	}
}
