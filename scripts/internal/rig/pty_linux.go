package rig

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/creack/pty"
)

// OnPty starts a command line on a terminal of 80x24 with 256 colours, and returns the terminal's
// other end. With no tmux between, a reader sees each move at once. stop kills the program, as
// the end of the test does.
func OnPty(t *testing.T, argv ...string) (master *os.File, stop func()) {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Env = []string{"TERM=xterm-256color", "LANG=C.UTF-8", "XDG_CONFIG_HOME=" + t.TempDir(), "SSH_TTY=/dev/tty"}
	cmd.Stderr = &stderr
	attributes := &syscall.SysProcAttr{Setsid: true, Setctty: true, Pdeathsig: syscall.SIGKILL}
	master, err := pty.StartWithAttrs(cmd, &pty.Winsize{Rows: 24, Cols: 80}, attributes)
	check(t, err)
	stop = sync.OnceFunc(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		master.Close()
		if text := stderr.String(); strings.Contains(text, "DATA RACE") || text != "" && t.Failed() {
			t.Errorf("%v:\n%s", argv, text)
		}
	})
	t.Cleanup(stop)
	return master, stop
}
