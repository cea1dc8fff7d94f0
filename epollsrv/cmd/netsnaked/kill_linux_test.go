package main

import (
	"bufio"
	"bytes"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"testing"
	"time"

	"netsnake/epollsrv/internal/store"
	"netsnake/epollsrv/internal/store/boltfile"
)

var kills = flag.Int("kills", 8, "kill each task this `number` of times")

// asCommand in the environment makes the test's own program netsnaked.
const asCommand = "NETSNAKED_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
		return
	}
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func command(t *testing.T, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], args...)
	cmd.Env = append(os.Environ(), asCommand+"=1", "GORACE=atexit_sleep_ms=0")
	return cmd
}

// startServer returns a server that may still be starting, and a function that waits until it listens.
func startServer(t *testing.T, dir string) (server *exec.Cmd, await func()) {
	server = command(t, "--listen", "127.0.0.1:0", "--data", dir)
	log, err := server.StderrPipe()
	must(t, err)
	must(t, server.Start())
	return server, func() { regexp.MustCompile("msg=listening").MatchReader(bufio.NewReader(log)) }
}

func kill(processes ...*exec.Cmd) {
	for _, p := range processes {
		_ = p.Process.Kill() // it may have ended
	}
	for _, p := range processes {
		_ = p.Wait()
	}
}

// killAtRandom runs a trial many times. Each kills a task after some delay, checks what is left, and says how
// far the task had got. The delay follows the moment at which the task takes effect, however busy the machine is.
func killAtRandom(t *testing.T, trial func(delay time.Duration) (stage string, done bool)) {
	t.Parallel()
	delay, stages := 5*time.Millisecond, map[string]int{}
	for _, done := trial(delay); !done; _, done = trial(delay) {
		delay *= 2
	}
	random := rand.New(rand.NewPCG(1, 0))
	for range *kills {
		stage, done := trial(delay/2 + time.Duration(random.Int64N(int64(delay/2))))
		stages[stage]++
		if done {
			delay -= delay / 8
		} else {
			delay += delay / 8
		}
	}
	t.Log(stages)
}

func recordsIn(t *testing.T, dir string) store.Records {
	t.Helper()
	db, err := boltfile.Open(dir)
	must(t, err)
	all, err := db.Dump(t.Context())
	must(t, err)
	must(t, db.Close())
	return all
}

// same leaves out what a server adds by starting: its key, and with that a random revision in the index.
func same(a, b store.Records) bool {
	a, b = maps.Clone(a), maps.Clone(b)
	for _, key := range []string{"index", "server key"} {
		delete(a, key)
		delete(b, key)
	}
	return reflect.DeepEqual(a, b)
}

// crowded returns the records of many owners, and a folder whose file has them.
func crowded(t *testing.T, prefix string) (all store.Records, dir string) {
	dir = t.TempDir()
	db, err := boltfile.Open(dir)
	must(t, err)
	var games []store.Game
	for i := range 1000 {
		games = append(games, store.Game{Player: store.Player{Name: fmt.Sprint(prefix, i), Key: fmt.Sprint("key", i)}, Points: 1000 - i})
	}
	_, err = store.New(db).Record(t.Context(), games)
	must(t, err)
	must(t, db.Close())
	return recordsIn(t, dir), dir
}

func TestKill9InTheMigration(t *testing.T) {
	old, err := os.ReadFile("../../internal/store/boltfile/testdata/format-1.db")
	must(t, err)
	withOldFile := func() (dir string) {
		dir = t.TempDir()
		must(t, os.WriteFile(filepath.Join(dir, "scores.db"), old, 0o600))
		return dir
	}
	migrated := func(dir string) store.Records {
		server, await := startServer(t, dir)
		await()
		kill(server)
		all := recordsIn(t, dir)
		if counts := all.Describe(); counts != "scores: 3, owned names: 0, bans: 0" {
			t.Fatal("it has", counts)
		}
		return all
	}
	want := migrated(withOldFile())
	killAtRandom(t, func(delay time.Duration) (string, bool) {
		dir := withOldFile()
		path := filepath.Join(dir, "scores.db")
		server, _ := startServer(t, dir)
		time.Sleep(delay)
		kill(server)
		left, _ := os.ReadDir(dir)
		now, _ := os.ReadFile(path)
		partly, err := boltfile.Read(path)
		must(t, err)

		got := migrated(dir)
		if kept, _ := os.ReadFile(path + ".format-1"); !same(got, want) || !bytes.Equal(kept, old) {
			t.Fatalf("it left %v, which now has %s", left, got)
		}
		done := same(partly, want)
		return fmt.Sprintf("%d files, changed: %t, done: %t", len(left), !bytes.Equal(now, old), done), done
	})
}

func TestKill9InABackup(t *testing.T) {
	want, dir := crowded(t, "a")
	killAtRandom(t, func(delay time.Duration) (string, bool) {
		server, await := startServer(t, dir)
		await()
		path := filepath.Join(t.TempDir(), "backup")
		backup := command(t, "admin", "--data", dir, "backup", path)
		must(t, backup.Start())
		time.Sleep(delay)
		kill(server, backup)

		saved, err := boltfile.Read(path)
		if !same(recordsIn(t, dir), want) || !same(saved, want) && (!os.IsNotExist(err) || backup.ProcessState.Success()) {
			t.Fatalf("the store or its backup has changed: %v", err)
		}
		left, _ := os.ReadDir(filepath.Dir(path))
		return fmt.Sprintf("%d files, backup: %t", len(left), err == nil), err == nil
	})
}

func TestKill9InARestore(t *testing.T) {
	before, _ := crowded(t, "a")
	after, backup := crowded(t, "b")
	killAtRandom(t, func(delay time.Duration) (string, bool) {
		dir := t.TempDir()
		must(t, boltfile.Create(filepath.Join(dir, "scores.db"), before))
		server, await := startServer(t, dir)
		await()
		restore := command(t, "admin", "--data", dir, "restore", filepath.Join(backup, "scores.db"))
		must(t, restore.Start())
		time.Sleep(delay)
		kill(server, restore)

		got, reported := recordsIn(t, dir), restore.ProcessState.Success()
		restored := same(got, after)
		if !restored && (reported || !same(got, before)) {
			t.Fatalf("reported: %t, and the store has %s", reported, got.Describe())
		}
		return fmt.Sprintf("restored: %t, reported: %t", restored, reported), restored
	})
}
