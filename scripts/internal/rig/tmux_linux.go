package rig

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
)

// paneScript runs its arguments, records the terminal's modes before and after,
// and then keeps the pane open. $0 is the folder for its records. The client saves
// its state there, and $SSH_TTY keeps it off the speakers.
const paneScript = `cd "$0" || exit
unset NO_COLOR COLORTERM
export LC_ALL=C.UTF-8 TERM=screen XDG_CONFIG_HOME="$0" SSH_TTY=/dev/tty
trap : INT
stty -g >before
sh -c 'echo $$ >pid; exec "$@" 2>stderr' sh "$@"
status=$?
stty -g >after
printf '\033]2;exited\033\\'
echo $status >status
exec cat >/dev/null`

// A Terminal is a program in a tmux pane, on a tmux server of its own.
type Terminal struct {
	t       *testing.T
	dir     string
	control *controlClient
	hungUp  bool
}

var tmuxIsRecent = sync.OnceValue(func() bool { return exec.Command("tmux", "-D", "-N", "-V").Run() == nil })

// InTerminal starts a command line in a terminal of the given size.
func InTerminal(t *testing.T, width, height int, argv ...string) *Terminal {
	t.Helper()
	Need(t, "tmux")
	if !tmuxIsRecent() {
		skipOrFail(t, "tmux 3.2 or later")
	}
	dir, err := os.MkdirTemp(sharedDir, "") //nolint:usetesting // a test's name could make the socket's path too long
	check(t, err)
	term := &Terminal{t: t, dir: dir}

	server := Start(t, "tmux", "-S", term.socket(), "-f", os.DevNull, "-D")
	t.Cleanup(func() { // a program may save files as its terminal goes, so its folders must stay until it has exited
		server.Signal(syscall.SIGKILL)
		if pid := read(dir, "pid"); pid != "" && !term.hasExited() && !term.hungUp {
			WaitGone(t, pid)
		}
	})
	if !poll(func() bool {
		return exec.Command("tmux", "-S", term.socket(), "-N", "set", "-g", "status", "off").Run() == nil
	}) {
		t.Fatal("tmux does not start")
	}
	term.runClient(slices.Concat([]string{"new-session", "-d", "-x", strconv.Itoa(width), "-y", strconv.Itoa(height), Shell, "-c", paneScript, dir}, argv)...)
	term.control = attachControlClient(t, term.socket())
	return term
}

func (term *Terminal) socket() string { return filepath.Join(term.dir, "tmux") }

// tmux runs a tmux command, and returns its output.
func (term *Terminal) tmux(args ...string) string {
	term.t.Helper()
	out, err := term.control.run(args...)
	if err != nil {
		term.t.Fatalf("tmux %s: %v", args[0], err)
	}
	return out
}

// runClient runs a tmux command in a process of its own. It is for those that begin
// or end the session, which the control client needs.
func (term *Terminal) runClient(args ...string) {
	term.t.Helper()
	out, err := exec.Command("tmux", slices.Concat([]string{"-S", term.socket(), "-u"}, args)...).CombinedOutput()
	if err != nil {
		term.t.Fatalf("tmux %s: %v: %s", args[0], err, out)
	}
}

// Press presses keys, by tmux's names for them, all at once.
func (term *Terminal) Press(keys ...string) {
	term.t.Helper()
	term.tmux(slices.Concat([]string{"send-keys"}, keys)...)
}

// Type sends exactly these bytes, all at once.
func (term *Terminal) Type(raw string) {
	term.t.Helper()
	args := []string{"-H"}
	for _, b := range []byte(raw) {
		args = append(args, strconv.FormatUint(uint64(b), 16))
	}
	term.Press(args...)
}

// Paste pastes text, marked as such if the program has asked for that.
func (term *Terminal) Paste(text string) {
	term.t.Helper()
	term.tmux("set-buffer", text)
	term.tmux("paste-buffer", "-p")
}

// Resize gives the terminal a new size.
func (term *Terminal) Resize(width, height int) {
	term.t.Helper()
	term.tmux("resize-window", "-x", strconv.Itoa(width), "-y", strconv.Itoa(height))
}

// Signal sends the program a signal, unless it has exited.
func (term *Terminal) Signal(s syscall.Signal) {
	term.t.Helper()
	pid, err := strconv.Atoi(strings.TrimSpace(read(term.dir, "pid")))
	check(term.t, err)
	if !term.hasExited() {
		_ = syscall.Kill(pid, s) // it may be exiting
	}
}

// HangUp takes the terminal away, and waits until the program has gone too.
func (term *Terminal) HangUp() (stderr string) {
	term.t.Helper()
	term.runClient("kill-pane")
	term.hungUp = true
	WaitGone(term.t, read(term.dir, "pid"))
	return read(term.dir, "stderr")
}

// Screen returns the characters on the screen.
func (term *Terminal) Screen() string {
	term.t.Helper()
	return term.tmux("capture-pane", "-p")
}

// Colors returns the screen with the escape sequences that colour it.
func (term *Terminal) Colors() string {
	term.t.Helper()
	return term.tmux("capture-pane", "-p", "-e")
}

// Record returns a function that gives all that the program has written since.
func (term *Terminal) Record() func() string {
	term.t.Helper()
	term.tmux("pipe-pane", "cat >'"+filepath.Join(term.dir, "output")+"'")
	return func() string { return read(term.dir, "output") }
}

// Watch calls done with the screen, whenever that changes and now and then besides,
// until it returns true. It returns that screen.
func (term *Terminal) Watch(what string, done func(screen string) bool) (screen string) {
	term.t.Helper()
	seen := false
	pollOn(term.control.output, func() bool {
		exited := term.hasExited()
		screen = term.Screen()
		seen = done(screen)
		return seen || exited
	})
	if !seen {
		term.t.Fatalf("never saw %s; the screen and standard error:\n%s%s", what, screen, read(term.dir, "stderr"))
	}
	return screen
}

// WaitFor waits until text is on the screen, and returns the screen.
func (term *Terminal) WaitFor(text string) string {
	term.t.Helper()
	return term.Watch(strconv.Quote(text), func(screen string) bool { return strings.Contains(screen, text) })
}

func (term *Terminal) hasExited() bool { return read(term.dir, "status") != "" }

// Wait waits for the program to exit. It fails the test unless the program has
// left the terminal as it found it.
func (term *Terminal) Wait() Result {
	const want = "cursor=1 alternate=0\n"
	t := term.t
	t.Helper()
	// Once tmux has the title, it has all that the program wrote before it.
	if !poll(func() bool { return term.hasExited() && term.tmux("display", "-p", "#{pane_title}") == "exited\n" }) {
		t.Fatalf("the program has not exited; the screen:\n%s", term.Screen())
	}
	if before, after := read(term.dir, "before"), read(term.dir, "after"); before != after {
		t.Errorf("stty -g was\n%sand is now\n%s", before, after)
	}
	if got := term.tmux("display", "-p", "cursor=#{cursor_flag} alternate=#{alternate_on}"); got != want {
		t.Errorf("the terminal is left with %q, want %q", got, want)
	}
	status, err := strconv.Atoi(strings.TrimSpace(read(term.dir, "status")))
	check(t, err)
	return Result{Status: status, Stderr: read(term.dir, "stderr")}
}
