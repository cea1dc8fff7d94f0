package rig

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"netsnake/scripts/internal/proc"
)

// A Process is a program that runs without a terminal.
type Process struct {
	t      *testing.T
	cmd    *exec.Cmd
	dir    string // holds its output
	exited chan struct{}
}

// A Result is a program's exit status and output.
type Result struct {
	Status         int // -1 if a signal killed it
	Stdout, Stderr string
}

// Start starts a command line. It is killed if it outlives the test.
func Start(t *testing.T, argv ...string) *Process {
	t.Helper()
	return start(t, nil, argv)
}

// start sends standard error to log, if that is not nil.
func start(t *testing.T, log *os.File, argv []string) *Process {
	t.Helper()
	p := &Process{t: t, cmd: exec.Command(argv[0], argv[1:]...), dir: t.TempDir(), exited: make(chan struct{})}
	p.cmd.Env = append(os.Environ(), "XDG_CONFIG_HOME="+p.dir) // a client remembers servers' keys there
	// In a session of its own it has no terminal.
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGKILL}

	// With pipes, Wait would also wait for any daemon that the program leaves.
	stdout, err := os.Create(filepath.Join(p.dir, "stdout"))
	check(t, err)
	defer stdout.Close()
	stderr, err := os.Create(filepath.Join(p.dir, "stderr"))
	check(t, err)
	defer stderr.Close()
	p.cmd.Stdout, p.cmd.Stderr = stdout, cmp.Or(log, stderr)

	check(t, p.cmd.Start())
	go func() {
		_ = p.cmd.Wait() // the status is in ProcessState
		close(p.exited)
	}()
	t.Cleanup(p.Kill)
	return p
}

// Run runs a command line to its end.
func Run(t *testing.T, argv ...string) Result {
	t.Helper()
	return Start(t, argv...).Wait()
}

// Output runs a command line that must succeed, and returns its standard output.
func Output(t *testing.T, argv ...string) string {
	t.Helper()
	got := Run(t, argv...)
	if got.Status != 0 {
		t.Fatalf("%v: %+v", argv, got)
	}
	return got.Stdout
}

// Signal sends a signal, unless the program has exited.
func (p *Process) Signal(s syscall.Signal) { _ = p.cmd.Process.Signal(s) }

// Kill kills the program, and waits until it has gone.
func (p *Process) Kill() {
	p.Signal(syscall.SIGKILL)
	<-p.exited
}

// Proc returns the program's entry in /proc.
func (p *Process) Proc() proc.Process { return proc.Process(p.cmd.Process.Pid) }

// Wait waits for the program to exit.
func (p *Process) Wait() Result {
	p.t.Helper()
	if !pollOn(p.exited, p.Exited) {
		p.t.Fatalf("%v has not exited; it printed:\n%s%s", p.cmd, p.stdout(), p.Log())
	}
	return Result{exitStatus(p.cmd.Args, p.cmd.ProcessState.ExitCode()), p.stdout(), p.Log()}
}

// WaitGone waits for a process that is not our child to exit.
func WaitGone(t *testing.T, pid string) {
	t.Helper()
	if !poll(func() bool { return read("/proc/"+strings.TrimSpace(pid), "cmdline") == "" }) {
		t.Fatalf("process %s has not exited", pid)
	}
}

// Exited reports whether the program has ended.
func (p *Process) Exited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// Log returns what the program has written to standard error so far.
func (p *Process) Log() string { return read(p.dir, "stderr") }

func (p *Process) stdout() string { return read(p.dir, "stdout") }

// read returns a file's text, which is empty until the file exists.
func read(dir, name string) string {
	text, _ := os.ReadFile(filepath.Join(dir, name))
	return string(text)
}

// WaitLog waits until the log matches a regular expression, and returns
// the match and its groups.
func (p *Process) WaitLog(pattern string) (match []string) {
	p.t.Helper()
	re := regexp.MustCompile(pattern)
	poll(func() bool {
		exited := p.Exited()
		match = re.FindStringSubmatch(p.Log())
		return match != nil || exited
	})
	if match == nil {
		p.t.Fatalf("the log of %v has no %s, and ends:\n%s", p.cmd, pattern, p.Log()[max(len(p.Log())-1000, 0):])
	}
	return match
}
