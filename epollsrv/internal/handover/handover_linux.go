package handover

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// stateVariable has the number of the descriptor from which to read an Inheritance.
	stateVariable = "NETSNAKED_STATE_FD"

	// trialLimit is how long the new program has to answer.
	trialLimit = 10 * time.Second

	// maxAnswer is how much of its output is kept.
	maxAnswer = 300
)

// Path returns where this program was started from. Call it at the start. That may be a symbolic
// link, which can later lead to another program.
func Path() (string, error) {
	running, err := os.Stat("/proc/self/exe")
	if path, lookErr := exec.LookPath(os.Args[0]); err == nil && lookErr == nil {
		if found, err := os.Stat(path); err == nil && os.SameFile(running, found) {
			return filepath.Abs(path)
		}
	}
	return os.Executable()
}

// A Successor is a program that has agreed to take over.
type Successor struct {
	path string
	file os.FileInfo
}

// Ask runs the program at a path with this one's arguments, to learn whether it could carry on from a state.
func Ask(path string, trial *Inheritance) (*Successor, error) {
	file, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	var input bytes.Buffer
	if err := trial.write(&input); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), trialLimit)
	defer cancel()
	var answer shortBuffer
	cmd := exec.CommandContext(ctx, path, append([]string{TrialFlag}, os.Args[1:]...)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &input, &answer, &answer, time.Second
	switch err, said := cmd.Run(), strings.TrimSpace(string(answer)); {
	case ctx.Err() != nil:
		return nil, fmt.Errorf("%s did not answer within %v", path, trialLimit)
	case err != nil:
		return nil, errors.New(strings.TrimSuffix(fmt.Sprintf("%s cannot take over: %v: %s", path, err, said), ": "))
	case said != Agreement:
		return nil, fmt.Errorf("%s is not a netsnaked that can take over", path)
	}
	return &Successor{path, file}, nil
}

// A shortBuffer keeps the start of what is written to it.
type shortBuffer []byte

func (b *shortBuffer) Write(p []byte) (int, error) {
	*b = append(*b, p[:min(len(p), maxAnswer-len(*b))]...)
	return len(p), nil
}

// Exec makes this process the successor. It returns only if that fails, and all is then as it was.
// It calls release last, to have signals no longer caught, and gives up if that fails.
func (s *Successor) Exec(in *Inheritance, release func() error) error {
	fd, err := unix.MemfdCreate("netsnaked-state", 0)
	if err != nil {
		return os.NewSyscallError("memfd_create", err)
	}
	state := os.NewFile(uintptr(fd), "state")
	defer state.Close()

	// Go would lower the limit on open files to what it was at the start, unless it is set.
	var files syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &files) == nil {
		_ = syscall.Setrlimit(syscall.RLIMIT_NOFILE, &files) // the new program raises it in any case
	}
	defer in.CloseOnExec()
	in.setDescriptorFlags(0)
	if now, err := os.Stat(s.path); err != nil || !os.SameFile(now, s.file) || !now.ModTime().Equal(s.file.ModTime()) {
		return fmt.Errorf("%s has changed since it was asked", s.path)
	}
	env := slices.Clip(append(os.Environ(), stateVariable+"="+strconv.Itoa(fd)))
	in.Standby, err = startStandby(s.path, env)
	if err != nil {
		return err
	}
	defer in.Standby.dismiss()
	if err := in.write(state); err != nil {
		return err
	}
	if err := release(); err != nil {
		return err
	}
	return os.NewSyscallError("exec "+s.path, syscall.Exec(s.path, os.Args, env))
}

// CloseOnExec keeps the descriptors from programs that this one runs.
func (in *Inheritance) CloseOnExec() { in.setDescriptorFlags(unix.FD_CLOEXEC) }

func (in *Inheritance) setDescriptorFlags(flags int) {
	for _, fd := range slices.AppendSeq(slices.Clone(in.Sockets), maps.Values(in.Files)) {
		_, _ = unix.FcntlInt(uintptr(fd), unix.F_SETFD, flags) // fails only for one that is not open
	}
}

// Inherit returns what the program before this one has left, or nil if the process has just started.
// Catch the signals first, and call CloseOnExec before running another program.
func Inherit() (*Inheritance, error) {
	fd, err := strconv.Atoi(os.Getenv(stateVariable))
	if err != nil {
		return nil, nil //nolint:nilerr // the variable is not set
	}
	defer func() { _ = unix.Close(fd) }()
	orphaned := standBy()
	text, err := os.ReadFile(fmt.Sprint("/proc/self/fd/", fd))
	if err != nil {
		return nil, err
	}
	in, err := Parse(text)
	if err != nil {
		return nil, err
	}
	in.Orphaned = orphaned
	if !orphaned {
		in.Standby.dismiss()
	}
	return in, os.Unsetenv(stateVariable)
}

func (in *Inheritance) write(w io.Writer) error {
	if err := gob.NewEncoder(w).Encode(in.Header); err != nil {
		return err
	}
	_, err := w.Write(in.Server)
	return err
}

// Parse reads an Inheritance, such as a program that is being asked gets on its standard input.
func Parse(text []byte) (*Inheritance, error) {
	in, rest := new(Inheritance), bytes.NewBuffer(text)
	if err := gob.NewDecoder(rest).Decode(&in.Header); err != nil {
		return nil, fmt.Errorf("the state cannot be read: %w", err)
	}
	in.Server = rest.Bytes()
	return in, nil
}
