package e2e

import (
	"io"
	"net"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/crypto/ssh"

	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

// A leaderboard of this size is several times what a pipe holds.
const longScoresTables, longScoresEntries = 60, 100

// gatewayWithLongScores starts a gateway whose server answers every request with a long leaderboard.
func gatewayWithLongScores(t *testing.T) *rig.Gateway {
	t.Helper()
	table := wire.Scores{Table: wire.Table{Mode: wire.Solo, Speed: wire.Normal, Rows: 20, Cols: 30}}
	for score := range longScoresEntries {
		table.Entries = append(table.Entries, wire.Entry{Name: "somebody", Score: score, Date: "2026-12-25"})
	}
	answer := wire.AppendMessage(nil, wire.Welcome{Version: 1, Dialect: wire.DefaultDialect()})
	for range longScoresTables {
		answer = wire.AppendMessage(answer, table)
	}
	answer = wire.AppendMessage(answer, wire.Goodbye{Reason: wire.Answered})
	return rig.NetsnakeSSH(t, t.TempDir(), "--server-proxy", mockServer(t, func(conn net.Conn) {
		_, _ = conn.Write(answer)
		_, _ = io.Copy(io.Discard, conn)
		conn.Close()
	}))
}

// printScoresUnread has ssh print the scores into a pipe, and returns once the gateway has sent them all.
// Nobody reads the pipe until finish is called.
func printScoresUnread(t *testing.T, g *rig.Gateway, client string) (finish func() (entries, status int)) {
	t.Helper()
	argv := g.SSH(client, "ann", "", "scores")
	cmd := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
	stdout, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	g.WaitLog(`msg="session over"`)
	return func() (entries, status int) {
		text, err := io.ReadAll(stdout)
		must(t, err)
		_ = cmd.Wait() // the status is in ProcessState
		return strings.Count(string(text), "somebody\n"), cmd.ProcessState.ExitCode()
	}
}

// outstayWelcome runs a command, and keeps its connection until the gateway has run out of patience and closes it.
func outstayWelcome(t *testing.T, g *rig.Gateway) {
	t.Helper()
	client, err := ssh.Dial("tcp", g.Addr(), &ssh.ClientConfig{
		Auth: []ssh.AuthMethod{ssh.KeyboardInteractive(nil)}, HostKeyCallback: ssh.InsecureIgnoreHostKey(),
	})
	must(t, err)
	session, err := client.NewSession()
	must(t, err)
	must(t, session.Run("help"))
	_ = client.Wait() // its error is the close
}

func TestSSHScoresWaitForASlowReader(t *testing.T) {
	t.Parallel()
	rig.WithEachSSH(t, func(t *testing.T, client string) {
		t.Parallel()
		g := gatewayWithLongScores(t)
		finish := printScoresUnread(t, g, client)
		outstayWelcome(t, g)
		if entries, status := finish(); entries != longScoresTables*longScoresEntries || status != 0 {
			t.Errorf("%d entries, and status %d", entries, status)
		}
	})
}

func TestSSHScoresThatAreCutShortFail(t *testing.T) {
	t.Parallel()
	rig.WithEachSSH(t, func(t *testing.T, client string) {
		t.Parallel()
		g := gatewayWithLongScores(t)
		finish := printScoresUnread(t, g, client)
		g.Signal(syscall.SIGTERM)
		g.Wait()
		if entries, status := finish(); entries != longScoresTables*longScoresEntries && status == 0 {
			t.Errorf("only %d entries, and status 0", entries)
		}
	})
}

func TestSSHLinkThatIsCutLeavesTheTerminalAsItWas(t *testing.T) {
	t.Parallel()
	rig.WithEachSSH(t, func(t *testing.T, client string) {
		t.Parallel()
		g := rig.NetsnakeSSH(t, t.TempDir())
		escaped, cut := overSSH(t, g, client, "ann", "", "wrap"), overSSH(t, g, client, "bob", "", "wrap")
		escaped.WaitFor("Score")
		cut.WaitFor("Score")
		escaped.Type("\r~.") // ssh's own way out, after which it takes nothing more
		escaped.Wait()
		g.Signal(syscall.SIGKILL)
		cut.Wait()

		cut.Paste("pasted") // the pane echoes it, with any marks
		rig.WaitUntil(t, "the echo", func() bool { return strings.Contains(cut.Screen(), "pasted") })
		if screen := cut.Screen(); strings.Contains(screen, "200~") {
			t.Errorf("pastes are still marked:\n%s", screen)
		}
	})
}
