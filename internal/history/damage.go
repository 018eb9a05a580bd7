package history

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"memhook/internal/disk"
)

// mend follows a save that git refused. A damaged history would refuse every later one too, so what cannot
// be laid out again moves to a subfolder, and a new history begins. Nothing is deleted.
func (r *Repo) mend(ctx context.Context, o Occasion, cause error) error {
	if r.layOut() != nil {
		return cause
	}
	if _, err := r.git().run(ctx, "rev-parse", "--git-dir"); err != nil {
		return cause // git itself is broken
	}
	// git also exits with a code on a full disk, but fsck writes nothing.
	if _, err := r.git().run(ctx, "fsck", "--no-dangling", "--no-progress"); exitCode(err) <= 0 {
		return r.save(ctx, o)
	}
	aside, err := os.MkdirTemp(r.Dir, "damaged-")
	if err != nil {
		return cause
	}
	for _, name := range []string{formatFile, manifestFile, "packed-refs", "refs", "objects", "HEAD", "config"} {
		if err := os.Rename(r.file(name), filepath.Join(aside, name)); err != nil && !disk.Missing(err) {
			return errors.Join(cause, err)
		}
	}
	if err = r.layOut(); err == nil {
		err = r.save(ctx, o)
	}
	return errors.Join(fmt.Errorf("it was damaged, so a new one begins; the old one is in %s", aside), err)
}
