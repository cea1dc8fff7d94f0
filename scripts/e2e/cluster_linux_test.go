package e2e

import (
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"netsnake/scripts/internal/rig"
	"netsnake/wire"
	"netsnake/wire/live"
)

// It runs alone, because 200 players at once need the processors.
func TestPairsThatRaceThroughTheBalancerAllMeet(t *testing.T) {
	c := startCluster(t)
	var players sync.WaitGroup
	for i := range 200 {
		players.Go(func() {
			pair := i / 2
			g, err := joinCluster(t, c.Balancer.Addr(), wire.Join{Name: fmt.Sprint("ab"[i%2:][:1], pair), Mode: wire.Duel, Room: fmt.Sprint([]string{"den", "DEN"}[i%2], pair)})
			if want := fmt.Sprintf("a%d b%d", pair, pair); err != nil || g.meets() != want {
				t.Errorf("%s did not meet: %v, %+v", want, err, g.goodbye)
			}
		})
	}
	players.Wait()
	for _, node := range c.Nodes {
		node.WaitLog(`msg=seated`)
		node.WaitLog(`cause="that game is on`)
	}
}

func TestClientFindsRoomsAndItsSessionOnOtherNodes(t *testing.T) {
	t.Parallel()
	c := startCluster(t, "--bots", "0")
	host, err := joinCluster(t, c.Nodes[0].Addr(), wire.Join{Name: "ann", Mode: wire.Arena, Room: "den", Listed: true, Stay: true, Live: true, Rounds: 3})
	must(t, err)
	go pingUntilClosed(host)
	rig.WaitUntil(t, "the room on another node's list", func() bool {
		return strings.Contains(run(t, "netsnake", "--rooms", c.Nodes[1].Addr()).Stdout, "den")
	})
	friend := netsnake(t, c.Nodes[1].Addr(), "--room", "den", "--name", "bob")
	friend.WaitFor("ann")
	projector := netsnake(t, c.Nodes[2].Addr(), "--watch") // it goes by the room's ID
	projector.WaitFor("bob")

	// The relay's link is cut, and the balancer has the next one reach a node with fewer players.
	relay := rig.NewRelay(t, c.Balancer.Addr(), 0, nil)
	alone := netsnake(t, relay.Addr, "--mode", "wrap", "--name", "cy")
	alone.WaitFor("ping")
	home := 0
	for i, dir := range c.Dirs {
		if strings.Contains(operator{t, dir}.run("players").Stdout, " cy") {
			home = i
		}
	}
	relay.Reset()
	c.Nodes[home].WaitLog("msg=resumed")
	if g, err := ask(c.Nodes[1].Addr(), wire.Resume{Token: host.joined.Token}); err != nil || g.goodbye.Node != c.Nodes[0].Addr() {
		t.Errorf("a resume on another node got %+v: %v", g.goodbye, err)
	}
}

func TestGatewayFollowsARedirect(t *testing.T) {
	t.Parallel()
	rig.WithEachSSH(t, func(t *testing.T, ssh string) {
		t.Parallel()
		c := startCluster(t, "--bots", "0")
		host, err := joinCluster(t, c.Nodes[0].Addr(), wire.Join{Name: "ann", Mode: wire.Arena, Room: "den", Stay: true, Live: true, Rounds: 3})
		must(t, err)
		go pingUntilClosed(host)
		g := rig.NetsnakeSSH(t, t.TempDir(), "--server-proxy", net.JoinHostPort(c.Nodes[1].Host, rig.ProxyPort))
		player := c.Network + "50" // the gateway's own address is another
		overSSH(t, g, ssh, "bob", "", "-b", player, "arena", "den").WaitFor("ann")
		operator{t, c.Dirs[0]}.does(`(?m)^`+regexp.QuoteMeta(player)+`:\d+ .* bob `, "players")
	})
}

func pingUntilClosed(g guest) {
	go func() { _, _ = io.Copy(io.Discard, g) }()
	for err := error(nil); err == nil; time.Sleep(250 * time.Millisecond) {
		_, err = g.Write(live.Command{Op: live.OpPing}.Append(nil))
	}
}

