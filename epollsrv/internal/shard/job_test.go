package shard

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"netsnake/epollsrv/internal/session"
	"netsnake/wire"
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

// offerTo has a helper take the first claim of each job, and then compete for the rest.
func offerTo(helper *Shard) func(*Job) {
	return func(j *Job) {
		if helper.Help(j) {
			go helpToTheEnd(helper, j)
		}
	}
}

// serveAll returns what has been sent to each session, which is nothing if it has more pending than a world's tick.
func serveAll(sh *Shard, sessions []*session.Session) [][]byte {
	q := &testQueue{sessions: sessions, sent: make([][]byte, len(sessions))}
	job := sh.Serve(q)
	helpToTheEnd(sh, job)
	sh.Finish(job)
	return q.sent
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
	n.Finish(n.Serve(q))
	if broken.Ending == nil || !strings.Contains(broken.Ending.Panic, "out of range") || whole.Ending != nil || q.sent[0] != nil || q.sent[1] == nil {
		t.Errorf("they ended with %+v and %+v, and were sent %v", broken.Ending, whole.Ending, q.sent)
	}
}

func TestAFinishedJobLeavesTheRestOfItsQueueAlone(t *testing.T) {
	n := newNetwork(t, 1)
	q := queueOf(n, sendClaim+3)
	n.Offer = func(*Job) {}
	job := n.Serve(q)
	equal(t, "more is left", n.Help(job), true)
	equal(t, "served", n.Finish(job), sendClaim)
	equal(t, "more for a late helper", n.helper.Help(job), false)
	for place, s := range q.sessions {
		equal(t, fmt.Sprint("sent to ", place), q.sent[place] != nil, place < sendClaim)
		equal(t, fmt.Sprint("pending for ", place), s.Pending.Board, place >= sendClaim)
	}
}

func TestAPanicOfAHelperInAStepReachesTheWorldsOwnShard(t *testing.T) {
	n := newNetwork(t, 1)
	defer func() {
		if report := fmt.Sprint(recover()); !strings.Contains(report, "a fault in item 3") {
			t.Errorf("got %s", report)
		}
	}()
	n.forEach(10*stepClaim, func(i int) {
		if i == 3 {
			panic("a fault in item 3")
		}
	})
}

func TestAWorldOnTwoLoopsSendsWhatItWouldOnOne(t *testing.T) {
	t.Parallel()
	const players, ticks = 10 * stepClaim, 80
	alone, helped := newCrowd(players), newCrowd(players)
	helped.Offer = offerTo(New(helped.config, 1))
	for i, p := range alone.peers {
		helped.peers[i].Live.Secret = p.Live.Secret // which is in each new life's token
	}
	results := 0
	for tick := range ticks {
		alone.play()
		helped.play()
		want, got := alone.tick(), helped.tick()
		for i, sent := range serveAll(helped.Shard, got) {
			if want[i].Pending.Result {
				results++
			}
			rest, _ := helped.Output(got[i])
			if out, _ := alone.Output(want[i]); !bytes.Equal(out, append(sent, rest...)) || tick > 0 && len(sent) == 0 {
				t.Fatalf("on tick %d, player %d was sent %x and %x, want %x", tick, i, sent, rest, out)
			}
		}
	}
	if results == 0 {
		t.Error("nobody crashed")
	}
}

func TestATickWaitsAThirdOfItsDelayForTheLastToBeSent(t *testing.T) {
	const delay = wire.SharedDelay
	c := newCrowd(2)
	for _, s := range c.Upcoming() {
		c.Output(s)
	}
	sessions := c.tick()
	waiting, served := &testQueue{sessions: sessions}, &testQueue{sessions: sessions[1:]}
	c.Output(sessions[1])
	equal(t, "waits for one that has been served", c.AwaitSend(served, 2*delay), false)

	when := 2 * delay
	for ; when < 3*delay && c.AwaitSend(waiting, when); when, _ = c.Deadline() {
		equal(t, "ticked while it waits", c.Tick(when).Ticked, false)
	}
	equal(t, "the tick's time", when, 2*delay+delay/3)
	report := c.Tick(when)
	equal(t, "when it was due", report.Due, 2*delay)
	equal(t, "skipped", report.Skipped, 1)
	next, _ := c.Deadline()
	equal(t, "the next tick's time", next, 3*delay)
}

func TestAWorldsPlayersAreServedBandByBand(t *testing.T) {
	const players = 1000
	c := newCrowd(players)
	sessions := c.tick()
	var inBands []int
	served := map[*session.Session]bool{}
	for _, s := range sessions {
		inBands = append(inBands, s.Seat().TopRow()/bandRows)
		served[s] = s.Pending.Board
	}
	if !slices.IsSorted(inBands) || inBands[0] == inBands[players-1] {
		t.Errorf("their bands are %v", inBands)
	}
	for i, p := range c.peers {
		equal(t, fmt.Sprint("a tick for player ", i), served[p.Session], true)
	}
	equal(t, "places", len(sessions), players)
}

func TestAPanicInAWorldsStepEndsItsSessionsAndIsLoggedOnce(t *testing.T) {
	c := newCrowd(3)
	c.Lobby().ForEach = func(int, func(int)) { panic("sprung") }
	reports := 0
	for _, s := range c.tick() {
		equal(t, "the ending", s.Ending.Goodbye, session.Fault)
		reports += strings.Count(s.Ending.Panic, "sprung")
	}
	equal(t, "reports", reports, 1)
}
