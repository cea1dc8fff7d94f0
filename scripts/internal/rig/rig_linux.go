// Package rig owns the real parts that end-to-end tests run on: built programs,
// servers on loopback, network namespaces, tmux, Wine and a sound server.
//
// It knows nothing of what the tests look for. Whatever it starts ends with the
// test that asked for it.
package rig

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"testing"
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
	err := raiseParallelism()
	if err == nil {
		sharedDir, err = os.MkdirTemp("", "netsnake-rig-")
	}
	if err == nil { // no server's leaderboard may go to the real home
		err = errors.Join(os.Unsetenv("STATE_DIRECTORY"), os.Setenv("XDG_STATE_HOME", sharedDir))
	}
	if err == nil { // no client may search the real network, or host on it
		err = os.Setenv(noLANVariable, "1")
	}
	if err == nil { // or each program with the race detector would sleep for a second as it exits
		err = os.Setenv("GORACE", "atexit_sleep_ms=0 "+os.Getenv("GORACE"))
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

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
