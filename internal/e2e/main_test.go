//go:build e2e

package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

// repository is the top of the checkout, seen from this package.
const repository = "../.."

// patience is how long a test waits for anything. Only a failing test uses it up.
const patience = 90 * time.Second

const pollInterval = 25 * time.Millisecond

// builtMemhook is the path of the binary under test.
var builtMemhook string

func TestMain(m *testing.M) {
	if err := buildAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildAndRun(m *testing.M) error {
	dir, err := os.MkdirTemp("", "memhook-e2e-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	builtMemhook = filepath.Join(dir, "memhook")
	build := exec.Command("go", "build", "-buildvcs=false", "-o", builtMemhook, "./cmd/memhook")
	build.Dir, build.Env = repository, append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building memhook: %w\n%s", err, out)
	}
	m.Run()
	return nil
}

// dependOnSources lists the checkout's folders from inside a test. `go test` knows nothing of what a child
// process reads, and would otherwise replay a cached pass after memhook has changed.
var dependOnSources = sync.OnceFunc(func() {
	_ = filepath.WalkDir(repository, func(string, fs.DirEntry, error) error { return nil })
})

// must returns value, and ends the test run on an error in the tests' own set-up.
func must[T string | []string | []byte | int](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// waitFor polls until the condition holds.
func waitFor(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(pollInterval) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
