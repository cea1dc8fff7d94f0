package play

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"netsnake/client/internal/link"
	"netsnake/client/internal/play/model"
	"netsnake/wire"
)

func (p *fakeServer) sendTo(node string) *fakeServer {
	return p.welcome().take(link.Event{Message: wire.Goodbye{Reason: wire.Moved, Node: node}}, link.Event{End: true, Err: errors.New("moved")})
}

func TestRedirectsAreFollowedOnlyAFewTimes(t *testing.T) {
	p := newFakeServer(Request{Join: wire.Join{Mode: wire.Duel}})
	for i := 0; p.Stage != model.Over && i < 10; i++ {
		p.sendTo(fmt.Sprint("node", i))
	}
	if got := fmt.Sprintf("%q", p.connected); got != `["host:1" "node0:7625" "node1:7625" "node2:7625"]` || p.Outcome.Err == nil || strings.Count(p.sent, "can_move") != 1 {
		t.Errorf("it connected to %s, sent %s, and ended with %v", got, p.sent, p.Outcome.Err)
	}
}

func TestRedirectToNoAddressEndsTheGame(t *testing.T) {
	for _, node := range []string{"", "a b", "host:0", strings.Repeat("x", 300)} {
		if p := newFakeServer(Request{}).sendTo(node); len(p.connected) != 1 || p.Outcome.Err == nil {
			t.Errorf("for %q it connected to %q", node, p.connected)
		}
	}
}