func TestPublicDuelFindsARivalOnAnotherNode(t *testing.T) {
	t.Parallel()
	c := startCluster(t, "--bots", "0")
	waiting, err := joinCluster(t, c.Nodes[0].Addr(), wire.Join{Name: "ann", Mode: wire.Duel})
	must(t, err)
	stays, err := ask(c.Nodes[1].Addr(), wire.Join{Name: "old", Mode: wire.Duel})
	must(t, err)
	if stays.joined.Mode != wire.Duel {
		t.Errorf("a client that cannot move got %+v", stays.goodbye)
	}
	stays.Close()
	c.Nodes[1].WaitLog(`msg=left .*name=old`)
	rig.WaitUntil(t, "the rival to be sent to ann", func() bool {
		g, err := ask(c.Nodes[2].Addr(), wire.Join{Mode: wire.Duel, CanMove: true})
		must(t, err)
		g.Close()
		return g.goodbye.Node == c.Nodes[0].Addr()
	})
	rig.WaitUntil(t, "ann's node to offer the duel again", func() bool { return strings.Contains(c.AskValkey("GET netsnake:duel"), c.Nodes[0].Host+":") })
	rig.Start(t, rig.Command(t, "netsnake"), c.Nodes[2].Addr(), "--mode", "duel", "--bot", "--name", "bob")
	if got := waiting.meets(); got != "ann bob" {
		t.Error(got)
	}
}

// A node pairs two duellists of its own without a word to Valkey, which then still names it.
func TestDuellistOnANodeWithAStaleOfferIsFound(t *testing.T) {
	t.Parallel()
	c := startCluster(t, "--bots", "0")
	first := c.Nodes[0].Addr()
	const tries = 10 // a heartbeat can come between any two steps, and change the outcome either way
	found := 0
	for range tries {
		c.AskValkey("SET netsnake:duel " + first)
		waiting, err := ask(first, wire.Join{Mode: wire.Duel, CanMove: true})
		must(t, err)
		if strings.Contains(c.AskValkey("GET netsnake:duel"), first) {
			found++
		}
		rival, err := ask(first, wire.Join{Mode: wire.Duel})
		must(t, err)
		defer waiting.Close()
		defer rival.Close()
	}
	if found <= tries/2 {
		t.Errorf("only %d of %d were offered to other nodes", found, tries)
	}
}

func TestProfilesHideValkeysPassword(t *testing.T) {
	t.Parallel()
	c := rig.NewCluster(t)
	c.StartValkey()
	c.StartNode(0, "--pprof")
	if _, page := c.Nodes[0].Get("/debug/pprof/cmdline"); strings.Contains(page, rig.ValkeyPassword) || !strings.Contains(page, c.Valkey.Addr()+"\x00--data") {
		t.Errorf("got %q", page)
	}
}

func TestOriginalClientPlaysThroughTheBalancer(t *testing.T) {
	t.Parallel()
	client, c := originalOnLinux(t), startCluster(t, "--delay", "100ms")
	wantNoFaults(t, rig.Start(t, append(client, c.Balancer.Host, c.Balancer.Port, "0")...))
}

func TestRoomOfADeadNodeIsFreed(t *testing.T) {
	t.Parallel()
	c := startCluster(t)
	den := wire.Join{Mode: wire.Duel, Room: "den"}
	_, err := joinCluster(t, c.Nodes[0].Addr(), den)
	must(t, err)
	c.Nodes[0].Signal(syscall.SIGKILL)
	c.Nodes[1].Signal(syscall.SIGTERM)
	rig.WaitUntil(t, "the name to be free", func() bool {
		g, err := joinCluster(t, c.Balancer.Addr(), den)
		return err == nil && g.joined.Room == "den"
	})
	c.Nodes[2].WaitLog("msg=seated .* room=den")
}

