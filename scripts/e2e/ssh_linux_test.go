package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"netsnake/scripts/internal/rig"
)

// overSSH starts a client in a terminal of the usual size.
func overSSH(t *testing.T, g *rig.Gateway, ssh, user, key string, command ...string) *rig.Terminal {
	t.Helper()
	return rig.InTerminal(t, 80, 24, g.SSH(ssh, user, key, append([]string{"-t"}, command...)...)...)
}

// withEachClientAndKey runs a subtest for each OpenSSH client, with a key and without.
func withEachClientAndKey(t *testing.T, test func(t *testing.T, ssh, key string)) {
	t.Parallel()
	rig.WithEachSSH(t, func(t *testing.T, ssh string) {
		t.Parallel()
		t.Run("guest", func(t *testing.T) { t.Parallel(); test(t, ssh, "") })
		t.Run("key", func(t *testing.T) { t.Parallel(); test(t, ssh, rig.SSHKey(t, "ed25519")) })
	})
}

func TestSSHWholeGameAndResize(t *testing.T) {
	withEachClientAndKey(t, func(t *testing.T, ssh, key string) {
		_, g := gatewayToProxyListener(t, "--delay", "100ms", "--min-delay", "100ms", "--rows", "14", "--cols", "14")
		term := overSSH(t, g, ssh, "ann", key)
		menu := term.WaitFor("q quit")
		term.Resize(40, 15)
		term.WaitFor("N E T S N A K E")
		term.Resize(80, 24)
		term.Watch("the first menu again", func(screen string) bool { return screen == menu })

		score := play(t, playHere(term), arrows, point{14, 14})
		rig.WaitUntil(t, "the score in the table", func() bool {
			return strings.Contains(rig.Output(t, g.SSH(ssh, "bob", "", "scores", "solo")...), fmt.Sprintf(" %d  20", score))
		})
	})
}

func TestSSHDuelsTheConsoleClient(t *testing.T) {
	withEachClientAndKey(t, func(t *testing.T, ssh, key string) {
		g := rig.NetsnakeSSH(t, t.TempDir(), "--listen-game", "127.0.0.1:0")
		ann := netsnake(t, g.WaitLog(`C clients" addr=(\S+)`)[1], "--name", "ann", "--room", "뱀 굴")
		ann.WaitFor("when a friend joins")
		spectator := overSSH(t, g, ssh, "cy", "", "watch", "뱀 굴")
		spectator.WaitFor("ssh -t -p " + g.Port + ` snake.example duel "뱀 굴"`)
		bora := overSSH(t, g, ssh, "bora", key, "duel", "뱀 굴")
		loseDuel(bora, func() {
			ann.WaitFor("Draw")
			pressUntil(ann, "Enter", "You are ready")
		})
		ann.WaitFor("You win   bora hit the wall.")
		spectator.WaitFor("ann wins")
		quit(t, bora)
		quit(t, spectator)
	})
}

func TestSSHDuelsTheOriginalClient(t *testing.T) {
	withEachClientAndKey(t, func(t *testing.T, ssh, key string) {
		client := originalOnLinux(t)
		in, g := gatewayToProxyListener(t, "--listen", "duel=127.0.0.1:0", "--bots", "0")
		term := overSSH(t, g, ssh, "ann", key, "duel")
		in.WaitLog("msg=seated .*name=ann")
		original := rig.Start(t, append(client, in.Host, in.Port, "0")...)
		term.WaitFor("anonymous")
		term.Watch("the duel's result", func(screen string) bool {
			return slices.ContainsFunc([]string{"You win", "You lose", "Draw"}, func(end string) bool { return strings.Contains(screen, end) })
		})
		wantNoFaults(t, original)
		quit(t, term)
	})
}

func TestSSHEveryWayOutRestoresTheTerminal(t *testing.T) {
	t.Parallel()
	rig.WithEachSSH(t, func(t *testing.T, ssh string) {
		t.Parallel()
		server, g := gatewayToProxyListener(t)
		impatient := rig.NetsnakeSSH(t, t.TempDir(), "--idle", "1s")
		var terms []*rig.Terminal
		for range 3 {
			terms = append(terms, overSSH(t, g, ssh, "ann", "", "wrap"))
			terms[len(terms)-1].WaitFor("Score")
		}
		wantOneLine(t, overSSH(t, impatient, ssh, "ann", "").Wait(), 1, "netsnake: you pressed no key for 1s\r")
		quit(t, terms[0])
		terms[1].Press("C-c")
		if got := terms[1].Wait(); got != (rig.Result{}) {
			t.Errorf("after Ctrl-C: %+v", got)
		}

		server.Kill()
		wantOneLine(t, overSSH(t, g, ssh, "ann", "", "world").Wait(), 1, `netsnake: connect to snake.example: connection refused .*`)
		g.Signal(syscall.SIGTERM)
		wantOneLine(t, terms[2].Wait(), 1, "netsnake: the host is stopping the game\r")
		if got := g.Wait(); got.Status != 0 {
			t.Errorf("the gateway: %+v", got)
		}
	})
}

