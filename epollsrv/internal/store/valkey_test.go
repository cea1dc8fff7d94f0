package store_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"sync"
	"testing"

	"netsnake/epollsrv/internal/cluster"
	"netsnake/epollsrv/internal/store"
)

func startValkey(t *testing.T) (url string) {
	if _, err := exec.LookPath("valkey-server"); err != nil && os.Getenv("CI") == "" {
		t.Skip("valkey-server is not installed")
	}
	dir, err := os.MkdirTemp("", "valkey") //nolint:usetesting // a test's own folder is too long for a socket
	if err != nil {
		t.Fatal(err)
	}
	server := exec.CommandContext(t.Context(), "valkey-server", "--port", "0", "--unixsocket", dir+"/socket", "--dir", dir, "--save", "")
	t.Cleanup(func() { _, _ = server.Wait(), os.RemoveAll(dir) })
	log, _ := server.StdoutPipe()
	if err := server.Start(); err != nil || !regexp.MustCompile("Ready to accept").MatchReader(bufio.NewReader(log)) {
		t.Fatal("valkey-server does not start:", err)
	}
	return "unix://" + dir + "/socket"
}

func TestNodesThatWriteAtOnceLoseNothingAndShareNoName(t *testing.T) {
	t.Parallel()
	const nodes, names = 3, 30
	url := startValkey(t)
	var stores [nodes]*store.Store
	var ranked [names][nodes]bool
	var writers sync.WaitGroup
	for n := range nodes {
		backend, err := cluster.ParseURL(url, nil)
		if err != nil {
			t.Fatal(err)
		}
		stores[n] = store.New(backend)
		defer func() { _ = stores[n].Close() }()
		writers.Go(func() {
			for i := range names {
				contested := store.Game{Table: solo, Player: player(fmt.Sprintf("name%d/key%d-%d", i, i, n)), Points: 1 + n}
				outcomes, err := stores[n].Record(t.Context(), []store.Game{contested, {Table: solo, Player: player(fmt.Sprint("only", i%20, "-", n)), Points: 1}})
				if err != nil {
					t.Error(err)
					return
				}
				ranked[i][n] = outcomes[0].Rank > 0
			}
		})
	}
	writers.Wait()
	for i, by := range ranked {
		if got := fmt.Sprint(by); got != "[true false false]" && got != "[false true false]" && got != "[false false true]" {
			t.Errorf("name%d was ranked by %s", i, got)
		}
	}
	for _, s := range stores {
		if err := s.Refresh(t.Context()); err != nil || len(s.Tables()[0].Entries) != names+20*nodes {
			t.Errorf("a node has %d entries: %v", len(s.Tables()[0].Entries), err)
		}
	}
}