func TestGamesAndScoresOutlastValkey(t *testing.T) {
	t.Parallel()
	c := rig.NewCluster(t)
	c.Mode = "wrap=" // so that the game that starts on connecting cannot end before a late greeting arrives
	c.Start(clusterPlayers, strings.Fields("--rows 8 --cols 16 --delay 30ms --bots 0")...)
	key := newKey()
	rig.WaitUntil(t, "a rank", func() bool { return score(t, c.Balancer, "ann", key).Rank == 1 })
	operator{t, c.Dirs[1]}.does("banned", "ban", "mallory")
	c.Valkey.Kill()
	c.StartValkey()

	c.Valkey.Signal(syscall.SIGSTOP)
	for _, node := range c.Nodes {
		node.WaitLog("cannot reach Valkey")
	}
	node := c.Nodes[0]
	if result := score(t, node, "bo", nil); result.Rank != 0 {
		t.Errorf("with Valkey stopped: %+v", result)
	}
	if g, err := joinCluster(t, c.Balancer.Addr(), wire.Join{Name: "ann", Mode: wire.Duel, Room: "den"}); err != nil || g.joined.NameStatus != wire.NameUnchecked {
		t.Errorf("with Valkey stopped: %+v, %v", g.joined, err)
	}
	operator{t, c.Dirs[0]}.fails("the upgrade failed, .*: scores are waiting for a store that does not take them", "upgrade")
	c.Nodes[1].Upgrade()
	if g, err := ask(c.Nodes[1].Addr(), wire.Join{Name: "mallory"}); err != nil || g.goodbye.Reason != wire.Banned {
		t.Errorf("a ban after an upgrade with Valkey stopped: %+v, %v", g.goodbye, err)
	}

	c.Valkey.Signal(syscall.SIGCONT)
	rig.WaitUntil(t, "both scores on another node", func() bool { return len(scoresAt(t, c.Nodes[1])) == 2 })
	node.Signal(syscall.SIGTERM)
	if log := node.Wait().Stderr; strings.Contains(log, rig.ValkeyPassword) || strings.Contains(log, "cannot keep scores") {
		t.Error(log)
	}
}

func TestLeaderboardAndBansMoveToValkeyAndBack(t *testing.T) {
	t.Parallel()
	c, files := startCluster(t), t.TempDir()
	op, backup := operator{t, c.Dirs[0]}, filepath.Join(files, "backup")
	const all = "scores: 3, owned names: 2, bans: 3"
	op.does("restored "+all, "restore", strings.Replace(scoresFixture, "format-1", "format-2", 1))
	rig.WaitUntil(t, "the scores on another node", func() bool { return scoresAt(t, c.Nodes[2])["보라"] == 120 })
	op.does("backed up "+all, "--valkey", c.ValkeyURL(), "backup", backup)
	operator{t, files}.does("restored "+all, "restore", backup)

	_, err := joinCluster(t, c.Nodes[1].Addr(), wire.Join{Name: "mallory"})
	must(t, err)
	op.does("banned", "ban", "mallory")
	c.Nodes[1].WaitLog(`cause="you are banned`)
}

func TestScriptStartsACluster(t *testing.T) {
	t.Parallel()
	rig.Need(t, "valkey-server", "haproxy")
	if !rig.Isolate(t) {
		return
	}
	script := rig.Start(t, rig.Env, "PATH="+filepath.Dir(rig.Command(t, "netsnaked"))+":"+os.Getenv("PATH"), "../cluster")
	defer func() {
		script.Signal(syscall.SIGTERM)
		if script.Wait().Status != 0 {
			t.Error(script.Wait())
		}
	}()
	rig.WaitUntil(t, "the cluster", func() bool {
		g, err := ask("127.0.0.2:7625", wire.Join{Name: "ann", Mode: wire.Duel, Room: "den"})
		if err == nil {
			defer g.Close()
			g, err = ask("127.0.0.3:7625", wire.Watch{Room: "den"})
		}
		return err == nil && g.goodbye.Node == "127.0.0.2:7625" && run(t, "netsnake", "--scores", "127.0.0.1").Status == 0
	})
}
