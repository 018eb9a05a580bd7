package session

import (
	"os"
	"sync"
	"testing"
	"time"

	"memhook/internal/disk"
)

func TestUpdatesDoNotRace(t *testing.T) {
	file := In(t.TempDir()).Project("/p")
	var wg sync.WaitGroup
	for range 16 {
		wg.Go(func() {
			if err := file.Update(func(p *Project) { p.Wait++ }); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	info, err := os.Stat(file.path)
	if got := file.Read().Wait; got != 16 || err != nil || info.Mode().Perm() != disk.Private {
		t.Errorf("got %d, %v, %v", got, info, err)
	}
}

func TestStoredFormats(t *testing.T) {
	file := In(t.TempDir()).Project("/p")
	for text, want := range map[string]int{`{"format":1,"state":{"wait":4}}`: 5, `{"format":1,"sta`: 1, `{"format":2,"state":{"wait":4}}`: 4} {
		if err := disk.Write(file.path, []byte(text), disk.Private); err != nil {
			t.Fatal(err)
		}
		if err := file.Update(func(p *Project) { p.Wait++ }); file.Read().Wait != want || (err != nil) != (want == 4) {
			t.Errorf("%s: got %d, %v", text, file.Read().Wait, err)
		}
	}
}

func TestPrune(t *testing.T) {
	state := In(t.TempDir())
	file := state.Conversation("../../odd\nid")
	if err := file.Update(func(c *Conversation) { c.Offset = 7 }); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ days, want int64 }{{29, 7}, {31, 0}} {
		if state.Prune(time.Now().AddDate(0, 0, int(c.days))); file.Read().Offset != c.want {
			t.Errorf("after %d days: %+v", c.days, file.Read())
		}
	}
}
