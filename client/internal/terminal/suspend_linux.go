package terminal

import (
	"os"
	"os/signal"
	"time"

	"golang.org/x/sys/unix"
)

// CanSuspend says whether Suspend does anything.
const CanSuspend = true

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

// awaitForeground is tcdrain(3), on which the kernel stops a background job until
// fg. Without it, termbox would take the shell's own modes for those to restore.
func awaitForeground(tty int) { _ = unix.IoctlSetInt(tty, unix.TCSBRK, 1) }
