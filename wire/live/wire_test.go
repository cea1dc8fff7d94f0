package live

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"netsnake/game"
	"netsnake/wire"
)

func TestCommandNamesTheNearestTick(t *testing.T) {
	for _, test := range []struct{ current, tick int }{{0, 5}, {100, 97}, {0, -3}, {1<<24 - 2, 1<<24 + 3}, {1<<24 + 2, 1<<24 - 3}, {5 << 24, 5<<24 + 1}} {
		b := Command{OpTurn + Op(game.Down), test.tick}.Append(nil)
		c := ParseCommand(int32(b[0]) | int32(b[1])<<8 | int32(b[2])<<16 | int32(b[3])<<24)
		if turn, ok := c.Turn(0); !ok || turn.Direction != game.Down || c.Tick(test.current) != test.tick {
			t.Errorf("%+v: got %v, %t and tick %d", test, turn, ok, c.Tick(test.current))
		}
	}
}

var everyEvent = []game.Event{
	{Kind: game.EventSpawn, Snake: 5, Heading: game.Left, At: game.Point{Row: 127, Col: 3}},
	{Kind: game.EventFreeze, Snake: 5, Ticks: 1199},
	{Kind: game.EventTurn, Snake: 1, Heading: game.Down},
	{Kind: game.EventStep},
	{Kind: game.EventCrash, Snake: 1},
	{Kind: game.EventFood, At: game.Point{Col: 9}},
	{Kind: game.EventRemove, Snake: 2},
}

func eventsOf(list ...game.Event) (events Events) {
	for _, e := range list {
		events.Add(e)
	}
	return events
}

