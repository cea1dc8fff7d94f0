package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"netsnake/scripts/internal/rig"
)

// playsOn expects a game to go on for some frames, and to end in good order when its player leaves.
func playsOn(t *testing.T, c *healthyClient, leave func() error) {
	t.Helper()
	goal := c.frames.Load() + 10
	rig.WaitUntil(t, "more frames", func() bool { return c.frames.Load() >= goal || len(c.done) > 0 })
	if len(c.done) > 0 {
		t.Fatalf("the game was cut short: %v", <-c.done)
	}
	must(t, leave())
	must(t, rig.Receive(t, c.done))
}

func TestServicesStopCommandWaitsForTheGames(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	server := rig.Netsnaked(t, faultFlags("--drain", "1h", "--data", dir)...)
	conn := server.Dial()
	client := startHealthyClient(conn)
	server.WaitLog("msg=connected")

	args := regexp.MustCompile(`\nExecStop=-/usr/bin/netsnaked (.*)`).FindStringSubmatch(readFile(t, "../packaging/deb/netsnaked.service"))[1]
	stop := rig.Start(t, append([]string{rig.Env, "STATE_DIRECTORY=" + dir, rig.Command(t, "netsnaked")}, strings.Fields(args)...)...)
	rig.WaitUntil(t, "the drain", func() bool { return stop.Exited() || strings.Contains(server.Log(), "stopped accepting") })
	playsOn(t, client, func() error {
		if stop.Exited() {
			return fmt.Errorf("it did not wait: %+v", stop.Wait())
		}
		return conn.CloseWrite()
	})
	if got := stop.Wait(); got != (rig.Result{Stdout: "stopped\n"}) {
		t.Errorf("got %+v", got)
	}
	rig.Netsnaked(t, "--data", dir)
	if status := server.Wait().Status; status != 0 {
		t.Errorf("netsnaked's status is %d, want 0", status)
	}
}

// An idle server can exit before it has answered.
func TestStopOfAnIdleServerSucceeds(t *testing.T) {
	t.Parallel()
	op := operator{t, t.TempDir()}
	for range 10 {
		rig.Netsnaked(t, "--data", op.dir)
		op.does("^stopped\n$", "stop")
	}
	op.fails(`no server is running .*`, "stop")
}

// The new program is a script that sends the signal, at each of the moments when it runs.
func TestSIGTERMInAnUpgradeDrains(t *testing.T) {
	t.Parallel()
	for moment, condition := range map[string]string{"before the exec": `"$1" = --try-state`, "after the exec": `$$ = $server`} {
		t.Run(moment, func(t *testing.T) {
			t.Parallel()
			op := operator{t, t.TempDir()}
			in := install(t, faultFlags("--drain", "1m", "--data", op.dir)...)
			conn := in.Dial()
			client := startHealthyClient(conn)
			in.WaitLog("msg=connected")

			script := filepath.Join(t.TempDir(), "script")
			const text = "#!/bin/sh\nserver=%d\n[ %s ] && kill -TERM $server\nexec '%s' \"$@\"\n"
			must(t, os.WriteFile(script, fmt.Appendf(nil, text, in.Proc(), condition, rig.Command(t, "netsnaked")), 0o700))
			in.replace(script)
			in.Signal(syscall.SIGUSR2)
			rig.WaitUntil(t, "the drain", func() bool {
				return len(client.done) > 0 || strings.Contains(in.Log(), `msg="stopped accepting" online=1`)
			})
			playsOn(t, client, conn.CloseWrite)
			rig.WaitUntil(t, "the last process to exit", func() bool { return strings.Contains(op.run("players").Stderr, "no server is running") })
		})
	}
}
