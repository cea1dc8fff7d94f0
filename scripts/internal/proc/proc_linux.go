// Package proc reads another process's CPU time, memory, open files and ports
// from the kernel. See proc(5).
//
// It knows nothing of what the process does.
package proc

import (
	"fmt"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// kernelStack is the size of a thread's kernel stack on amd64 and arm64.
const kernelStack = 16 << 10

// A Process is a process id.
type Process int

// Exited reports whether the process has ended, even if its parent has yet to wait for it.
func (p Process) Exited() bool { return field(p.read("status"), "VmRSS") == 0 }

// CPU returns the processor time of all its threads, in user and kernel mode.
func (p Process) CPU() time.Duration {
	const schedulerClock = 2 // the id is made as clock_getcpuclockid(3) makes it
	var t unix.Timespec
	_ = unix.ClockGettime(^int32(p)<<3|schedulerClock, &t) // fails if it has gone
	return time.Duration(t.Nano())
}

// Memory returns the bytes of its resident set, page tables and kernel stacks. It leaves out mapped files, such
// as its program: they do not grow with the games, and the page cache moves their share by a megabyte from run to run.
func (p Process) Memory() int {
	status := p.read("status")
	return (field(status, "VmRSS")-field(status, "RssFile")+field(status, "VmPTE"))<<10 + field(status, "Threads")*kernelStack
}

// Threads returns the text of one file, such as "status", for each of its threads.
func (p Process) Threads(file string) (texts []string) {
	for _, thread := range p.list("task") {
		texts = append(texts, p.read("task", thread, file))
	}
	return texts
}

// Files returns the link targets of its open descriptors.
func (p Process) Files() (targets []string) {
	for _, fd := range p.list("fd") {
		if target, err := os.Readlink(p.path("fd", fd)); err == nil {
			targets = append(targets, target)
		}
	}
	return targets
}

// ListensOn reports whether it listens on an IPv4 port. A trial connection would start a game.
func (p Process) ListensOn(port uint16) bool {
	const localAddress, state, inode, listening = 1, 3, 9, "0A" // see proc_net(5)
	for line := range strings.Lines(p.read("net/tcp")) {
		if f := strings.Fields(line); f[state] == listening && strings.HasSuffix(f[localAddress], fmt.Sprintf(":%04X", port)) {
			return slices.Contains(p.Files(), "socket:["+f[inode]+"]")
		}
	}
	return false
}

// FreePort returns a loopback address for a server that cannot pick its own
// port. Another process may yet take it.
func FreePort() (netip.AddrPort, error) {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return netip.AddrPort{}, err
	}
	defer l.Close()
	return netip.ParseAddrPort(l.Addr().String())
}

func (p Process) path(names ...string) string {
	return filepath.Join("/proc", strconv.Itoa(int(p)), filepath.Join(names...))
}

func (p Process) read(names ...string) string {
	text, _ := os.ReadFile(p.path(names...))
	return string(text)
}

func (p Process) list(dir string) (names []string) {
	entries, _ := os.ReadDir(p.path(dir))
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return names
}

// field returns the number after "name:" in a status file.
func field(status, name string) (n int) {
	_, rest, _ := strings.Cut(status, "\n"+name+":")
	_, _ = fmt.Sscan(rest, &n)
	return n
}
