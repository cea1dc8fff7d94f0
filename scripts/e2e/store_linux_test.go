package e2e

import (
	"bufio"
	"crypto/ed25519"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

// inDefaultPlace returns an operator of a default data folder, and the command line of a server that is given no --data.
func inDefaultPlace(t *testing.T) (op operator, argv []string) {
	state := t.TempDir()
	argv = slices.Concat([]string{rig.Env, "XDG_STATE_HOME=" + state, rig.Command(t, "netsnaked")}, smallGameFlags)
	return operator{t, filepath.Join(state, "netsnake")}, argv
}

// refusesToStart expects a server to exit without listening, and its last line to match a pattern.
func refusesToStart(t *testing.T, pattern string, argv ...string) {
	t.Helper()
	p := rig.Start(t, argv...)
	rig.WaitUntil(t, "the server to exit or listen", func() bool { return p.Exited() || strings.Contains(p.Log(), "msg=listening") })
	if !p.Exited() {
		t.Fatalf("it serves:\n%s", p.Log())
	}
	if got := p.Wait(); got.Status != 1 || !regexp.MustCompile(`(?m)^netsnaked: `+pattern+`\n\z`).MatchString(got.Stderr) {
		t.Errorf("got %+v, want status 1 and the line %s", got, pattern)
	}
}

// refusalOf returns why a name may not play, which is empty if it may.
func refusalOf(t *testing.T, s *rig.Server, name string) wire.Reason {
	t.Helper()
	g, err := ask(s.Addr(), wire.Join{Name: name})
	must(t, err)
	g.Close()
	return g.goodbye.Reason
}

func waitHealth(t *testing.T, s *rig.Server, status int, start string) {
	t.Helper()
	rig.WaitUntil(t, "/healthz to say "+start, func() bool {
		got, page := s.Get("/healthz")
		return got == status && strings.HasPrefix(page, start)
	})
}

// waitKept waits until a server has a name's score, and then expects somebody to own the name.
func waitKept(t *testing.T, s *rig.Server, name string, points int) {
	t.Helper()
	rig.WaitUntil(t, "the score of "+name, func() bool { return scoresAt(t, s)[name] == points })
	g, err := ask(s.Addr(), wire.Join{Name: name})
	must(t, err)
	defer g.Close()
	if !g.joined.NameStatus.Guest() {
		t.Errorf("nobody owns %s: %+v", name, g.joined)
	}
}

func newKey() ed25519.PrivateKey {
	_, key, _ := ed25519.GenerateKey(nil) // it cannot fail
	return key
}

func TestRestartWithAGameOnIsRefused(t *testing.T) {
	t.Parallel()
	op, argv := inDefaultPlace(t)
	first := rig.ServerOf(rig.Start(t, append(argv, "--drain", "1h")...))
	op.does("banned", "ban", "mallory")
	conn := first.Dial()
	go func() { _, _ = io.Copy(io.Discard, conn) }()
	first.WaitLog("msg=connected")
	first.Signal(syscall.SIGTERM)
	first.WaitLog(`msg="stopped accepting" online=1`)
	refusesToStart(t, `\S+scores.db is locked by another program \(wait for a server that is stopping.*`, argv...)

	conn.Close()
	first.Wait()
	if got := refusalOf(t, rig.ServerOf(rig.Start(t, argv...)), "mallory"); got != wire.Banned {
		t.Errorf("after the restart, mallory got %q", got)
	}
}

func TestDamagedStoreIsRefusedUntilItIsRestored(t *testing.T) {
	t.Parallel()
	op, argv := inDefaultPlace(t)
	server, backup := rig.ServerOf(rig.Start(t, argv...)), filepath.Join(t.TempDir(), "backup")
	op.does("banned", "ban", "mallory")
	op.does("backed up", "backup", backup)
	server.Signal(syscall.SIGTERM)
	server.Wait()

	path := filepath.Join(op.dir, "scores.db")
	damaged := strings.ReplaceAll(readFile(t, path), "mallory", "mallorx") // freed pages may have it too
	must(t, os.WriteFile(path, []byte(damaged), 0o600))
	refusesToStart(t, `\S+scores.db is damaged: .*netsnaked admin restore.*`, argv...)

	op.does(`(?s)^the damaged file is now \S+\nrestored .*bans: 1`, "restore", backup)
	if aside, _ := filepath.Glob(path + ".damaged-*"); len(aside) != 1 || readFile(t, aside[0]) != damaged {
		t.Errorf("the damaged file is not kept whole in %v", aside)
	}
	if got := refusalOf(t, rig.ServerOf(rig.Start(t, argv...)), "mallory"); got != wire.Banned {
		t.Errorf("after the restore, mallory got %q", got)
	}
}

func TestUpgradeOverAnEmptiedStoreIsRefusedUntilItIsRestored(t *testing.T) {
	t.Parallel()
	op, backup := operator{t, t.TempDir()}, filepath.Join(t.TempDir(), "backup")
	in := install(t, scoreFlags(op.dir)...)
	op.does("banned", "ban", "mallory")
	op.does("backed up", "backup", backup)
	must(t, os.Truncate(filepath.Join(op.dir, "scores.db"), 0))
	op.fails(`the upgrade failed, .*scores.db is damaged: it is empty .*netsnaked admin restore.*`, "upgrade")
	if got := refusalOf(t, in.Server, "mallory"); got != wire.Banned {
		t.Fatalf("with the file emptied, mallory got %q", got)
	}
	waitHealth(t, in.Server, http.StatusServiceUnavailable, "losing scores")
	result := score(t, in.Server, "ann", newKey())

	op.does("restored .*bans: 1", "restore", backup)
	waitKept(t, in.Server, "ann", result.Score)
	waitHealth(t, in.Server, http.StatusOK, "ok")
	op.does("upgraded", "upgrade")
}

func TestScoreFileIsEmptiedAndPutBack(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	server, path := startScoreServer(t, dir), filepath.Join(dir, "scores.db")
	text := readFile(t, path)
	must(t, os.Truncate(path, 0))
	result := score(t, server, "ann", newKey())
	if result.Rank != 0 {
		t.Errorf("with the file empty: %+v", result)
	}
	server.WaitLog(`level=ERROR msg="cannot store scores for now" error="\S+ is damaged: it is empty`)
	waitHealth(t, server, http.StatusServiceUnavailable, "losing scores")

	must(t, os.WriteFile(path, []byte(text), 0o600))
	server.WaitLog(`level=WARN msg="reopened the leaderboard"`)
	waitKept(t, server, "ann", result.Score)
	waitHealth(t, server, http.StatusOK, "ok")
}

func TestScoreWaitsOutAFullDisk(t *testing.T) {
	t.Parallel()
	server, log := rig.NetsnakedOnPipe(t, scoreFlags(t.TempDir())...) // a pipe has no size to limit
	server.Limit(unix.RLIMIT_FSIZE, 0)
	result := score(t, server, "ann", newKey())
	if result.Rank != 0 {
		t.Errorf("with the disk full: %+v", result)
	}
	if !regexp.MustCompile(`level=ERROR .*error="write \S+scores.db: .*file too large"`).MatchReader(bufio.NewReader(log)) {
		t.Error("the failure is not in the log")
	}
	waitHealth(t, server, http.StatusServiceUnavailable, "losing scores")

	server.Limit(unix.RLIMIT_FSIZE, 1<<30)
	waitKept(t, server, "ann", result.Score)
	waitHealth(t, server, http.StatusOK, "ok")
	if lost := server.Metric("netsnake_lost_scores_total"); lost != 0 {
		t.Errorf("%v scores count as lost", lost)
	}
}

func TestStoreIsMadeOnceAFullDiskHasSpace(t *testing.T) {
	t.Parallel()
	op, argv := inDefaultPlace(t)
	const withRoomOnlyForTheLog = `ulimit -S -f 16 && exec "$@"` // in blocks of 512 bytes
	server := rig.ServerOf(rig.Start(t, append([]string{rig.Shell, "-c", withRoomOnlyForTheLog, "sh"}, argv...)...))
	result := score(t, server, "ann", newKey())
	op.fails(`there is no space yet for \S+scores.db: .*`, "ban", "mallory")

	server.Limit(unix.RLIMIT_FSIZE, 1<<30)
	waitKept(t, server, "ann", result.Score)
	server.Kill()
	waitKept(t, rig.ServerOf(rig.Start(t, argv...)), "ann", result.Score)
}

func TestServerWithNoPlaceForAStoreServesWithoutOne(t *testing.T) {
	t.Parallel()
	server := rig.ServerOf(rig.Start(t, rig.Env, "XDG_STATE_HOME="+os.DevNull, rig.Command(t, "netsnaked"), "--listen", "127.0.0.1:0"))
	server.WaitLog(`level=WARN msg="keeping no scores: cannot make`)
	wantOneLine(t, run(t, "netsnake", "--scores", server.Host, server.Port), 1, `netsnake: no scores: this server keeps no scores`)
}
