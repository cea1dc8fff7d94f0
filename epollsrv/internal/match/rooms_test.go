package match

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"netsnake/epollsrv/internal/room"
	"netsnake/wire"
)

// A hall is a lobby with its clients, on a clock of its own.
type hall struct {
	t       testing.TB
	config  *Config
	lobby   *room.Lobby
	encoder *Encoder
	clients []*client
	now     time.Duration
}

// A client keeps all that its match sends.
type client struct {
	Match
	hall    *hall
	stalled bool
	frames  []wire.Frame
	heard   []string // each message, and the 6
	roster  wire.Roster
	joined  wire.Joined
	ended   bool
}

func newHall(t testing.TB, changes ...func(*Config)) *hall {
	c := config()
	c.BotWait = 10 * time.Second
	for _, change := range changes {
		change(c)
	}
	return &hall{t: t, config: c, lobby: room.NewLobby(c.Rooms()), encoder: NewEncoder(c)}
}

func bots(n int) func(*Config) { return func(c *Config) { c.Bots = n } }

func (h *hall) classic(mode wire.Mode) *client {
	c := &client{Match: New(h.config, mode, h.now), hall: h}
	h.clients = append(h.clients, c)
	return c
}

func (h *hall) ask(request wire.Message) *client {
	return h.classic(wire.Solo).send(wire.AppendMessage(words(wire.Greeting), request))
}

func (h *hall) join(mode wire.Mode, name string) *client {
	return h.ask(wire.Join{Mode: mode, Name: name})
}

func (c *client) send(b []byte) *client {
	c.Input(b, c.hall.now, nil)
	c.serve()
	return c
}

func (c *client) leave() {
	c.End(wire.Left, "gone")
	c.serve()
}

// serve does what a loop does after anything has happened to a match.
func (c *client) serve() {
	t := c.hall.t
	if _, _, seeks := c.Seeking(); seeks {
		c.Enter(c.hall.lobby, c.hall.now)
	}
	if c.stalled {
		return
	}
	out, _ := c.Output(c.hall.encoder)
	if len(out) > 0 && c.ended {
		t.Fatalf("%d bytes follow the 6", len(out))
	}
	for d := wire.NewDecoder(bytes.NewReader(out)); ; {
		f, m, err := d.Receive()
		switch {
		case errors.Is(err, io.EOF):
			return
		case errors.Is(err, wire.ErrGameOver):
			c.heard, c.ended = append(c.heard, "6"), true
			return
		case err != nil || m != nil && !c.greeted:
			t.Fatalf("got %#v and %v", m, err)
		}
		switch m := m.(type) {
		case nil:
			c.frames = append(c.frames, f)
			continue
		case wire.Welcome:
			continue
		case wire.Roster:
			c.roster = m
		case wire.Joined:
			c.joined = m
		}
		c.heard = append(c.heard, brief(m))
	}
}

// run lets time pass, and calls each match only when its own deadline has come.
func (h *hall) run(d time.Duration) {
	for end := h.now + d; ; {
		var next *client
		for _, c := range h.clients {
			if !c.Over() && c.Deadline() <= end && (next == nil || c.Deadline() < next.Deadline()) {
				next = c
			}
		}
		if next == nil {
			h.now = end
			return
		}
		h.now = max(h.now, next.Deadline())
		next.Tick(h.now)
		next.serve()
	}
}

// circle keeps snakes alive, and unfed, on a square of four cells.
func (h *hall) circle(d time.Duration, clients ...*client) {
	for range d / delay {
		for _, c := range clients {
			if s := c.Snake(); s.Held <= 1 {
				c.send(words(int32("wasd"[(s.Heading+1)%4])))
			}
		}
		h.run(delay)
	}
}

func (c *client) last() wire.Frame { return c.frames[len(c.frames)-1] }

// cells lists the values in the latest frame, with how many there are of each.
func (c *client) cells() string {
	counts := map[int32]int{}
	for _, value := range c.last().Cells {
		counts[value]++
	}
	delete(counts, wire.Empty)
	return strings.TrimPrefix(fmt.Sprint(counts), "map")
}

