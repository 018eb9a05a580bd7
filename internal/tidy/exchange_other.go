//go:build !linux && !darwin

package tidy

import "errors"

func exchangeAtOnce(_, _ string) error { return errors.ErrUnsupported }
