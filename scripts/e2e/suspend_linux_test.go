package e2e

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	"netsnake/scripts/internal/rig"
)

// jobScript runs a job until it stops, and continues it after Enter.
const jobScript = `exec 2>/dev/tty
set -m
before=$(stty -g)
"$@"
[ "$(stty -g)" = "$before" ] && echo "stopped, with the modes as they were"
read -r _
fg >/dev/null`

func underShell(t *testing.T, words ...string) *rig.Terminal {
	t.Helper()
	return rig.InTerminal(t, 80, 24, append([]string{rig.Shell, "-c", jobScript, "sh"}, commandLine(t, words...)...)...)
}

func TestCtrlZPausesAndResumes(t *testing.T) {
	t.Parallel()
	term := playHere(underShell(t, "--mode", "wrap"))
	term.WaitFor("p pause")
	term.Press("C-z")
	if screen := term.WaitFor("stopped, with the modes as they were"); strings.Contains(screen, "Score") {
		t.Errorf("the game is still on the screen:\n%s", screen)
	}
	term.Press("Enter")
	term.WaitFor("p resume")
	term.Press("p", "Up")
	term.WaitFor(`/\`)
	quit(t, term)
}

func TestSuspendedGameReconnectsStillPaused(t *testing.T) {
	t.Parallel()
	server := rig.Netsnaked(t)
	term := underShell(t, "--mode", "wrap", server.Host, server.Port)
	term.WaitFor("p pause")
	term.Press("C-z")
	term.WaitFor("stopped, with the modes as they were")
	server.WaitLog(`msg="link lost"`)
	term.Press("Enter")
	server.WaitLog(`msg=resumed`)
	term.WaitFor("Paused")
	term.Press("p")
	term.WaitFor("p pause")
	quit(t, term)
	server.WaitLog(`msg=left .*online=0`)
}

func TestCtrlZWithNoShellCarriesOn(t *testing.T) {
	t.Parallel()
	term := netsnake(t)
	term.WaitFor("Play here")
	term.Press("C-z")
	term.Watch("the menu, working", func(screen string) bool {
		term.Press("Down")
		return strings.Contains(screen, "»") && !strings.Contains(screen, "» Play here")
	})
	quit(t, term)
}

func TestJobInTheBackgroundCanBeKilled(t *testing.T) {
	t.Parallel()
	const script = `exec 2>/dev/tty; set -m; "$@" & echo "job $!."; read -r _`
	term := rig.InTerminal(t, 80, 24, append([]string{rig.Shell, "-c", script, "sh"}, commandLine(t)...)...)
	var pid int
	term.Watch("the job to stop", func(screen string) bool {
		_, _ = fmt.Sscanf(screen, "job %d.", &pid)
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		return strings.Contains(string(status), "(stopped)")
	})
	term.Watch("it to exit", func(string) bool {
		_, _ = syscall.Kill(pid, syscall.SIGTERM), syscall.Kill(pid, syscall.SIGCONT) // as kill %1 does
		line, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
		return len(line) == 0
	})
}

func TestJobThatCanNeverHaveTheTerminalGivesUp(t *testing.T) {
	t.Parallel()
	const script = `exec 2>/dev/tty; set -m; ( (until [ -e orphan ]; do sleep 0.1; done; exec "$@") & ); : >orphan; read -r _`
	rig.InTerminal(t, 80, 24, append([]string{rig.Shell, "-c", script, "sh"}, commandLine(t)...)...).WaitFor("another job has it")
}

func TestStopFromOutsideEndsInARedraw(t *testing.T) {
	t.Parallel()
	term, _ := staticGame(t)
	output := term.Record()
	term.Signal(syscall.SIGSTOP)
	term.Signal(syscall.SIGCONT)
	term.Watch("the walls again", func(string) bool { return strings.Contains(output(), "▀▀▀") })
	quit(t, term)
}
