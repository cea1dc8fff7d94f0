package shard

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"netsnake/epollsrv/internal/session"
)

type testQueue struct {
	sessions []*session.Session
	sent     [][]byte // by place
}

func (q *testQueue) Len() int { return len(q.sessions) }

func (q *testQueue) Session(place int) *session.Session { return q.sessions[place] }

func (q *testQueue) Send(place int, out []byte) { q.sent[place] = bytes.Clone(out) }

func helpToTheEnd(sh *Shard, b *Batch) {
	for more := true; more; {
		more = sh.Help(b)
	}
}

// queueOf has so many players of one world, each with a tick pending.
func queueOf(n *network, players int) *testQueue {
	for i := range players {
		n.joinWorld(fmt.Sprint("p", i), near)
	}
	n.run(time.Second)
	q := &testQueue{sent: make([][]byte, players)}
	for _, p := range n.players {
		p.pipe.session.Pending.Board = true
		q.sessions = append(q.sessions, p.pipe.session)
	}
	return q
}

func TestAPanicInABatchEndsOnlyItsSession(t *testing.T) {
	n := newNetwork(t, 1)
	q := queueOf(n, 2)
	broken, whole := q.sessions[0], q.sessions[1]
	broken.Live.View.Snakes = append(broken.Live.View.Snakes, session.SentSnake{ID: 9999})
	batch := NewBatch(q)
	n.helper.Help(batch)
	n.Finish(batch)
	if broken.Ending == nil || !strings.Contains(broken.Ending.Panic, "out of range") || whole.Ending != nil || q.sent[0] != nil || q.sent[1] == nil {
		t.Errorf("they ended with %+v and %+v, and were sent %v", broken.Ending, whole.Ending, q.sent)
	}
}

func TestAFinishedBatchLeavesTheRestOfItsQueueAlone(t *testing.T) {
	n := newNetwork(t, 1)
	q := queueOf(n, claimSize+3)
	batch := NewBatch(q)
	equal(t, "more is left", n.Help(batch), true)
	equal(t, "served", n.Finish(batch), claimSize)
	equal(t, "more for a late helper", n.helper.Help(batch), false)
	for place, s := range q.sessions {
		equal(t, fmt.Sprint("sent to ", place), q.sent[place] != nil, place < claimSize)
		equal(t, fmt.Sprint("pending for ", place), s.Pending.Board, place >= claimSize)
	}
}
