//go:build e2e

package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func TestCompactedIndexLoadsWhole(t *testing.T) {
	onEachClient(t, func(t *testing.T, c *client) {
		const cutNotice = "MEMORY.md was cut"
		c.init()
		index := c.autoIndex()
		c.writeGrownStore(index)
		store := gjson.Get(c.memhook("status", "--json"), `stores.#(kind=="auto")`)
		if store.Get("lines").Int() <= store.Get("max_lines").Int() || store.Get("chars").Int() <= store.Get("max_chars").Int() {
			t.Fatalf("the sample is not past both limits: %s", store)
		}
		grown := strings.Split(strings.TrimSpace(c.Read(index)), "\n")
		_, heard := c.headless(nil, say("Hello."))
		wantCount(t, heard.opening(), grown[len(grown)-1], 0)
		wantCount(t, heard.opening(), cutNotice, 1)

		c.memhook("compact", "--write")

		_, heard = c.headless(nil, say("Hello."))
		wantLoaded(t, heard.opening(), c.Read(index))
		wantCount(t, heard.opening(), cutNotice, 0)
		for n := range grownPins {
			wantAll(t, heard.opening(), grownPin(n))
		}
		reachable := c.Read(index)
		for _, path := range must(filepath.Glob(filepath.Join(filepath.Dir(index), "*.md"))) {
			if strings.Contains(c.Read(index), "("+filepath.Base(path)+")") {
				reachable += c.Read(path)
			}
		}
		for n := range grownTopics {
			wantAll(t, reachable, "("+grownTopic(n)+")")
		}
	})
}
