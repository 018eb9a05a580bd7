//go:build unix

package cli

import "syscall"

// forbidCoreDumps keeps a crash from writing the event, and the secrets in it, into the user's project.
func forbidCoreDumps() { _ = syscall.Setrlimit(syscall.RLIMIT_CORE, &syscall.Rlimit{}) }
