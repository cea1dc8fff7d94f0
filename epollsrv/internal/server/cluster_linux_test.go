package server_test

import (
	"context"
	"testing"
	"time"

	"netsnake/epollsrv/internal/operator"
	"netsnake/wire"
)

// roomsElsewhere is a cluster in which another node has every named room.
type roomsElsewhere struct{}

func (roomsElsewhere) Err() error        { return nil }
func (roomsElsewhere) Tag() int32        { return 1 }
func (roomsElsewhere) Rooms() wire.Rooms { return wire.Rooms{} }

func (roomsElsewhere) Locate(_ context.Context, s operator.Search) operator.Place {
	if s.Room == "" {
		return operator.Place{}
	}
	return operator.Place{Addr: "other.example:7625", ProxyPort: 7626}
}

var sentElsewhere = wire.Goodbye{Reason: wire.Moved, Node: "other.example:7625", ProxyPort: 7626, Text: "that game is on other.example:7625, so connect there"}

func TestLateGreetingIsStillRedirected(t *testing.T) {
	t.Parallel()
	c := roomy()
	c.Listeners[0].Mode, c.Operator = wire.Duel, &operator.Link{Cluster: roomsElsewhere{}}
	r := listen(t, c).serve()
	p := r.join()
	r.awaitLog("msg=seated") // as a classic client, after a search for a rival
	p.greet(wire.Join{Room: "den", CanMove: true})
	next[wire.Welcome](p)
	if _, m, err := p.decoder.Receive(); m != sentElsewhere {
		t.Errorf("got %+v: %v", m, err)
	}
}

// slowCluster answers like a Valkey whose disk has stalled for a moment.
type slowCluster struct{ roomsElsewhere }

func (c slowCluster) Locate(ctx context.Context, s operator.Search) operator.Place {
	select {
	case <-time.After(700 * time.Millisecond):
		return c.roomsElsewhere.Locate(ctx, s)
	case <-ctx.Done():
		return operator.Place{}
	}
}

func TestSlowAnswerSplitsNoRoom(t *testing.T) {
	t.Parallel()
	c := roomy()
	c.Operator = &operator.Link{Cluster: slowCluster{}}
	p := listen(t, c).serve().join()
	p.greet(wire.Join{Mode: wire.Duel, Room: "den", CanMove: true})
	next[wire.Welcome](p)
	if _, m, err := p.decoder.Receive(); m != sentElsewhere {
		t.Errorf("got %+v: %v", m, err)
	}
}
