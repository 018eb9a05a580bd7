//go:build unix

package history

import (
	"os/exec"
	"syscall"
)

// detach gives git a session of its own: no terminal for a signer to prompt on, and a group to stop.
// SIGTERM lets git remove its locks.
func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
}

// killGroup ends whatever ignored SIGTERM.
func killGroup(cmd *exec.Cmd) {
	if cmd.Process != nil {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
	}
}
