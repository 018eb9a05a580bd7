//go:build unix

package main

import (
	"fmt"
	"os"
	"sync"
	"testing"
)

func TestConversationsAtOnce(t *testing.T) {
	t.Parallel()
	p := newBusyProject(t)
	events := []string{"Stop", "Stop", "SessionEnd"}
	var texts []string
	var all sync.WaitGroup
	for n := range 16 {
		session := fmt.Sprint("conversation", n)
		text := func(turn int) string { return fmt.Sprintf("turn %d of %s\n", turn, session) }
		for turn := range events {
			texts = append(texts, text(turn))
		}
		all.Go(func() {
			for turn, event := range events {
				if err := os.WriteFile(p.Path("memory/"+session+".md"), []byte(text(turn)), 0o644); err != nil {
					t.Error(err)
				}
				p.send(event, session)
			}
		})
	}
	all.Wait()
	p.checkSettled(texts)
}
