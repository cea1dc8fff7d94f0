// Package rig owns the real parts that end-to-end tests run on: built programs,
// servers on loopback, network namespaces, tmux, Wine and a sound server.
//
// It knows nothing of what the tests look for. Whatever it starts ends with the
// test that asked for it.
package rig

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"testing"
	"time"
)

const (
	// waitTimeout bounds every wait. It is there to end a test that has failed,
	// and is far more than a slow machine needs to pass.
	waitTimeout = 90 * time.Second

	pollInterval = 10 * time.Millisecond
)

// Absolute paths, which work on any Linux even when $PATH holds nothing but Go.
const (
	Env   = "/usr/bin/env"
	Shell = "/bin/sh"
)

// sharedDir holds what the tests share: built programs and the Wine prefix.
var sharedDir string

// Main runs the tests, and clears up after them. Call it from TestMain.
func Main(m *testing.M) {
	// The tests mostly wait for a snake to move, so more can run at once than
	// there are processors. A -parallel on the command line still wins.
	err := flag.Set("test.parallel", "6")
	if err == nil {
		sharedDir, err = os.MkdirTemp("", "netsnake-rig-")
	}
	if err == nil { // no server's leaderboard may go to the real home
		err = errors.Join(os.Unsetenv("STATE_DIRECTORY"), os.Setenv("XDG_STATE_HOME", sharedDir))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer func() { _ = os.RemoveAll(sharedDir) }()
	defer stopWine()
	m.Run()
}

// Need skips the test if a tool is missing. With $CI set it fails the test, so
// that a green run has left nothing out.
func Need(t *testing.T, tools ...string) {
	t.Helper()
	for _, tool := range tools {
		if _, err := exec.LookPath(tool); err != nil {
			skipOrFail(t, tool)
		}
	}
}

func skipOrFail(t *testing.T, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is not installed, and with $CI set it has to be", what)
	}
	t.Skipf("%s is not installed", what)
}

// poll calls done until it returns true, and reports whether it did within waitTimeout.
func poll(done func() bool) bool {
	for deadline := time.Now().Add(waitTimeout); !done(); time.Sleep(pollInterval) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// WaitUntil waits for a condition, and fails the test if it does not come about.
func WaitUntil(t *testing.T, what string, done func() bool) {
	t.Helper()
	if !poll(done) {
		t.Fatal("gave up waiting for", what)
	}
}

// Receive returns the next value from c, and fails the test if none comes.
func Receive[T comparable](t *testing.T, c <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-c:
	case <-time.After(waitTimeout):
		t.Fatal("nothing came")
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
