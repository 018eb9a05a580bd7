package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// rerun returns a shell line that sets a trial up and runs it. The last command on the line is the one that is timed.
func (w *world) rerun(t trial) string {
	saved := 0
	save := func(text string) string {
		saved++
		path := filepath.Join(w.home, fmt.Sprint("input-", saved))
		w.do(writeTo(path, text))
		return path
	}
	line := []string{"cd " + shellWords(w.project)}
	for _, s := range append(t.setUp(), t.command) {
		line = append(line, s.shell(save))
	}
	return strings.Join(line, " && ")
}

func (c change) shell(save func(string) string) string {
	redirect := " > "
	if c.mode == os.O_APPEND {
		redirect = " >> "
	}
	return "cat " + shellWords(save(c.text)) + redirect + shellWords(c.path)
}

func (r removal) shell(func(string) string) string { return "rm -rf " + shellWords(string(r)) }

func (c command) shell(save func(string) string) string {
	line := "env -i " + shellWords(c.env...) + " " + shellWords(c.args...)
	if c.stdin == "" {
		return line
	}
	return "cat " + shellWords(save(c.stdin)) + " | " + line
}

func shellWords(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return strings.Join(quoted, " ")
}
