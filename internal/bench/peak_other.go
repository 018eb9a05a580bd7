//go:build !linux

package main

import "errors"

// trace needs Linux: elsewhere, what a parent learns of a process's memory can include git's.
func trace(command) (output string, peak int64, err error) { return "", 0, errors.ErrUnsupported }
