// Package seeded runs property tests so that every run is the same.
package seeded

import (
	"errors"
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// Check is rapid.Check with a fixed seed, and no failure files.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if err := errors.Join(flag.Set("rapid.seed", "20270102"), flag.Set("rapid.nofailfile", "true")); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, property)
}
