//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/gofrs/flock"
)

const clientPackage = "@anthropic-ai/claude-code"

// onEachClient runs a test on the newest version of Claude Code that memhook knows, and on the oldest that it supports.
func onEachClient(t *testing.T, test func(t *testing.T, c *client)) {
	t.Parallel()
	for _, version := range []string{"2.1.358", "2.1.280"} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			binary, err := installClient(version)
			if err != nil {
				t.Fatalf("installing Claude Code %s: %v", version, err)
			}
			test(t, newClient(t, binary))
		})
	}
}

// installClient returns the native binary of a version, which it fetches into the user's cache once.
func installClient(version string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "memhook-e2e", version)
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return "", err
	}
	lock := flock.New(dir + ".lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	if binary, err := nativeBinary(dir); err == nil {
		return binary, nil
	}
	// An install that was cut short must not pass for a whole one.
	partial := dir + ".partial"
	for _, leftover := range []string{dir, partial} {
		if err := os.RemoveAll(leftover); err != nil {
			return "", err
		}
	}
	// The install script only links the binary from the platform's package, where nativeBinary finds it anyway.
	npm := exec.Command("npm", "install", "--prefix", partial, "--ignore-scripts", "--include=optional", "--no-audit", "--no-fund",
		clientPackage+"@"+version)
	if out, err := npm.CombinedOutput(); err != nil {
		return "", fmt.Errorf("npm: %w\n%s", err, out)
	}
	if err := os.Rename(partial, dir); err != nil {
		return "", err
	}
	return nativeBinary(dir)
}

func nativeBinary(dir string) (string, error) {
	found, _ := filepath.Glob(filepath.Join(dir, "node_modules", clientPackage+"-*", "claude"))
	if len(found) == 0 {
		return "", fmt.Errorf("%s holds no native binary for this system", dir)
	}
	return found[0], nil
}
