package rig

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
)

var (
	buildNative = sync.OnceValue(func() error {
		return buildCommands(nil, append(raceFlags(), "netsnake/client/cmd/netsnake", "netsnake/client/cmd/netsnake-ssh", "netsnake/epollsrv/cmd/netsnaked", "netsnake/scripts/loadgen", "netsnake/scripts/bench", "netsnake/scripts/bots/greedy")...)
	})
	buildWindows = sync.OnceValue(func() error {
		return buildCommands([]string{"GOOS=windows", "GOARCH=amd64", "CGO_ENABLED=0"}, "netsnake/client/cmd/netsnake")
	})
)

// Command returns the path of netsnake, netsnake-ssh, netsnaked, loadgen, bench, greedy or netsnake.exe,
// built from this source tree.
func Command(t testing.TB, name string) string {
	t.Helper()
	if built := os.Getenv(isolatedVariable); built != "" {
		return filepath.Join(built, name)
	}
	if filepath.Ext(name) == ".exe" {
		check(t, buildWindows())
	} else {
		check(t, buildNative())
	}
	return filepath.Join(sharedDir, name)
}

// buildCommands leaves out the debugger's tables (-w), which makes linking quicker.
func buildCommands(env []string, args ...string) error {
	if err := trackSources(); err != nil {
		return err
	}
	return runTool(env, "go", append([]string{"build", "-buildvcs=false", "-ldflags=-w", "-o", sharedDir}, args...)...)
}

// Go runs the go command with env added. Unlike [Run] it waits however long a cold build takes.
func Go(t *testing.T, env []string, args ...string) {
	t.Helper()
	check(t, trackSources())
	check(t, runTool(env, "go", args...))
}

// raceFlags gives the commands the race detector when the test has it.
func raceFlags() []string {
	info, _ := debug.ReadBuildInfo()
	if slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		return []string{"-race"}
	}
	return nil
}

// trackSources reads every source folder, so that an edit invalidates go test's
// cached result. The cache tracks what the test reads, but not what go build does.
func trackSources() error {
	root, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}").Output()
	if err != nil {
		return fmt.Errorf("find the module: %w", err)
	}
	return filepath.WalkDir(strings.TrimSpace(string(root)), func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == ".git" && entry.IsDir() {
			return filepath.SkipDir
		}
		return err
	})
}

// CompileC returns the path of a program built from one C file, with
// defines such as -DROW=25.
func CompileC(t *testing.T, source string, defines ...string) string {
	t.Helper()
	Need(t, "cc")
	program := filepath.Join(t.TempDir(), "program")
	check(t, runTool(nil, "cc", slices.Concat(defines, []string{"-std=gnu11", "-Wall", "-Wextra", "-Werror", "-o", program, source})...))
	return program
}

// runTool runs a tool to its end, with env added to the environment.
func runTool(env []string, tool string, args ...string) error {
	cmd := exec.Command(tool, args...)
	cmd.Env = append(os.Environ(), env...)
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%v: %w\n%s", cmd, err, out)
	}
	return nil
}
