package shard

import (
	"fmt"
	"testing"
	"time"

	"netsnake/wire"
)

func TestWholeDuel(t *testing.T) {
	h := newFixture(t)
	ann := h.join(wire.Duel, "ann")
	equal(t, "while waiting", ann.cells(), "[2:1 16:2 17:1]")
	ann.send(words('s')) // to pass the time
	h.run(time.Second)
	eye, bo := h.ask(wire.Watch{}), h.join(wire.Duel, "보라").send(words('s'))
	h.run(1100 * time.Millisecond)
	equal(t, "a head before the start", bo.last().HeadX, 13)
	h.run(delay)
	equal(t, "the first moves", fmt.Sprint(ann.last().HeadX, ann.last().HeadY, bo.last().HeadX, bo.last().HeadY), "6 6 14 24")
	equal(t, "the spectator's frame", fmt.Sprint(eye.cells(), eye.last().HeadX, eye.last().HeadY), "[2:1 16:2 17:1 18:2 19:1]-1 -1")
	h.run(time.Minute)

	ann.want("Joined{duel normal 0}", "Roster{[{0 ann}] true}", "Roster{[{0 ann} {1 보라}] 1}", "Countdown{3}", "Countdown{2}", "Countdown{1}",
		"Roster{[{0 ann} {1 보라}] 1 179900}", "Result{survived 0 3 3 {{0 ann} wall}}", "6")
	bo.want("Result{wall 0 3 2 {{0 ann} wall}}", "6")
	eye.want("Result{0 0 0 {{0 ann} wall}}", "6")
	equal(t, "the winner's last frame", ann.cells(), "[2:1 16:2 17:1]")
	equal(t, "the loser's last frame", fmt.Sprint(bo.cells(), bo.last().HeadX), "[2:1 16:2 17:1 18:2 19:1]19")
	equal(t, "rooms", h.Lobby().SharedRooms.Load(), 0)
}

func TestDuelEndings(t *testing.T) {
	for name, test := range map[string]struct {
		play       func(h *fixture, ann, bo *client)
		annResult  string
		annsFrames string
	}{
		"both crash": {func(h *fixture, _, _ *client) { h.run(time.Minute) }, "Result{wall 0 3 3 {wall}}", "[2:1 16:2 17:1 18:2 19:1]"},
		"a forfeit": {func(h *fixture, _, bo *client) {
			bo.leave()
			h.run(delay)
		}, "Result{survived 0 3 3 {{0 ann} forfeit}}", "[2:1 16:2 17:1]"},
		"time, between equals": {func(h *fixture, ann, bo *client) {
			h.circle(3*time.Minute-2*delay, ann, bo)
			equal(t, "over early", ann.ended, false)
			h.circle(delay, ann, bo)
		}, "Result{survived 0 3 2 {time}}", "[2:1 16:2 17:1 18:2 19:1]"},
		"time, after a meal": {func(h *fixture, ann, bo *client) {
			for bo.Snake().Score == 0 {
				bo.chase()
				h.circle(delay, ann)
			}
			h.circle(3*time.Minute, ann, bo)
		}, "Result{survived 0 3 2 {{1 bo} time}}", "[2:1 16:2 17:1 18:3 19:1]"},
	} {
		h := newFixture(t)
		ann, bo := h.join(wire.Duel, "ann"), h.join(wire.Duel, "bo")
		h.run(1200 * time.Millisecond)
		test.play(h, ann, bo)
		ann.want(test.annResult, "6")
		equal(t, name, ann.cells(), test.annsFrames)
	}
}

