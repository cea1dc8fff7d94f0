package terminal

import (
	"os"
	"os/signal"
	"time"

	"golang.org/x/sys/unix"
)

// CanSuspend says whether Suspend does anything.
const CanSuspend = true

// SuspendSignals are what Ctrl-Z sends outside raw mode. A process that has ever
// caught one can no longer use Suspend.
var SuspendSignals = []os.Signal{unix.SIGTSTP}

// Suspend stops the process group, as Ctrl-Z does outside raw mode, and returns
// when it is continued. The Terminal must be closed meanwhile.
func Suspend() {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, unix.SIGCONT)
	defer signal.Stop(continued)
	_ = unix.Kill(0, unix.SIGTSTP)
	select {
	case <-continued:
	case <-time.After(time.Second): // with no shell to continue it, the kernel does not stop it
	}
}

// InBackground reports whether another job has the terminal. Open would then
// take that job's modes for the ones to restore.
func InBackground() bool {
	tty, err := os.Open("/dev/tty")
	if err != nil {
		return false
	}
	defer tty.Close()
	group, err := unix.IoctlGetUint32(int(tty.Fd()), unix.TIOCGPGRP)
	return err == nil && int(group) != unix.Getpgrp()
}
