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

func helpToTheEnd(sh *Shard, j *Job) {
	for more := true; more; {
		more = sh.Help(j)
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

func TestAPanicInAQueueEndsOnlyItsSession(t *testing.T) {
	n := newNetwork(t, 1)
	q := queueOf(n, 2)
	broken, whole := q.sessions[0], q.sessions[1]
	broken.Live.View.Snakes = append(broken.Live.View.Snakes, session.SentSnake{ID: 9999})
	job := n.Serve(q)
	n.helper.Help(job)
	n.Finish(job)
	if broken.Ending == nil || !strings.Contains(broken.Ending.Panic, "out of range") || whole.Ending != nil || q.sent[0] != nil || q.sent[1] == nil {
		t.Errorf("they ended with %+v and %+v, and were sent %v", broken.Ending, whole.Ending, q.sent)
	}
}

func TestAFinishedJobLeavesTheRestOfItsQueueAlone(t *testing.T) {
	n := newNetwork(t, 1)
	q := queueOf(n, sendClaim+3)
	job := n.Serve(q)
	equal(t, "more is left", n.Help(job), true)
	equal(t, "served", n.Finish(job), sendClaim)
	equal(t, "more for a late helper", n.helper.Help(job), false)
	for place, s := range q.sessions {
		equal(t, fmt.Sprint("sent to ", place), q.sent[place] != nil, place < sendClaim)
		equal(t, fmt.Sprint("pending for ", place), s.Pending.Board, place >= sendClaim)
	}
}
