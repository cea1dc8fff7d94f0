package main_test

import (
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"netsnake/scripts/internal/load"
	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

// Each of these programs fails an upgrade in its own way, and the server's log says so.
var failingPrograms = []struct{ script, logged string }{
	// It is given the trial's state.
	{"cat >/dev/null; exit 1", "cannot take over"},

	// It agrees, so the loops stop, and the state is saved with every key and count.
	{`cat >/dev/null; touch -d 2001-01-01 "$0"; echo netsnaked can take over`, "has changed since it was asked"},
}

func TestUpgradesKeepEncryptedGames(t *testing.T) {
	upgradeUnderEncryptedGames(t, 2, load.Config{Games: 10, Live: true})
}

// Other loops help to send a world of over 64.
func TestAnUpgradeKeepsAWorldOnSeveralLoops(t *testing.T) {
	upgradeUnderEncryptedGames(t, 1, load.Config{Games: 70, Extras: 70, World: true})
}

func TestMeasureEncryptedUpgrades(t *testing.T) {
	if *upgradesToMeasure == 0 {
		t.Skip("this takes a minute, and needs -upgrades")
	}
	upgradeUnderEncryptedGames(t, *upgradesToMeasure, load.Config{Games: 2000, Live: true})
}

// TestMeasureWorldUpgrades is for the race detector. Its world is large enough for other loops to help with the step too.
func TestMeasureWorldUpgrades(t *testing.T) {
	if *upgradesToMeasure == 0 {
		t.Skip("this takes a minute, and needs -upgrades")
	}
	upgradeUnderEncryptedGames(t, *upgradesToMeasure, load.Config{Games: 600, Extras: load.ExtrasFor(600), World: true})
}

// upgradeUnderEncryptedGames has an upgrade fail before each that succeeds. The load loses a game
// if a nonce is used twice or skipped, and it never resumes one.
func upgradeUnderEncryptedGames(t *testing.T, upgrades int, games load.Config) {
	path := filepath.Join(t.TempDir(), "netsnaked")
	install := func(program string) {
		must(t, os.Symlink(program, path+".new"))
		must(t, os.Rename(path+".new", path))
	}
	install(rig.Command(t, "netsnaked"))
	server := rig.ServerOf(rig.Start(t, path, "--listen", "wrap=127.0.0.1:0", "--data", t.TempDir(), "--delay", "100ms", "--loops", "3"))
	players := startEncryptedLoad(t, server, games)
	players.awaitMoves()

	var longest time.Duration
	for i := range upgrades {
		failing := failingPrograms[i%len(failingPrograms)]
		install(writeScript(t, failing.script))
		server.Signal(syscall.SIGUSR2)
		server.WaitLog(fmt.Sprintf(`(?s)(msg="the upgrade failed".*?){%d}%s`, i+1, failing.logged))
		players.awaitMoves()

		install(rig.Command(t, "netsnaked"))
		longest = max(longest, server.Upgrade())
		players.awaitMoves()
	}
	t.Logf("%d upgrades and as many that failed, with a longest pause of %v: %v", upgrades, longest, <-players.reports)
}

// writeScript has another process write the file: one that is open in a child of ours could not be executed.
func writeScript(t *testing.T, script string) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "script")
	rig.Output(t, rig.Shell, "-c", `printf '#!/bin/sh\nPATH=/usr/bin:/bin\n%s\n' "$1" >"$0" && /bin/chmod +x "$0"`, path, script)
	return path
}

// An encryptedLoad plays until the test ends.
type encryptedLoad struct {
	t       *testing.T
	games   int
	reports chan load.Report // it is closed if the load fails
}

func startEncryptedLoad(t *testing.T, server *rig.Server, c load.Config) *encryptedLoad {
	t.Helper()
	c.Addr, c.Dialect, c.Encrypted = netip.MustParseAddrPort(server.Addr()), wire.DefaultDialect(), true
	c.Ramp = time.Duration(c.Games) * 2 * time.Millisecond
	generator, err := load.New(c)
	must(t, err)
	l := &encryptedLoad{t, c.Games, make(chan load.Report)}
	go func() {
		defer close(l.reports)
		defer generator.Close()
		for generator.Run(t.Context(), 100*time.Millisecond) == nil {
			select {
			case l.reports <- generator.Report():
			default:
			}
		}
	}()
	return l
}

// awaitMoves waits until the games have had, on average, a second's moves confirmed. That is a record each way.
func (l *encryptedLoad) awaitMoves() {
	l.t.Helper()
	const movesInASecond = 10
	want := (<-l.reports).Moves + movesInASecond*l.games
	rig.WaitUntil(l.t, "every game to move", func() bool {
		r, playing := <-l.reports
		if !playing || r.LostGames() > 0 || r.Jumps > 0 {
			l.t.Fatalf("%v; %v", r, r.Err())
		}
		return r.Playing == l.games && r.Moves >= want
	})
}