func TestSSHKeyOwnsItsNameOnlyIfItIsProved(t *testing.T) {
	t.Parallel()
	rig.WithEachSSH(t, func(t *testing.T, ssh string) {
		t.Parallel()
		data, key := t.TempDir(), rig.SSHKey(t, "rsa")
		first := rig.NetsnakeSSH(t, data)
		owner := overSSH(t, first, ssh, "alice", key, "solo")
		var v view
		v.playWholeGame(owner, arrows)
		first.WaitLog(`msg="game over" .*name=alice`)
		quit(t, owner)
		first.Signal(syscall.SIGTERM)
		first.Wait()

		g := rig.NetsnakeSSH(t, data)
		const hostKey = `msg="host key" fingerprint=(\S+)`
		fingerprint := g.WaitLog(hostKey)[1]
		if fingerprint != first.WaitLog(hostKey)[1] || !strings.Contains(rig.Output(t, "ssh-keygen", "-lf", filepath.Join(data, "ssh_host_ed25519_key")), fingerprint) {
			t.Errorf("the host key is now %s", fingerprint)
		}
		onlyPublic := filepath.Join(t.TempDir(), "key.pub")
		must(t, os.WriteFile(onlyPublic, []byte(readFile(t, key+".pub")), 0o600))
		for _, other := range []string{onlyPublic, rig.SSHKey(t, "ecdsa")} {
			overSSH(t, g, ssh, "alice", other, "wrap").WaitFor("Somebody else owns the name alice")
		}
		overSSH(t, g, ssh, "alice", key, "wrap").WaitFor("Score")
		operator{t, data}.does(`(?m)alice\s*$`, "players")
		owner = overSSH(t, g, ssh, "alice", key, "solo")
		owner.WaitFor(fmt.Sprint("Best ", v.score))
	})
}

func TestSSHPlayersAreLimitedAndBannedByTheirOwnAddresses(t *testing.T) {
	t.Parallel()
	rig.Need(t, "ssh")
	op := operator{t, t.TempDir()}
	in, g := gatewayToProxyListener(t, "--data", op.dir, "--max-per-addr", "1")
	from := func(addr string) *rig.Terminal { return overSSH(t, g, "ssh", "ann", "", "-b", addr, "wrap") }
	from("127.0.0.2").WaitFor("Score")
	from("127.0.0.3").WaitFor("Score")
	in.WaitLog(`client=127\.0\.0\.3:`)
	wantOneLine(t, from("127.0.0.2").Wait(), 1, `netsnake: no game from snake.example: .*address.*`)
	op.does("", "ban", "127.0.0.4")
	wantOneLine(t, from("127.0.0.4").Wait(), 1, `netsnake: no game from snake.example: .*banned.*`)

	small := rig.NetsnakeSSH(t, t.TempDir(), "--max-per-addr", "1")
	overSSH(t, small, "ssh", "ann", "").WaitFor("Play here")
	rig.WaitUntil(t, "a second session to be refused", func() bool {
		got := rig.Run(t, small.SSH("ssh", "bob", "", "scores")...)
		if got.Status == 0 {
			t.Fatalf("it got in: %+v", got)
		}
		return strings.Contains(got.Stderr, "too many sessions from your address") // within a second, it is connecting too fast
	})
}

func TestSSHIsAGameAndNothingElse(t *testing.T) {
	t.Parallel()
	rig.WithEachSSH(t, func(t *testing.T, ssh string) {
		t.Parallel()
		g := rig.NetsnakeSSH(t, t.TempDir())
		self := g.Addr()
		for args, want := range map[string]string{
			"id":         `no command "id"`,
			"-s sftp":    "subsystem request failed",
			"-W " + self: "stdio forwarding failed",
			"-o ExitOnForwardFailure=yes -N -R 0:" + self: "remote port forwarding failed",
		} {
			if got := rig.Run(t, g.SSH(ssh, "ann", "", strings.Fields(args)...)...); got.Status == 0 || got.Stdout != "" || !strings.Contains(got.Stderr, want) {
				t.Errorf("%s: %+v", args, got)
			}
		}
	})
}

func TestUpgradeEndsNoSSHSession(t *testing.T) {
	t.Parallel()
	rig.Need(t, "ssh")
	server, g := gatewayToProxyListener(t, "--http", "127.0.0.1:0")
	terms := []*rig.Terminal{overSSH(t, g, "ssh", "ann", "", "world"), overSSH(t, g, "ssh", "bob", "", "world"), overSSH(t, g, "ssh", "cy", "", "wrap")}
	for _, term := range terms {
		term.WaitFor("Score")
	}
	rig.WaitUntil(t, "all to be on the server", func() bool { return int(server.Metric("netsnake_players")) == len(terms) })
	for range 3 {
		server.Upgrade()
		for _, term := range terms {
			screens := map[string]bool{}
			term.Watch("the screen to move on", func(screen string) bool {
				screens[screen] = true
				return len(screens) > 3
			})
		}
	}
	if players := int(server.Metric("netsnake_players")); players != len(terms) {
		t.Errorf("the server has %d players", players)
	}
	for _, term := range terms {
		quit(t, term) // its status would be 1 if it had lost its game
	}
}

// gatewayToProxyListener starts a netsnaked, and a gateway that sends it PROXY headers.
func gatewayToProxyListener(t *testing.T, serverFlags ...string) (*rig.Server, *rig.Gateway) {
	t.Helper()
	in := rig.Netsnaked(t, append(serverFlags, "--listen-proxy", "127.0.0.1:0")...)
	proxied := in.WaitLog(`msg=listening .*\n.*msg=listening addr=(\S+) `)[1]
	return in, rig.NetsnakeSSH(t, t.TempDir(), "--server-proxy", proxied)
}
