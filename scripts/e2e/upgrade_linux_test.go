package e2e

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

// An installation is a netsnaked that runs from a path where a test can put another program.
type installation struct {
	*rig.Server
	t    *testing.T
	path string
}

func install(t *testing.T, flags ...string) *installation {
	t.Helper()
	in := &installation{t: t, path: filepath.Join(t.TempDir(), "netsnaked")}
	in.replace(rig.Command(t, "netsnaked"))
	in.Server = rig.ServerOf(rig.Start(t, slices.Concat([]string{rig.Env, "XDG_STATE_HOME=" + t.TempDir(), in.path}, flags)...))
	return in
}

// replace renames a copy of a program into place, as a package manager does. Another process makes the copy:
// a file that this one writes can be open in a child that it is forking, and then cannot be executed.
func (in *installation) replace(program string) {
	in.t.Helper()
	rig.Output(in.t, "/bin/cp", program, in.path+".new")
	must(in.t, os.Rename(in.path+".new", in.path))
}

// upgrade has it hand over to a new copy of netsnaked.
func (in *installation) upgrade() {
	in.t.Helper()
	in.replace(rig.Command(in.t, "netsnaked"))
	in.Upgrade()
	if running, _ := os.Readlink(fmt.Sprintf("/proc/%d/exe", in.Proc())); running != in.path {
		in.t.Fatalf("it runs %s", running)
	}
}

func TestUpgradeKeepsEveryGame(t *testing.T) {
	t.Parallel()
	in := install(t, faultFlags()...)
	fx := newFaultFixture(t, in.Server)

	// Connections come all the while, and each must get its game.
	stop, knocked := make(chan struct{}), make(chan error, 1)
	go func() { knocked <- knock(in.Server, stop) }()
	for range 3 {
		in.upgrade()
		fx.waitFrames(3)
	}
	close(stop)
	must(t, rig.Receive(t, knocked))
	if status, _ := in.Get("/healthz"); status != http.StatusOK {
		t.Errorf("/healthz: %d", status)
	}
	fx.checkRecovered()
}

func TestUpgradeKeepsASeriesAndAWaitingSession(t *testing.T) {
	t.Parallel()
	in := install(t, "--listen", "127.0.0.1:0", "--delay", "100ms", "--loops", "2")
	relay := rig.NewRelay(t, in.Host+":"+in.Port, 0, nil)
	away := netsnake(t, relay.Addr, "--mode", "wrap", "--name", "cy")
	away.WaitFor("Score")
	ann := netsnake(t, in.Host, in.Port, "--room", "den", "--mode", "duel", "--rounds", "2", "--name", "ann")
	ann.WaitFor("ann")
	bob := netsnake(t, in.Host, in.Port, "--room", "den", "--name", "bob")
	bob.WaitFor("ann")
	ann.Press("Enter")
	restore := relay.GoDark()
	in.WaitLog(`msg="link lost"`)

	in.upgrade()
	restore()
	in.WaitLog(`(?s)msg=upgraded.*msg=resumed`)
	bob.Press("Enter") // ann was ready before
	bob.WaitFor("Round 1")
}

func TestUpgradeKeepsOriginalClients(t *testing.T) {
	t.Parallel()
	client := originalOnLinux(t)
	in := install(t, "--listen", "duel=127.0.0.1:0", "--loops", "2", "--bots", "0", "--delay", "100ms")
	client = append(client, in.Host, in.Port, "0")
	first := rig.Start(t, client...)
	in.WaitLog("msg=seated")
	in.upgrade() // while it waits for a rival
	second := rig.Start(t, client...)
	in.WaitLog("(?s)msg=upgraded.*msg=seated")
	in.upgrade()
	wantNoFaults(t, first)
	wantNoFaults(t, second)
	in.WaitLog(`(?s)(cause="hit a wall" online=\d mode=duel.*){2}`)
}

func TestFailedUpgradeSaysWhyAndServesOn(t *testing.T) {
	t.Parallel()
	in := install(t, faultFlags()...)
	fx := newFaultFixture(t, in.Server)
	fail := func(why string) {
		t.Helper()
		in.Signal(syscall.SIGUSR2)
		in.WaitLog(`msg="the upgrade failed" error=".*` + why)
		fx.waitFrames(2)
	}
	must(t, os.Remove(in.path))
	fail("no such file or directory")
	in.replace("main_linux_test.go")
	fail("permission denied")
	must(t, os.Chmod(in.path, 0o700))
	fail("exec format error")
	in.replace("/bin/true")
	fail("is not a netsnaked that can take over")
	in.upgrade()
	fx.checkRecovered()
}

// knock connects again and again until stop is closed, and fails unless each connection gets a frame.
func knock(server *rig.Server, stop <-chan struct{}) error {
	for {
		conn, err := net.Dial("tcp", server.Addr())
		if err != nil {
			return err
		}
		_, err = wire.NewDecoder(conn).Next()
		conn.Close()
		if err != nil {
			return err
		}
		select {
		case <-stop:
			return nil
		default:
		}
	}
}
