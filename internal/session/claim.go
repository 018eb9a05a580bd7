package session

import (
	"time"

	"memhook/internal/disk"
)

// Claim records which conversation is about to write a file, so that another is not blamed for it.
// Without the record there is only a prompt too many, so it fails in silence.
func (s State) Claim(path, id string) {
	if file := s.path("sessions", path, ".claim"); file != "" {
		_ = overwrite(file, []byte(disk.Fingerprint(id)))
	}
}

// ClaimedByOther reports whether the last conversation to write a file since some time was not this one.
func (s State) ClaimedByOther(path, id string, since time.Time) bool {
	file := s.path("sessions", path, ".claim")
	writer, err := disk.ReadText(file)
	return err == nil && writer != disk.Fingerprint(id) && !disk.StampOf(file).Settled(since)
}
