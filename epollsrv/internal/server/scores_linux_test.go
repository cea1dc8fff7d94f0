package server_test

import (
	"context"
	"errors"
	"net"
	"testing"
	"time"

	"netsnake/epollsrv"
	"netsnake/wire"
)

// A manualBoard is a leaderboard that answers only when a test does.
type manualBoard struct {
	scores chan []epollsrv.Score
	errs   chan error
}

func (s manualBoard) Record(scores []epollsrv.Score) ([]int, error) {
	s.scores <- scores
	return []int{7}, <-s.errs
}

func (manualBoard) Tables() []wire.Scores {
	return []wire.Scores{
		{Table: wire.Table{Mode: wire.Wrap, Speed: wire.Fast, Rows: 9, Cols: 9}},
		{Table: wire.Table{Mode: wire.Wrap, Speed: wire.Fast, Rows: 5, Cols: 5}, Entries: []wire.Entry{{Name: "ann"}}},
	}
}

// score plays until a game has had a meal, and leaves the snake to crash. On a board
// of 5x5 that takes about ten games.
func (r *rig) score(name string, classic bool) *player {
	for {
		var p *player
		if classic {
			p = dial(r.t, net.Dialer{}, r.Addrs()[1].String())
		} else {
			p = r.join().greet(wire.Join{Mode: wire.Solo, Name: name})
			next[wire.Joined](p)
		}
		for f, err := p.decoder.Next(); err == nil; f, err = p.decoder.Next() {
			if f.Ate {
				return p
			} else if f.Cells[13] != wire.Food && f.Cells[14] != wire.Food {
				break
			}
		}
		p.Close()
	}
}

func withManualBoard(t *testing.T) (*rig, manualBoard) {
	c, s := roomy(), manualBoard{make(chan []epollsrv.Score, 10), make(chan error, 10)}
	c.Loops, c.Seed, c.Leaderboard, c.Dialect.Rows, c.Dialect.Cols, c.Delay = 1, nil, s, 5, 5, 50*time.Millisecond
	c.Listeners = append(c.Listeners, epollsrv.Listener{Addr: "127.0.0.1:0"})
	r := listenShort(t, c).serve()
	t.Cleanup(func() { close(s.errs) })
	return r, s
}

func TestRankComesOnlyFromTheLeaderboard(t *testing.T) {
	t.Parallel()
	r, s := withManualBoard(t)
	for rank := 0; rank != 7; { // a machine that stalls for a second loses it
		s.errs <- nil
		result := next[wire.Result](r.score("ann", false))
		if got, want := <-s.scores, (epollsrv.Score{Table: wire.Table{Mode: wire.Solo, Speed: wire.Normal, Rows: 5, Cols: 5}, Name: "ann", Points: result.Score}); len(got) != 1 || got[0] != want {
			t.Fatalf("recorded %+v, want %+v", got, want)
		}
		rank = result.Rank
	}

	s.errs <- errors.New("no space")
	if result := next[wire.Result](r.score("", false)); result.Rank != 0 || (<-s.scores)[0].Name != wire.Anonymous {
		t.Errorf("after a failed write: %+v", result)
	}
	r.awaitLog(`level=ERROR msg="cannot store scores for now" error="no space"`)
	r.awaitHealth("losing scores if this goes on: the store fails (see the log)")
	s.errs <- nil
	if again := <-s.scores; again[0].Name != wire.Anonymous {
		t.Errorf("then it offered %+v", again)
	}
	r.awaitHealth("<nil>")
}

func TestStuckDiskHoldsUpNoGame(t *testing.T) {
	t.Parallel()
	r, s := withManualBoard(t)
	r.score("", true).rest()
	if got := <-s.scores; got[0].Name != wire.Anonymous {
		t.Errorf("a classic player is recorded as %+v", got)
	}
	if result := next[wire.Result](r.score("ann", false)); result.Rank != 0 {
		t.Errorf("with the disk stuck: %+v", result)
	}
	p := r.join().greet(wire.Scores{})
	if got := next[wire.Scores](p); got.Rows != 5 || len(got.Entries) != 1 || next[wire.Goodbye](p).Reason != wire.Answered {
		t.Errorf("the scores are %+v, want only those of this board", got)
	}
	p.rest()

	// Stopping waits for the score that is still queued.
	stopped := make(chan error)
	go func() { stopped <- r.Shutdown(ended()) }()
	r.awaitEmpty()
	s.errs <- nil
	s.errs <- nil
	if err := <-stopped; !errors.Is(err, context.Canceled) || len(s.scores) != 1 || r.Stats().LostScores != 0 {
		t.Errorf("got %v, with %d more writes and %+v", err, len(s.scores), r.Stats())
	}
}
