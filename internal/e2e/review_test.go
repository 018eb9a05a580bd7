//go:build e2e

package e2e

import (
	"os"
	"slices"
	"testing"
	"time"
)

// cronCommand is the command of the crontab line that the docs give.
const cronCommand = `cd "$HOME/proj" && PATH="$HOME/.local/bin:$HOME/go/bin:$PATH" claude -p "/memory-review" ` +
	`--allowedTools "Edit(/memory/**)" "Edit(/skills/**)" "Edit(/notes/**)" >> "$HOME/memory-review.log" 2>&1`

func TestWeeklyReviewRunsFromCron(t *testing.T) {
	onEachClient(t, func(t *testing.T, c *client) {
		const noted = "The staging cluster restarts every night"
		day := time.Now().UTC().AddDate(0, 0, -3)
		note := c.Write("notes/"+day.Format(time.DateOnly)+".md", "- "+noted+"\n")
		c.init("--layout", "layers")
		fact := "- " + noted + " (" + day.Format(time.DateOnly) + ")\n"
		if err := os.Chtimes(note, day, day); err != nil {
			t.Fatal(err)
		}

		cron := []string{"env", "-i", "HOME=" + c.Home, "LOGNAME=test", "SHELL=/bin/sh", "PATH=/usr/bin:/bin", "GIT_CONFIG_NOSYSTEM=1"}
		_, heard := c.converse(slices.Concat(cron, c.isolation, []string{"/bin/sh", "-c", "cd && " + cronCommand}), "/memory-review",
			bash("memhook review"),
			read(c.Path(projectIndex)),
			edit(c.Path(projectIndex), "# Memory\n", "# Memory\n\n"+fact),
			bash("memhook review --done"),
			say("Promoted one note."))

		wantAll(t, heard.opening(), "work through the brief")
		results := heard.results(t, ran, ran, ran, ran)
		wantAll(t, results[0], noted)
		wantAll(t, results[3], "recorded a review")
		wantEqual(t, "the log", c.Read("../memory-review.log"), "Promoted one note.\n")
		wantAll(t, c.Run("git", "show", "HEAD:"+projectIndex), fact)
		wantCount(t, c.memhook("review"), noted, 0)
	})
}