func TestUpdateRoundTrip(t *testing.T) {
	want := Update{Snapshot: []byte("board"), Events: eventsOf(everyEvent...), Checksum: 1<<32 - 1, HasChecksum: true, Pong: Pong{65535, 140 * time.Millisecond}, HasPong: true}
	got, err := ParseUpdate(want.Append(nil)[4:])
	if diff := cmp.Diff(want, got) + cmp.Diff(everyEvent, slices.Collect(got.Events.All())); err != nil || diff != "" {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
}

func TestNoUpdateHasTheLengthOfAGameOver(t *testing.T) {
	steps := slices.Repeat([]game.Event{{Kind: game.EventStep}}, 5)
	b := (&Update{Events: eventsOf(steps...)}).Append(nil)
	if u, err := ParseUpdate(b[4:]); b[0] != 7 || err != nil || !slices.Equal(slices.Collect(u.Events.All()), steps) {
		t.Errorf("got % x and %v", b, err)
	}
}

func TestDamagedUpdates(t *testing.T) {
	for name, data := range map[string]string{
		"an unknown flag": "\x08", "a short snapshot": "\x01\x05abc", "half a pong": "\x04\x01", "an unknown event": "\x00\x08",
		"half an event": "\x00\x04\x01", "a fifth heading": "\x00\x02\x00\x04", "a checksum of 33 bits": "\x02\x80\x80\x80\x80\x10",
	} {
		if u, err := ParseUpdate([]byte(data)); err == nil {
			t.Errorf("%s gave %+v", name, u)
		}
	}
}

var joined = string(wire.AppendMessage(nil, wire.Joined{Mode: wire.Solo, Token: "t"}))

func word(n int32) string { return string(wire.AppendWord(nil, n)) }

func TestDecoder(t *testing.T) {
	frame := string((&wire.Frame{Cells: []int32{1}}).Append(nil))
	for stream, want := range map[string]string{
		frame + joined + word(2) + "ab" + word(6):               "frame wire.Joined ab game over",
		string(wire.AppendMessage(nil, wire.Joined{})) + frame:  "wire.Joined frame EOF",
		joined + word(-12) + `{"type":"x"}` + word(1) + "a":     "wire.Joined a EOF",
		joined + string(wire.AppendMessage(nil, wire.Roster{})): "wire.Joined wire.Roster EOF",
		joined + word(5):           "wire.Joined unexpected EOF",
		joined + word(-12):         "wire.Joined unexpected EOF",
		joined + word(0):           "wire.Joined impossible frame length 0: an update has 1 byte to 64 KiB",
		joined + word(65537) + "a": "wire.Joined impossible frame length 65537: an update has 1 byte to 64 KiB",
	} {
		d, got := NewDecoder(bytes.NewReader([]byte(stream))), ""
		p, err := d.Receive()
		for ; err == nil; p, err = d.Receive() {
			switch {
			case p.Update != nil:
				got += string(p.Update) + " "
			case p.Message != nil:
				got += fmt.Sprintf("%T ", p.Message)
			default:
				got += "frame "
			}
		}
		if _, again := d.Receive(); got+err.Error() != want || !errors.Is(again, err) {
			t.Errorf("got %q and then %v, want %q", got+err.Error(), again, want)
		}
	}
}

type discardLink struct{}

func (discardLink) Send([]byte)    {}
func (discardLink) Connect([]byte) {}

// FuzzClient has a server send anything. The client must neither panic nor hang.
func FuzzClient(f *testing.F) {
	rules := game.Config{Rows: 8, Cols: 8, Delay: 100 * time.Millisecond, MinDelay: time.Millisecond}
	solo, _ := game.New(rules, 1)
	duel, _ := game.NewDuel(rules, 1)
	step := Update{Events: eventsOf(game.Event{Kind: game.EventStep}), HasPong: true, HasChecksum: true}
	for mode, g := range map[wire.Mode]*game.Game{wire.Solo: solo, wire.Duel: duel} {
		b := wire.AppendMessage(nil, wire.Joined{Mode: mode, Token: "t"})
		b = wire.AppendMessage((&Update{Snapshot: g.AppendReplica(nil), HasPong: true}).Append(b), wire.Countdown{Count: 3})
		f.Add(wire.AppendMessage((&Update{Events: eventsOf(everyEvent...)}).Append(step.Append(step.Append(b))), wire.Result{}), []byte{200, 1, 90, 4, 5, 255})
	}
	f.Fuzz(func(_ *testing.T, stream, actions []byte) {
		now := time.Unix(0, 0)
		c, d := Options{Plain: true}.Start(discardLink{}, wire.Join{}, now), NewDecoder(bytes.NewReader(stream))
		for i := range 200 {
			if p, err := d.Receive(); err == nil {
				c.Receive(p, now)
			}
			if len(actions) == 0 {
				continue
			}
			switch action := actions[i%len(actions)]; {
			case action < 4:
				c.Turn(game.Direction(action), now)
			case action < 6:
				c.SetPaused(action == 4, now)
			case action == 6:
				c.Lost(io.EOF, now)
			default:
				now = now.Add(time.Duration(action) * 5 * time.Millisecond)
				c.Tick(now)
			}
			_, _, _ = c.Status(), c.Deadline(), c.TurnPending()
		}
	})
}

func TestServerThatNeverAnswersIsGivenUp(t *testing.T) {
	c := Options{Plain: true}.Start(discardLink{}, wire.Join{}, time.Unix(0, 0))
	c.Tick(c.Deadline())
	if c.Status().Connection != Closed || c.Status().Err == nil {
		t.Errorf("got %+v", c.Status())
	}
}

func TestTickAboutToOverflowIsRefused(t *testing.T) {
	g, _ := game.New(game.Config{Rows: 8, Cols: 8, Wrap: true, Delay: 1, MinDelay: 1}, 1)
	snapshot := g.AppendReplica(nil)
	snapshot = slices.Concat(snapshot[:4], []byte{0xff, 0xff, 0xff, 0xff, 0x0f}, snapshot[5:])
	now := time.Unix(0, 0)
	c := Options{Plain: true}.Start(discardLink{}, wire.Join{}, now)
	c.Receive(Packet{Message: wire.Joined{Mode: wire.Wrap, Token: "t"}}, now)
	c.Receive(Packet{Update: (&Update{Snapshot: snapshot}).Append(nil)[4:]}, now)
	if c.Confirmed() != nil {
		t.Errorf("it took a game at tick %d", c.Confirmed().Tick())
	}
}
