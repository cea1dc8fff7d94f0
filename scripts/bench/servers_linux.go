package main

import (
	"context"
	"crypto/rand"
	_ "embed"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"netsnake/scripts/internal/proc"
)

var (
	defaultServers  = []string{"netsnaked", "floor", "goroutines", "original"}
	otherLoads      = []string{"live", "encrypted", "arena", "world", "encrypted-world"} // on netsnaked
	serverNames     = slices.Concat(defaultServers, otherLoads, []string{"previous"})
	churningServers = []string{"netsnaked", "live", "encrypted", "previous"}
)

//go:embed floor/floor.c
var floorSource string

// startTimeout bounds the wait for a server to listen.
const startTimeout = 30 * time.Second

// A server is a program that has been built.
type server struct {
	name, path string
	args       func(netip.AddrPort) []string
}

func buildAll(ctx context.Context, dir string, o options) (servers []server, err error) {
	_, noCompiler := exec.LookPath("cc")
	original, previous := os.Getenv("NETSNAKE_ORIGINAL"), os.Getenv("NETSNAKE_PREVIOUS")
	netsnakedArgs := func(addr netip.AddrPort) []string {
		// Each run has a new data folder, since one version may not read another's files.
		data := filepath.Join(dir, "data-"+rand.Text())
		return slices.Concat([]string{"--listen", addr.String(), "--data", data, "--delay", o.delay.String(), "--min-delay", o.delay.String()}, o.serverFlags)
	}

	for _, name := range o.servers {
		s := server{name, filepath.Join(dir, name), func(addr netip.AddrPort) []string {
			return []string{strconv.Itoa(int(addr.Port())), strconv.FormatInt(o.delay.Milliseconds(), 10)}
		}}
		var build *exec.Cmd
		switch {
		case name == "netsnaked" || slices.Contains(otherLoads, name):
			build = exec.CommandContext(ctx, "go", "build", "-o", s.path, "netsnake/epollsrv/cmd/netsnaked")
			s.args = netsnakedArgs
		case name == "previous" && previous == "":
			fmt.Fprintf(os.Stderr, "leaving out %s: $NETSNAKE_PREVIOUS does not name its folder\n", name)
			continue
		case name == "previous": // a copy, so that its log is written beside the others
			build = exec.CommandContext(ctx, "cp", "--", filepath.Join(previous, "netsnaked"), s.path)
			s.args = netsnakedArgs
		case name == "goroutines":
			build = exec.CommandContext(ctx, "go", "build", "-o", s.path, "netsnake/scripts/bench/goroutines")
		case noCompiler != nil:
			fmt.Fprintf(os.Stderr, "leaving out %s: cc is not installed\n", name)
			continue
		case name == "floor":
			build = exec.CommandContext(ctx, "cc", "-O2", "-Wall", "-Wextra", "-o", s.path, "-x", "c", "-")
			build.Stdin = strings.NewReader(floorSource)
		case original == "":
			fmt.Fprintf(os.Stderr, "leaving out %s: $NETSNAKE_ORIGINAL does not name its folder\n", name)
			continue
		default:
			build = exec.CommandContext(ctx, "/bin/sh", filepath.Join(original, "build"), s.path)
			s.path = filepath.Join(s.path, "server")
		}
		build.Stderr, build.Env = os.Stderr, append(os.Environ(), "TMPDIR="+dir)
		if err := build.Run(); err != nil {
			return nil, fmt.Errorf("build %s: %w", name, err)
		}
		servers = append(servers, s)
	}
	if servers == nil {
		return nil, errors.New("no server to run")
	}
	return servers, nil
}

// shareFileLimit lets the servers open as many files as we may. Go raises its own
// limit, but gives children the old one unless it has been set.
func shareFileLimit() error {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit); err != nil {
		return err
	}
	return syscall.Setrlimit(syscall.RLIMIT_NOFILE, &limit)
}

// logTail returns the end of the server's output.
func (s server) logTail() string {
	text, _ := os.ReadFile(s.path + ".log")
	return strings.TrimSpace(string(text[max(len(text)-300, 0):]))
}

// start runs s until stop is called. Its output goes to a file, as a real
// server's log would.
func (s server) start(ctx context.Context, addr netip.AddrPort) (p proc.Process, stop func(), err error) {
	log, err := os.Create(s.path + ".log")
	if err != nil {
		return 0, nil, err
	}
	defer log.Close()
	cmd := exec.Command(s.path, s.args(addr)...)
	cmd.Stdout, cmd.Stderr = log, log
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	if err := cmd.Start(); err != nil {
		return 0, nil, err
	}
	p, stop = proc.Process(cmd.Process.Pid), func() { _, _ = cmd.Process.Kill(), cmd.Wait() }

	for began := time.Now(); !p.ListensOn(addr.Port()); time.Sleep(10 * time.Millisecond) {
		if p.Exited() || ctx.Err() != nil || time.Since(began) > startTimeout {
			stop()
			return 0, nil, fmt.Errorf("it does not start: %q", s.logTail())
		}
	}
	return p, stop, nil
}
