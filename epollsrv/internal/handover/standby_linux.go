package handover

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

// standbyVariable is set for a standby.
const standbyVariable = "NETSNAKED_STANDBY"

// startStandby starts one with the descriptors that are now open across an exec.
func startStandby(path string, env []string) (Standby, error) {
	var pipe [2]int
	if err := unix.Pipe2(pipe[:], unix.O_CLOEXEC); err != nil {
		return Standby{}, os.NewSyscallError("pipe2", err)
	}
	input := os.NewFile(uintptr(pipe[0]), "pipe")
	defer input.Close()
	cmd := &exec.Cmd{Path: path, Args: os.Args, Env: append(env, standbyVariable+"=1"), Stdin: input, Stdout: os.Stdout, Stderr: os.Stderr}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // out of the reach of Ctrl-C
	if err := cmd.Start(); err != nil {
		return Standby{}, errors.Join(err, unix.Close(pipe[1]))
	}
	standby := Standby{PID: cmd.Process.Pid, Pipe: pipe[1]}
	_, _ = unix.FcntlInt(uintptr(standby.Pipe), unix.F_SETFD, 0) // fails only for one that is not open
	_ = cmd.Process.Release()                                    // dismiss waits for it by its number
	return standby, nil
}

// standBy returns at once unless this process is a standby, and otherwise when it has to take over.
func standBy() (orphaned bool) {
	if os.Getenv(standbyVariable) == "" {
		return false
	}
	_, _ = io.Copy(io.Discard, os.Stdin) // nothing is written to it
	return true
}

// dismiss cannot fail, since the standby is this process's child until it has been waited for.
func (s Standby) dismiss() {
	_ = unix.Kill(s.PID, unix.SIGKILL)
	_ = unix.Close(s.Pipe)
	go func() { _, _ = unix.Wait4(s.PID, nil, 0, nil) }()
}