func TestWhoTakesADuelsEmptySeat(t *testing.T) {
	for _, test := range []struct {
		bots       int
		room, want string
	}{{3, "", "ann Boa*"}, {0, "", "ann"}, {3, "den", "ann"}} {
		h := newFixture(t, bots(test.bots))
		ann := h.ask(wire.Join{Mode: wire.Duel, Name: "ann", Room: test.room})
		equal(t, "a clock", ann.roster.Clock == 10_000, test.want != "ann")
		h.run(10*time.Second - delay)
		equal(t, "before the time", ann.names(), "ann")
		h.run(delay)
		equal(t, "at the time", ann.names(), test.want)
		if test.want == "ann" {
			h.run(wire.MaxPause - 10*time.Second - delay)
			equal(t, "over early", ann.ended, false)
			h.run(delay)
			ann.want(brief(wire.Goodbye{Reason: wire.Idle, Text: "the game did not start within 10 minutes"}), "6")
			equal(t, "rooms", h.Lobby().SharedRooms.Load(), 0)
		}
	}
}

func TestLeavingInTheCountdownIsNoForfeit(t *testing.T) {
	h := newFixture(t)
	ann, bo := h.join(wire.Duel, "ann"), h.join(wire.Duel, "bo")
	h.run(time.Second)
	ann.leave()
	h.run(time.Minute)
	equal(t, "waiting", fmt.Sprint(bo.names(), bo.roster.Waiting, bo.cells()), "botrue[2:1 18:2 19:1]")
	h.join(wire.Duel, "cy")
	h.run(delay)
	bo.want("Roster{[{0 cy} {1 bo}]}", "Countdown{3}")

	// To wait anew now would keep two people waiting side by side.
	h.join(wire.Duel, "di")
	h.clients[2].leave()
	h.run(delay)
	bo.want("Result{survived 0 3 1 {{1 bo} forfeit}}", "6")
}

func TestFriendWhoComesAtTheLastMomentIsInTime(t *testing.T) {
	h := newFixture(t)
	ann := h.ask(wire.Join{Room: "den"})
	h.run(wire.MaxPause - delay)
	h.ask(wire.Join{Room: "den"})
	h.run(time.Minute)
	ann.want("Result{wall 0 3 3 {wall}}", "6")
}

func TestResultNamesTheKiller(t *testing.T) {
	h := newFixture(t, func(c *Config) { c.Dialect.Rows, c.Dialect.Cols = 5, 9 })
	ann, bo := h.join(wire.Duel, "ann"), h.join(wire.Duel, "bo")
	h.run(1200 * time.Millisecond)
	ann.send(words('s', 'd'))
	bo.send(words('w'))
	h.run(time.Minute)
	ann.want("Result{rival 0 3 3 {1 bo} {{1 bo} rival}}", "6")
}

func TestClassicClientInADuel(t *testing.T) {
	h := newFixture(t, func(c *Config) { c.Dialect.Snake, c.Dialect.Head = 7, 8 })
	c := h.classic(wire.Duel)
	h.run(499 * time.Millisecond)
	equal(t, "frames before the wait is over", len(c.frames), 0)
	h.run(time.Millisecond + 5*delay)
	equal(t, "still frames", fmt.Sprint(len(c.frames), c.cells(), c.last().HeadX, c.last().HeadY), "6[2:1 7:2 8:1]6 5")

	other := h.classic(wire.Duel).send(words('w')) // a key needs no wait, and counts
	h.run(1200 * time.Millisecond)
	equal(t, "under way", fmt.Sprint(c.cells(), c.last().HeadY, other.last().HeadX), "[2:1 7:4 8:2]6 12")
}

func TestVisitorsWhoLeaveInTheCountdownDoNotKeepTheBotAway(t *testing.T) {
	for _, gap := range []time.Duration{7 * time.Second, 0} {
		h := newFixture(t, bots(3))
		ann := h.join(wire.Duel, "ann")
		for h.run(gap); h.now < 10*time.Second; h.run(min(gap, 10*time.Second-h.now)) {
			visitor := h.join(wire.Duel, "bo")
			h.run(time.Second)
			visitor.leave()
		}
		h.join(wire.Duel, "late")
		h.run(delay)
		equal(t, fmt.Sprint("after visits ", gap, " apart"), ann.names(), "ann Boa*")
	}
}
