package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"netsnake/scripts/internal/rig"
)

// A device is a player's machine, with a folder of its own.
type device struct {
	t      *testing.T
	config string
}

func newDevice(t *testing.T) device { return device{t, t.TempDir()} }

func (d device) command(args ...string) []string {
	return commandLine(d.t, append(args, "XDG_CONFIG_HOME="+d.config)...)
}

func (d device) run(args ...string) rig.Result { return rig.Run(d.t, d.command(args...)...) }

func (d device) output(args ...string) string { return rig.Output(d.t, d.command(args...)...) }

func (d device) open(args ...string) *rig.Terminal {
	return rig.InTerminal(d.t, 80, 24, d.command(args...)...)
}

// newCode returns the code that --link prints at the end of its line.
func (d device) newCode(args ...string) string {
	words := strings.Split(strings.TrimSpace(d.output(append(args, "--link")...)), "=")
	return words[len(words)-1]
}

// wantOwners expects a spectator of the room "den" to see so many players with a name, and no guest.
func wantOwners(t *testing.T, addr, name string, count int) {
	t.Helper()
	screen := netsnake(t, addr, "--watch", "--room", "den").Watch("all the players", func(screen string) bool {
		return strings.Count(screen, name) >= count
	})
	if strings.Contains(screen, "guest") {
		t.Errorf("one is a guest:\n%s", screen)
	}
}

func TestKeyAndNameOfRelease110StillWork(t *testing.T) {
	t.Parallel()
	const sample = "testdata/devices_1.1.0" // as that release's programs left it, after a ranked game of alice's
	data, owner := t.TempDir(), newDevice(t)
	must(t, os.CopyFS(data, os.DirFS(sample)))
	must(t, os.CopyFS(filepath.Join(owner.config, "netsnake"), os.DirFS(sample)))
	addr := rig.Netsnaked(t, "--data", data, "--delay", "10s", "--bots", "0").Addr()

	newDevice(t).open(addr, "--name", "alice").WaitFor("run netsnake with --link")
	owner.open(addr, "--name", "alice", "--mode", "arena", "--room", "den")
	wantOwners(t, addr, "alice", 1)
	if got := owner.output(addr, "--name", "alice", "--devices"); !regexp.MustCompile(`^\w{4}-\w{4} +\(this one\)\n$`).MatchString(got) {
		t.Errorf("her devices are %q", got)
	}
}

func TestTwoMachinesAndAnSSHLoginShareAName(t *testing.T) {
	t.Parallel()
	rig.WithEachSSH(t, func(t *testing.T, ssh string) {
		t.Parallel()
		g := rig.NetsnakeSSH(t, t.TempDir(), "--listen-game", "127.0.0.1:0")
		addr, sshKey := g.WaitLog(`C clients" addr=(\S+)`)[1], rig.SSHKey(t, "ed25519")
		desktop, laptop := newDevice(t), newDevice(t)

		code := desktop.newCode(addr, "--name", "alice")
		wantOneLine(t, laptop.run(addr, "--name", "alice", "--link"), 1, `netsnake: that name belongs to another device: make a code on that one.*`)
		if got := laptop.output(addr, "--link="+strings.ToLower(strings.ReplaceAll(code, "-", " "))); got != "This device now plays as alice.\n" {
			t.Errorf("got %q", got)
		}
		wantOneLine(t, newDevice(t).run(addr, "--link="+code), 1, `netsnake: that code is wrong, or has been used, or has run out`)
		overSSH(t, g, ssh, "alice", sshKey, "wrap").WaitFor("Devices in the menu")

		login := overSSH(t, g, ssh, "bob", sshKey)
		login.WaitFor("Devices")
		login.Press("Up", "Up", "Up", "Enter")
		login.WaitFor("Nobody owns that name yet")
		login.Press("Down")
		pressUntil(login, "Space", "Make one on the device")
		login.Type(laptop.newCode(addr) + "\r")
		login.WaitFor("This device now plays as alice.")
		quit(t, login)

		desktop.open(addr, "--name", "alice", "--mode", "arena", "--room", "den")
		laptop.open(addr, "--mode", "arena", "--room", "den")
		overSSH(t, g, ssh, "bob", sshKey, "arena", "den")
		wantOwners(t, addr, "alice", 3)

		list := strings.Split(strings.TrimSpace(laptop.output(addr, "--devices")), "\n")
		if len(list) != 3 || !strings.HasSuffix(list[1], "(this one)") || !strings.HasSuffix(list[2], "SSH") {
			t.Fatalf("the devices are %q", list)
		}
		laptop.output(addr, "--unlink", strings.ToLower(strings.Fields(list[0])[0]))
		desktop.open(addr, "--name", "alice", "--mode", "wrap").WaitFor("Somebody else owns the name alice")
	})
}
