package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"netsnake/scripts/internal/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

// commandLine builds the client's command line from its arguments and any NAME=VALUE
// for its environment.
func commandLine(t *testing.T, words ...string) []string {
	t.Helper()
	env, args := []string{rig.Env}, []string{rig.Command(t, "netsnake")}
	for _, word := range words {
		if strings.Contains(word, "=") && word[0] != '-' {
			env = append(env, word)
		} else {
			args = append(args, word)
		}
	}
	return append(env, args...)
}

// netsnake starts the client in a terminal of the usual size.
func netsnake(t *testing.T, words ...string) *rig.Terminal {
	t.Helper()
	return rig.InTerminal(t, 80, 24, commandLine(t, words...)...)
}

// quit presses q, says yes in case the game is moving, and expects status 0 and no output.
func quit(t *testing.T, term *rig.Terminal) {
	t.Helper()
	term.Press("q", "Enter")
	if got := term.Wait(); got != (rig.Result{}) {
		t.Errorf("after q: %+v, want status 0 and no message", got)
	}
}

// wantOneLine expects a status, and as the only output one line that matches pattern.
func wantOneLine(t *testing.T, got rig.Result, status int, pattern string) {
	t.Helper()
	if got.Status != status || got.Stdout != "" || !regexp.MustCompile(`\A`+pattern+`\n\z`).MatchString(got.Stderr) {
		t.Errorf("got %+v, want status %d and the line %s", got, status, pattern)
	}
}

// run runs a command with no terminal.
func run(t *testing.T, command string, args ...string) rig.Result {
	t.Helper()
	return rig.Run(t, append([]string{rig.Command(t, command)}, args...)...)
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
