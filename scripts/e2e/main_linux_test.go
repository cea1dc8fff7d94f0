package e2e

import (
	"regexp"
	"testing"

	"netsnake/scripts/internal/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

// netsnake starts the client in a terminal of the usual size.
func netsnake(t *testing.T, args ...string) *rig.Terminal {
	t.Helper()
	return rig.InTerminal(t, 80, 24, append([]string{rig.Command(t, "netsnake")}, args...)...)
}

// quit presses q, and wants a quiet success.
func quit(t *testing.T, term *rig.Terminal) {
	t.Helper()
	term.Press("q")
	if got := term.Wait(); got != (rig.Result{}) {
		t.Errorf("after q: %+v, want status 0 and no message", got)
	}
}

// wantOneLine wants a status, and as the only output one line that matches pattern.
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
