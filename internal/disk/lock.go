package disk

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// Lock takes the private lock file at path, creating its folder if need be, and waits for at most wait.
// The system frees the lock when its holder dies.
func Lock(path string, wait time.Duration) (unlock func(), err error) {
	lock := flock.New(path)
	held, err := lock.TryLock()
	if Missing(err) {
		if err = os.MkdirAll(filepath.Dir(path), 0o700); err == nil {
			held, err = lock.TryLock()
		}
	}
	if err == nil && !held {
		ctx, cancel := context.WithTimeout(context.Background(), wait)
		defer cancel()
		_, err = lock.TryLockContext(ctx, 2*time.Millisecond)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("another memhook still holds %s", path)
	}
	if err != nil {
		return nil, err
	}
	return func() { _ = lock.Unlock() }, nil
}
