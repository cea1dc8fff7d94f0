package e2e

import (
	"crypto/ed25519"
	"encoding/base64"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

// An operator runs netsnaked admin on one data folder.
type operator struct {
	t   *testing.T
	dir string
}

func (o operator) run(args ...string) rig.Result {
	o.t.Helper()
	return run(o.t, "netsnaked", append([]string{"admin", "--data", o.dir}, args...)...)
}

// does expects success, and output that matches a pattern.
func (o operator) does(pattern string, args ...string) {
	o.t.Helper()
	if got := o.run(args...); got.Status != 0 || got.Stderr != "" || !regexp.MustCompile(pattern).MatchString(got.Stdout) {
		o.t.Errorf("%v: got %+v, want %s", args, got, pattern)
	}
}

func (o operator) fails(pattern string, args ...string) {
	o.t.Helper()
	wantOneLine(o.t, o.run(args...), 1, "netsnaked: "+pattern)
}

// keyIn returns the key that a client has made in its XDG_CONFIG_HOME.
func keyIn(t *testing.T, home string) ed25519.PrivateKey {
	t.Helper()
	words := strings.Fields(readFile(t, home, "netsnake", "key.txt"))
	key, err := base64.StdEncoding.DecodeString(words[len(words)-1])
	must(t, err)
	return key
}

func TestNameGoesWithItsKeyFile(t *testing.T) {
	t.Parallel()
	op, home, laptop := operator{t, t.TempDir()}, t.TempDir(), t.TempDir()
	server := startScoreServer(t, op.dir)
	join := func(home string) *rig.Terminal {
		return netsnake(t, "XDG_CONFIG_HOME="+home, server.Host, server.Port, "--name", "alice", "--mode", "wrap")
	}
	owner := join(home)
	owner.WaitFor("Score")
	quit(t, owner)
	if result := score(t, server, "alice", keyIn(t, home)); result.Rank != 1 {
		t.Fatalf("the owner got %+v", result)
	}
	if result := score(t, server, "ALICE", nil); result.Rank != 0 {
		t.Errorf("a guest got %+v", result)
	}
	guest := join(laptop)
	guest.WaitFor("Somebody else owns the name alice")
	op.does(`alice \(guest\)`, "players")
	quit(t, guest)

	path := filepath.Join(laptop, "netsnake", "key.txt")
	must(t, os.WriteFile(path, []byte(readFile(t, home, "netsnake", "key.txt")), 0o600))
	owner = join(laptop)
	owner.WaitFor("Score")
	op.does(`"name":"alice","key":"\S+","name_status":"yours"`, "players", "--json")
	quit(t, owner)

	must(t, os.WriteFile(path, []byte("half a key"), 0o600))
	damaged := netsnake(t, "XDG_CONFIG_HOME="+laptop)
	damaged.WaitFor("playing without the key")
	damaged.Press("q")
	wantOneLine(t, damaged.Wait(), 0, `netsnake: playing without the key in \S+key.txt: it is damaged .*`)
	if text := readFile(t, path); text != "half a key" {
		t.Errorf("the damaged file became %q", text)
	}
}

func TestOperatorSpeaksKicksAndBans(t *testing.T) {
	t.Parallel()
	op := operator{t, t.TempDir()}
	flags := []string{"--listen", "wrap=127.0.0.1:0", "--data", op.dir}
	server := rig.Netsnaked(t, flags...)
	if info, err := os.Stat(filepath.Join(op.dir, "admin.sock")); err != nil || info.Mode().Perm() != 0o600 {
		t.Fatalf("the socket is %v: %v", info, err)
	}
	classic, rude := server.Dial(), netsnake(t, server.Host, server.Port, "--name", "Rude")
	rude.WaitFor("Score")
	op.does(`(?s)^ADDRESS.*Rude.*anonymous`, "players")
	op.does("told 1", "say", "Back", "in", "five")
	rude.WaitFor("The host says: Back in five")
	op.fails("a notice must be printable UTF-8", "say", "\x1b[2J")

	op.does("kicked 1", "kick", classic.LocalAddr().String())
	for d := wire.NewDecoder(classic); ; {
		if _, err := d.Next(); err != nil {
			if !errors.Is(err, wire.ErrGameOver) {
				t.Errorf("the classic client got %v", err)
			}
			break
		}
	}
	op.fails(`nobody here is "ann" \(see players\)`, "kick", "ann")

	op.does(`banned name "rude" until`, "ban", "RUDE", "--for", "7d")
	rude.WaitFor("you are banned")
	op.does(`banned network "127.0.0.0/8" for ever`, "ban", "127.0.0.0/8")
	server.WaitLog(`(?s)msg=admin command=say.*msg=admin command=kick.*msg=admin command=ban argument=RUDE uid=\d+ result=`)

	server.Kill()
	op.fails(`no server is running with its data in \S+ \(see --data\)`, "players")
	op.does(`^\[{"name":"anonymous","network":"127.0.0.1/32","until":\d+,"kick":true},{"name":"rude","until":\d+},{"network":"127.0.0.0/8"}\]`, "bans", "--json")
	server = rig.Netsnaked(t, flags...)
	wantOneLine(t, run(t, "netsnake", "--scores", server.Host, server.Port), 1, "netsnake: no scores: you are banned from this server")
	op.does("unbanned", "unban", "127.0.0.0/8")
	wantOneLine(t, run(t, "netsnake", "--bot", "--name", "rude", server.Host, server.Port), 1, `netsnake: no game from \S+: you are banned from this server until .* UTC`)
}

func TestOperatorKeepsTheScores(t *testing.T) {
	t.Parallel()
	op, files := operator{t, t.TempDir()}, t.TempDir()
	server := startScoreServer(t, op.dir)
	key := newKey()
	score(t, server, "ann", key)
	tables := func() string { return run(t, "netsnake", "--scores", server.Host, server.Port).Stdout }
	kept, backup, bad := tables(), filepath.Join(files, "backup"), filepath.Join(files, "bad")
	op.does("backed up scores: 1, owned names: 1, bans: 0", "backup", backup)
	op.fails(`\S+ exists already .*`, "backup", backup)

	op.does(`removed the entries of "ANN": 1`, "remove", "ANN")
	op.does("released", "release", "ann")
	if result := score(t, server, "Ann", nil); result.Rank != 1 {
		t.Errorf("under a released name: %+v", result)
	}
	text := readFile(t, backup)
	for _, spoilt := range []string{"", "my notes\n", text[:len(text)/4], strings.ReplaceAll(text, `"ann"`, `"amn"`)} {
		must(t, os.WriteFile(bad, []byte(spoilt), 0o600))
		op.fails(`nothing was restored: \S+ is not a sound backup: .*`, "restore", bad)
	}
	if got := tables(); !strings.HasSuffix(got, "  Ann\n") {
		t.Errorf("after bad backups: %s", got)
	}
	op.does("restored scores: 1, owned names: 1", "restore", backup)
	if got := tables(); got != kept {
		t.Errorf("got %s, want %s", got, kept)
	}

	server.Signal(syscall.SIGTERM)
	server.Wait()
	must(t, os.Truncate(filepath.Join(op.dir, "scores.db"), 100))
	op.does(`(?s)the damaged file is now .*restored scores: 3`, "restore", strings.Replace(scoresFixture, "format-1", "format-2", 1))
}

func TestOperatorHearsHowAnUpgradeWent(t *testing.T) {
	t.Parallel()
	op := operator{t, t.TempDir()}
	in := install(t, "--listen", "wrap=127.0.0.1:0", "--data", op.dir)
	in.Dial()
	in.WaitLog("msg=connected")
	op.does(`upgraded to netsnaked \S+, with 1 online`, "upgrade")
	in.replace("/bin/false")
	op.fails("the upgrade failed, and the server goes on as it was: .* cannot take over: exit status 1", "upgrade")
	op.does("anonymous", "players")
}

func TestCommandThatReachesNoServerSaysSo(t *testing.T) {
	t.Parallel()
	op := operator{t, filepath.Join(t.TempDir(), "typo")}
	op.fails(`there is no leaderboard in \S+typo .*`, "ban", "rude")
	op.does(`no server is running, so this is done in \S+typo\n$`, "restore", scoresFixture)
	op.does(`^banned name "rude" for ever\nno server is running, so this is done in \S+typo\n$`, "ban", "rude")
}

func TestOperatorRemovesManyNames(t *testing.T) {
	t.Parallel()
	op := operator{t, t.TempDir()}
	server := startScoreServer(t, op.dir)
	for _, name := range []string{"ann", "spam 1", "spam2"} {
		score(t, server, name, nil)
	}
	op.does(`^.*"spam 1": 1\n.*"nobody": 0\n.*"SPAM2": 1\n$`, "remove", "spam 1", "nobody", "SPAM2")
	if left := scoresAt(t, server); len(left) != 1 || left["ann"] == 0 {
		t.Errorf("the table has %v", left)
	}
	op.fails(`no table has \["spam 1" "spam2"\]`, "remove", "spam 1", "spam2")
}

func TestBanOfAGuestSparesOthersWhoLookTheSame(t *testing.T) {
	t.Parallel()
	op, key := operator{t, t.TempDir()}, newKey()
	server := startScoreServer(t, op.dir)
	score(t, server, "alexander1", key)
	score(t, server, "alexander2", newKey())
	op.does(`banned name "alexander1 \(guest\)"`, "ban", "alexander1 (guest)")
	for name, want := range map[string]wire.Reason{"alexander1": wire.Banned, "alexander2": ""} {
		if got := refusalOf(t, server, name); got != want {
			t.Errorf("the guest %s got %q, want %q", name, got, want)
		}
	}
	score(t, server, "alexander1", key)
	op.does("unbanned", "unban", "alexander1 (guest)")
	if got := refusalOf(t, server, "alexander1"); got != "" {
		t.Errorf("after the unban, the guest got %q", got)
	}
}

func TestKickedPlayerStaysOut(t *testing.T) {
	t.Parallel()
	op, home := operator{t, t.TempDir()}, "XDG_CONFIG_HOME="+t.TempDir()
	server := rig.Netsnaked(t, "--listen", "wrap=127.0.0.1:0", "--data", op.dir)
	rude := netsnake(t, home, server.Addr(), "--name", "rude", "--mode", "wrap")
	rude.WaitFor("Score")
	op.does("kicked 1", "kick", "rude")
	rude.WaitFor("has sent you away")

	for name, want := range map[string]wire.Reason{"rude": wire.Kicked, "classmate": ""} {
		if got := refusalOf(t, server, name); got != want {
			t.Fatalf("%s got %q, want %q", name, got, want)
		}
	}
	wantOneLine(t, netsnake(t, home, server.Addr(), "--name", "renamed").Wait(), 1, `netsnake: no game from \S+: the operator has sent you away until .* UTC`)
	var bans []struct{ Until int64 }
	must(t, json.Unmarshal([]byte(op.run("bans", "--json").Stdout), &bans))
	if left := time.Until(time.Unix(bans[0].Until, 0)); left < time.Minute || left > 5*time.Minute {
		t.Errorf("the kick lasts for %v more", left)
	}
	op.does("unbanned", "unban", "rude")
	netsnake(t, home, server.Addr(), "--name", "rude").WaitFor("Score")
}