func (c *client) names() string {
	var names []string
	for _, p := range c.roster.Players {
		names = append(names, p.Name)
		if p.Bot {
			names[len(names)-1] += "*"
		}
	}
	return strings.Join(names, " ")
}

// want checks the last things that c has heard.
func (c *client) want(last ...string) {
	c.hall.t.Helper()
	if diff := cmp.Diff(last, c.heard[max(len(c.heard)-len(last), 0):]); diff != "" {
		c.hall.t.Errorf("(-want +got):\n%s", diff)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestWholeDuel(t *testing.T) {
	h := newHall(t)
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
	equal(t, "rooms", h.lobby.Rooms.Load(), 0)
}

func TestDuelEndings(t *testing.T) {
	for name, test := range map[string]struct {
		play       func(h *hall, ann, bo *client)
		annResult  string
		annsFrames string
	}{
		"both crash": {func(h *hall, _, _ *client) { h.run(time.Minute) }, "Result{wall 0 3 3 {wall}}", "[2:1 16:2 17:1 18:2 19:1]"},
		"a forfeit": {func(h *hall, _, bo *client) {
			bo.leave()
			h.run(delay)
		}, "Result{survived 0 3 3 {{0 ann} forfeit}}", "[2:1 16:2 17:1]"},
		"time, between equals": {func(h *hall, ann, bo *client) {
			h.circle(3*time.Minute-2*delay, ann, bo)
			equal(t, "over early", ann.ended, false)
			h.circle(delay, ann, bo)
		}, "Result{survived 0 3 2 {time}}", "[2:1 16:2 17:1 18:2 19:1]"},
		"time, after a meal": {func(h *hall, ann, bo *client) {
			for bo.Snake().Score == 0 {
				bo.chase()
				h.circle(delay, ann)
			}
			h.circle(3*time.Minute, ann, bo)
		}, "Result{survived 0 3 2 {{1 bo} time}}", "[2:1 16:2 17:1 18:3 19:1]"},
	} {
		h := newHall(t)
		ann, bo := h.join(wire.Duel, "ann"), h.join(wire.Duel, "bo")
		h.run(1200 * time.Millisecond)
		test.play(h, ann, bo)
		ann.want(test.annResult, "6")
		equal(t, name, ann.cells(), test.annsFrames)
	}
}

// chase turns towards the first food in the latest frame.
func (c *client) chase() {
	f, cols := c.last(), c.hall.config.Dialect.Cols
	food := slices.Index(f.Cells, wire.Food)
	switch x, y := int32(food/cols), int32(food%cols); {
	case x < f.HeadX:
		c.send(words('w'))
	case x > f.HeadX:
		c.send(words('s'))
	case y < f.HeadY:
		c.send(words('a'))
	default:
		c.send(words('d'))
	}
}

func TestWhoTakesADuelsEmptySeat(t *testing.T) {
	for _, test := range []struct {
		bots       int
		room, want string
	}{{3, "", "ann Boa*"}, {0, "", "ann"}, {3, "den", "ann"}} {
		h := newHall(t, bots(test.bots))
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
			ann.want("Goodbye{idle the game did not start within 10 minutes}", "6")
			equal(t, "rooms", h.lobby.Rooms.Load(), 0)
		}
	}
}

func TestLeavingInTheCountdownIsNoForfeit(t *testing.T) {
	h := newHall(t)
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
	h := newHall(t)
	ann := h.ask(wire.Join{Room: "den"})
	h.run(wire.MaxPause - delay)
	h.ask(wire.Join{Room: "den"})
	h.run(time.Minute)
	ann.want("Result{wall 0 3 3 {wall}}", "6")
}

func TestBotsMakeRoomOnACrowdedBoard(t *testing.T) {
	for seed := range uint64(50) {
		h := newHall(t, bots(6), func(c *Config) { c.Dialect.Rows, c.Dialect.Cols, c.Seed = 8, 8, &seed })
		first := h.join(wire.Arena, "")
		h.ask(wire.Watch{})
		first.leave()
		h.run(5 * time.Second)
		ann := h.join(wire.Arena, "ann")
		h.run(2 * time.Second)
		if ann.last().HeadX < 0 {
			t.Fatalf("with seed %d she has no place among %s", seed, ann.names())
		}
	}
}

func TestNamedRooms(t *testing.T) {
	h := newHall(t)
	host := h.ask(wire.Join{Mode: wire.Arena, Room: "den", Name: "ann"})
	h.join(wire.Arena, "stranger")
	h.ask(wire.Join{Mode: wire.Duel, Room: "den", Name: "bo", Bot: true}).want("Joined{arena normal den 1}", "Roster{[{0 ann} {1 bo true}]}", "Countdown{3}")
	h.ask(wire.Watch{Room: "den"}).want("Joined{arena normal den -1}", "Roster{[{0 ann} {1 bo true}] 1}")
	equal(t, "what a public spectator sees", h.ask(wire.Watch{}).names(), "stranger")
	h.run(delay)
	equal(t, "the host's room", host.names(), "ann bo*")

	first, _ := h.ask(wire.Join{Room: "pit"}), h.ask(wire.Join{Room: "pit"})
	h.ask(wire.Join{Room: "pit"}).want(`Goodbye{full the room "pit" is full}`, "6")
	h.run(2 * time.Second)
	first.leave()
	h.ask(wire.Join{Room: "pit"}).want("Joined{duel normal pit 0}", "Roster{[{0 anonymous}] true}")
}

func TestRefusedRequests(t *testing.T) {
	for want, request := range map[string]wire.Message{
		"a name cannot have the unprintable character U+202E":                                    wire.Join{Name: "a\u202eb"},
		"for the room, a name has 1 to 16 characters":                                            wire.Watch{Room: strings.Repeat("a", 17)},
		"only a duel or an arena has a room":                                                     wire.Join{Mode: wire.Solo, Room: "den"},
		"only a duel or an arena can be watched":                                                 wire.Watch{Mode: wire.Wrap},
		"nobody is playing in a public duel or arena":                                            wire.Watch{},
		`nobody is playing in the room "den"`:                                                    wire.Watch{Room: "den"},
		"this server keeps no scores":                                                            wire.Scores{},
		"the board is too small for arena: 6 snakes need a board of 8x8 to start, and have 7x30": wire.Join{Mode: wire.Arena},
	} {
		newHall(t, func(c *Config) { c.Dialect.Rows = 7 }).ask(request).want("Goodbye{refused "+want+"}", "6")
	}
}

func TestBotsKeepTheArenaFullButNobodyOut(t *testing.T) {
	h := newHall(t, bots(3))
	ann := h.join(wire.Arena, "a")
	equal(t, "alone", ann.names(), "a Boa* Cobra*")
	equal(t, "the first frame", ann.cells(), "[2:3 16:2 17:1 18:2 19:1 20:2 21:1]")
	equal(t, "two", h.join(wire.Arena, "b").names(), "a b Cobra*")
	for name := range strings.FieldsSeq("c d e f") {
		h.join(wire.Arena, name)
	}
	equal(t, "the seventh", h.join(wire.Arena, "g").names(), "g Boa* Cobra*")
	h.run(delay)
	equal(t, "the first room", ann.names(), "a b c d e f")

	for _, c := range h.clients[1:] {
		c.leave()
	}
	h.run(delay)
	equal(t, "after they have left", fmt.Sprint(ann.names(), h.lobby.Rooms.Load()), "a Boa* Cobra*1")
	h.run(time.Minute)
	equal(t, "rooms in the end", h.lobby.Rooms.Load()+h.lobby.PublicArenas.Load(), 0)
}

func TestLeaversSnakeGoesOnTheNextTick(t *testing.T) {
	h := newHall(t)
	ann, bo := h.join(wire.Arena, "ann"), h.join(wire.Arena, "bo")
	h.run(1200 * time.Millisecond)
	bo.send(wire.AppendMessage(nil, wire.Pause{Paused: true})).want("Pause{false}")
	bo.leave()
	h.run(delay)
	equal(t, "the next frame", ann.names()+ann.cells(), "ann[2:3 16:2 17:1]")
	ann.leave()
	equal(t, "rooms", h.lobby.Rooms.Load(), 0)
}

func TestResultNamesTheKiller(t *testing.T) {
	h := newHall(t, func(c *Config) { c.Dialect.Rows, c.Dialect.Cols = 5, 9 })
	ann, bo := h.join(wire.Duel, "ann"), h.join(wire.Duel, "bo")
	h.run(1200 * time.Millisecond)
	ann.send(words('s', 'd'))
	bo.send(words('w'))
	h.run(time.Minute)
	ann.want("Result{rival 0 3 3 {1 bo} {{1 bo} rival}}", "6")
}

func TestBotWaitsBeforeItTakesADeadPlayersSeat(t *testing.T) {
	h := newHall(t, bots(1))
	ann, eye := h.join(wire.Arena, "ann"), h.ask(wire.Watch{})
	for !ann.ended {
		h.run(delay)
	}
	h.run(2*time.Second - delay)
	equal(t, "meanwhile", eye.names(), "")
	h.run(delay)
	equal(t, "then", eye.names(), "Adder*")
}

func TestLateReaderGetsTheAteFlagOfATickThatAnotherRan(t *testing.T) {
	h := newHall(t)
	ann, bo := h.join(wire.Duel, "ann"), h.join(wire.Duel, "bo")
	for h.run(1200 * time.Millisecond); !bo.Snake().Ate && !bo.Over(); {
		bo.stalled = false
		bo.serve()
		bo.chase()
		bo.stalled, bo.owed = true, owesFrame
		bo.Tick(h.now)
		ann.send(words(int32("wasd"[(ann.Snake().Heading+1)%4])))
		h.now += delay
		ann.Tick(h.now) // and bo's socket has room before its own timer fires
	}
	bo.stalled = false
	bo.serve()
	equal(t, "the frame", fmt.Sprint(bo.last().Score, bo.last().Ate), "10 true")
}

func TestSpectatorsAreFewAndDoNotKeepARoomForEver(t *testing.T) {
	h := newHall(t, bots(3))
	ann := h.join(wire.Arena, "ann")
	for range 32 {
		h.ask(wire.Watch{Mode: wire.Arena})
	}
	h.ask(wire.Watch{}).want("Goodbye{full 32 are watching already}", "6")
	ann.leave()
	h.run(29 * time.Second)
	equal(t, "over early", h.clients[1].ended, false)
	h.run(time.Second)
	h.clients[1].want("Goodbye{idle the players have left}", "6")
	equal(t, "rooms", h.lobby.Rooms.Load(), 0)
}

func TestClassicClientInADuel(t *testing.T) {
	h := newHall(t, func(c *Config) { c.Dialect.Snake, c.Dialect.Head = 7, 8 })
	c := h.classic(wire.Duel)
	h.run(499 * time.Millisecond)
	equal(t, "frames before the wait is over", len(c.frames), 0)
	h.run(time.Millisecond + 5*delay)
	equal(t, "still frames", fmt.Sprint(len(c.frames), c.cells(), c.last().HeadX, c.last().HeadY), "6[2:1 7:2 8:1]6 5")

	other := h.classic(wire.Duel).send(words('w')) // a key needs no wait, and counts
	h.run(1200 * time.Millisecond)
	equal(t, "under way", fmt.Sprint(c.cells(), c.last().HeadY, other.last().HeadX), "[2:1 7:4 8:2]6 12")
}

func TestLateGreetingGivesTheSeatBack(t *testing.T) {
	h := newHall(t)
	late := h.classic(wire.Duel)
	h.run(time.Second)
	late.send(words(wire.Greeting))
	equal(t, "rooms", h.lobby.Rooms.Load(), 0)
	late.send(wire.AppendMessage(nil, wire.Join{Name: "ann"})).want("Joined{duel normal 0}", "Roster{[{0 ann}] true}")
}

func TestWithNoPlaceYetOnlyAGreetedClientGetsFrames(t *testing.T) {
	for want, first := range map[string][]byte{"[]": words(0), "[-1]": wire.AppendMessage(words(wire.Greeting), wire.Join{})} {
		var sixth *client
		for seed := uint64(0); sixth == nil || sixth.Playing(); seed++ {
			if seed == 1000 {
				t.Fatal("every snake always finds a place at once")
			}
			h := newHall(t, func(c *Config) { c.Dialect.Rows, c.Dialect.Cols, c.Seed = 8, 8, &seed })
			for range 5 {
				h.join(wire.Arena, "")
			}
			sixth = h.classic(wire.Arena).send(first)
		}
		var heads []int32
		for _, f := range sixth.frames {
			heads = append(heads, f.HeadX)
		}
		equal(t, "heads before it has a place", fmt.Sprint(heads), want)
		sixth.hall.run(time.Minute)
		equal(t, "a head afterwards", sixth.last().HeadX >= 0, true)
	}
}

func TestPanicClosesOneRoom(t *testing.T) {
	h := newHall(t)
	ann, bo, other := h.join(wire.Duel, "ann"), h.join(wire.Duel, "bo"), h.join(wire.Arena, "cy")
	ann.Input(words('w'), 0, func(int32, bool) { panic("sprung") })
	h.run(2 * delay)
	bo.want("Goodbye{failed the server had a fault}", "6")
	equal(t, "the other room", fmt.Sprint(other.ended, h.lobby.Rooms.Load()), "false 1")
}

func keepScores(c *Config) { c.Seed, c.Scores = nil, func() []byte { return nil } }

// eatAndCrash plays alone until a game with a score has ended.
func (h *hall) eatAndCrash(request wire.Join) *client {
	for {
		c := h.ask(request)
		for c.stage < ranking {
			if c.Snake().Score == 0 {
				c.chase()
			}
			h.run(delay)
		}
		if c.Snake().Score > 0 {
			return c
		}
	}
}

func TestWhichScoresAreClaimed(t *testing.T) {
	for _, test := range []struct {
		request wire.Join
		seed    *uint64
		want    string
	}{
		{wire.Join{Name: "ann", Speed: wire.Fast}, nil, "{solo fast 20 30}ann"},
		{wire.Join{Mode: wire.Arena, Speed: wire.Fast}, nil, "{arena normal 20 30}anonymous"},
		{wire.Join{Mode: wire.Arena, Room: "den"}, nil, ""},
		{wire.Join{Bot: true}, nil, ""},
		{wire.Join{}, new(uint64(1)), ""},
	} {
		c, got := newHall(t, keepScores, func(c *Config) { c.Seed = test.seed }).eatAndCrash(test.request), ""
		if table, entry, ok := c.Claim(); ok {
			got = fmt.Sprint(table, entry.Name)
			equal(t, "the score", entry.Score, int(c.last().Score))
		}
		_, _, again := c.Claim()
		equal(t, fmt.Sprint(test.request), fmt.Sprint(got, again, c.ended), fmt.Sprint(test.want, false, test.want == ""))
	}
}

func TestLeaversScoreCounts(t *testing.T) {
	h := newHall(t, keepScores)
	c := h.join(wire.Arena, "ann")
	for ; c.Snake().Score == 0 || c.stage != seated; h.run(delay) {
		c.chase()
		if c.stage != seated {
			c = h.join(wire.Arena, "ann")
		}
	}
	c.leave()
	_, entry, _ := c.Claim()
	equal(t, "the claim", entry, wire.Entry{Name: "ann", Score: 10})
}

func TestResultWaitsOneSecondForItsRank(t *testing.T) {
	h := newHall(t, keepScores)
	quick := h.eatAndCrash(wire.Join{})
	quick.Rank(42)
	quick.serve()
	equal(t, "a rank", strings.HasSuffix(quick.heard[len(quick.heard)-2], " 42}"), true)

	slow := h.eatAndCrash(wire.Join{})
	h.run(time.Second - delay)
	equal(t, "over early", slow.ended, false)
	h.run(delay)
	slow.Rank(42)
	equal(t, "no rank", slow.lastMessage().(wire.Result).Rank == 0 && slow.ended, true)
}

// FuzzRooms has a few clients send anything, stall, leave and come back. Whatever
// they do, nothing may panic, and a classic client must be able to draw its frames.
func FuzzRooms(f *testing.F) {
	f.Add([]byte("\x00\x11\x22\x33\x7f\x7f\x48\x59\x7f\x60\x7f\x7f\x7f\x71\x7f"), `{"type":"join","mode":"arena"}`, uint64(1))
	f.Add([]byte("\x10\x11\x12\x7f\x51\x7f\x60\x7f\x7f\x10\x7f\x7f\x7f"), `{"type":"join","room":"뱀","name":"a b","bot":true}`, uint64(2))
	f.Add([]byte("\x20\x21\x12\x7f\x7f\x44\x7f\x60\x7f\x7f\x7f\x7f"), `{"type":"watch"}`, uint64(3))
	f.Add([]byte("\x00\x01\x32\x33\x34\x35\x36\x37\x7f\x7f\x7f\x7f\x7f\x7f\x7f\x7f\x10"), `{"type":"scores"}`, uint64(4))
	f.Fuzz(func(t *testing.T, script []byte, message string, seed uint64) {
		h := newHall(t, bots(int(seed%7)), func(c *Config) {
			c.Seed, c.BotWait, c.Dialect.Rows, c.Dialect.Cols, c.Scores = &seed, time.Second, 8, 10, func() []byte { return nil }
		})
		var slots [8]*client
		for i, step := range script[:min(len(script), 200)] {
			c := &slots[step%8]
			switch action := step >> 4 % 8; {
			case action == 7:
				h.run(time.Duration(1+step%16) * 70 * time.Millisecond)
			case action == 0:
				*c = h.classic([]wire.Mode{wire.Duel, wire.Arena}[step>>3%2]).send(words(int32(step)))
			case action == 1:
				*c = h.classic(wire.Arena).send(append(words(wire.Greeting, int32(-len(message))), message...))
			case action == 2 || action == 3:
				*c = h.join([]wire.Mode{wire.Duel, wire.Arena}[action-2], "")
			case *c == nil:
			case action == 4:
				(*c).send(words(int32("wasd"[i%4])))
			case action == 5:
				(*c).stalled = !(*c).stalled
				(*c).serve()
			default:
				(*c).leave()
			}
		}
		for _, c := range h.clients {
			c.stalled = false
			c.leave()
			if crash := c.Ending().Panic; crash != "" || !c.ended {
				t.Fatalf("ended %t after %q: %s", c.ended, c.heard, crash)
			}
			c.checkFrames()
			if slices.ContainsFunc(c.roster.Players, func(p wire.Player) bool { return wire.CheckName(p.Name) != nil }) {
				t.Fatalf("the roster is %#v", c.roster)
			}
		}
		equal(t, "rooms", h.lobby.Rooms.Load()+h.lobby.PublicArenas.Load(), 0)
	})
}

func (c *client) checkFrames() {
	d, head, score := c.hall.config.Dialect, c.hall.config.Dialect.Head, int32(0)
	if c.joined.Mode.Shared() {
		head = wire.SnakeCell(c.joined.Snake) + 1
	}
	for i, f := range c.frames {
		switch {
		case f.Ate != (f.Score > score):
		case !c.greeted && slices.ContainsFunc(f.Cells, func(v int32) bool { return wire.IsSolid(v) && v != d.Snake }):
		case f.HeadX < 0 && c.greeted || f.HeadX >= 0 && f.Cells[int(f.HeadX)*d.Cols+int(f.HeadY)] == head:
			score = f.Score
			continue
		}
		c.hall.t.Fatalf("after %q, frame %d is %+v", c.heard, i, f)
	}
}
