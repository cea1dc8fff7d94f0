package shard

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"netsnake/wire"
)

var simulationSeed = flag.Uint64("seed", 0, "run the simulation with this seed alone")

// A twin is one player's session twice over. The smooth one takes input whole, and
// its output is always taken at once. The rough one has a bad network.
type twin struct {
	smooth, rough       *lone
	greeted             bool
	smoothOut, roughOut []byte
	stalledUntil        time.Duration
	skipped             int
}

// A simulation runs many sessions on one clock.
type simulation struct {
	*rand.Rand
	now  time.Duration
	seen map[string]int // the cases that have come up
}

func TestSimulationOfBadNetworks(t *testing.T) {
	t.Parallel()
	seen := map[string]int{}
	for i := range uint64(100) {
		seed := cmp.Or(*simulationSeed, 1+i)
		if !t.Run(fmt.Sprint("-seed=", seed), func(t *testing.T) { // so that even a panic names it
			if err := simulate(t, seed, seen); err != nil {
				t.Fatalf("%v\nTo repeat: go test ./epollsrv/internal/shard -run BadNetworks -seed=%d", err, seed)
			}
		}) {
			return
		}
	}
	for _, name := range []string{"a skipped frame", "a meal in a skipped frame", "a late tick", "left", "invalid", "a crash"} {
		if seen[name] == 0 && *simulationSeed == 0 {
			t.Errorf("the simulation never came to %s: %v", name, seen)
		}
	}
}

func simulate(t *testing.T, seed uint64, seen map[string]int) error {
	c := tourConfig() // so small that keys at random find food
	c.Seed, c.MinDelay = &seed, delay/2
	s := &simulation{Rand: rand.New(rand.NewPCG(seed, 1)), seen: seen}

	twins := make([]*twin, 8)
	for i := range twins {
		mode := []wire.Mode{wire.Solo, wire.Wrap}[s.IntN(2)]
		p := &twin{smooth: startIn(t, c, mode), rough: startIn(t, c, mode), greeted: s.IntN(2) == 0}
		twins[i] = p
		if p.greeted {
			s.send(p, wire.AppendMessage(words(wire.Greeting), wire.Join{Speed: wire.Speeds()[s.IntN(3)]}))
		}
		s.collect(p)
	}
	for slices.ContainsFunc(twins, func(p *twin) bool { return !p.smooth.over() }) {
		s.now += time.Duration(s.IntN(40)) * time.Millisecond
		if s.IntN(100) == 0 {
			s.now += 2 * time.Second // the server stalls
		}
		for i, p := range twins {
			if err := s.turn(p); err != nil {
				return fmt.Errorf("session %d at %v: %w", i, s.now, err)
			}
		}
	}
	for i, p := range twins {
		p.stalledUntil = 0
		s.collect(p)
		if err := s.compare(p); err != nil {
			return fmt.Errorf("session %d: %w", i, err)
		}
	}
	return nil
}

func (s *simulation) turn(p *twin) error {
	switch dice := s.IntN(1000); {
	case dice < 200:
		s.send(p, words([]int32{'w', 'a', 's', 'd', wire.GameOver, wire.Greeting + 1}[s.IntN(6)]))
	case dice < 215 && p.greeted:
		s.send(p, wire.AppendMessage(nil, wire.Pause{Paused: s.IntN(4) == 0}))
	case dice == 300:
		s.send(p, words(-4, s.Int32()|0xff)) // never JSON
	case dice == 301: // it disconnects, in the middle of a word
		p.rough.input([]byte{'w', 0}, s.now, nil)
		p.smooth.end(wire.Left, "gone")
		p.rough.end(wire.Left, "gone")
	case dice > 980:
		p.stalledUntil = s.now + time.Duration(s.IntN(3000))*time.Millisecond
	}
	s.collect(p)

	if s.now > p.rough.deadline()+time.Second && !p.rough.over() {
		s.seen["a late tick"]++
	}
	p.smooth.shard.Tick(s.now)
	report := p.rough.shard.Tick(s.now)
	p.skipped += report.Skipped
	if wait := p.rough.deadline() - s.now; report.Ticked && !p.rough.over() && wait < p.rough.Seat().Room().Delay()/2 {
		return fmt.Errorf("the next move is in only %v", wait)
	}
	s.collect(p)
	return nil
}

func (s *simulation) send(p *twin, b []byte) {
	p.smooth.input(b, s.now, nil)
	for len(b) > 0 {
		n := 1 + s.IntN(len(b))
		p.rough.input(b[:n], s.now, nil)
		b = b[n:]
	}
}

func (s *simulation) collect(p *twin) {
	p.smoothOut = append(p.smoothOut, p.smooth.output()...)
	if s.now >= p.stalledUntil {
		p.roughOut = append(p.roughOut, p.rough.output()...)
	}
}

// compare wants the rough client to have had the smooth one's frames, less the
// ones counted as skipped, and the same ending.
func (s *simulation) compare(p *twin) error {
	all, wantEnd, err := readStream(p.smoothOut, p.greeted)
	got, gotEnd, roughErr := readStream(p.roughOut, p.greeted)
	err = errors.Join(err, roughErr)
	if err != nil {
		return err
	}
	if crash := p.rough.Ending.Panic; crash != "" {
		return errors.New(crash)
	}
	if gotEnd != wantEnd || len(got)+p.skipped != len(all) {
		return fmt.Errorf("got %d frames, %d skipped and %v, want %d and %v", len(got), p.skipped, gotEnd, len(all), wantEnd)
	}
	alike := func(a, b wire.Frame) bool {
		a.Ate = b.Ate
		return bytes.Equal(a.Append(nil), b.Append(nil))
	}
	if !alike(got[len(got)-1], all[len(all)-1]) {
		return errors.New("the last frame is missing")
	}
	var score int32
	for i, f := range got {
		at := slices.IndexFunc(all, func(other wire.Frame) bool { return alike(f, other) })
		if at < 0 || f.Ate != (f.Score > score) {
			return fmt.Errorf("after a score of %d, frame %d is %+v", score, i, f)
		}
		if f.Ate && !all[at].Ate {
			s.seen["a meal in a skipped frame"]++
		}
		all, score = all[at+1:], f.Score
	}
	s.seen["a skipped frame"] += p.skipped
	s.seen[cmp.Or(string(p.rough.Ending.Goodbye.Reason), "a crash")]++
	return nil
}

// readStream wants whole frames and then the game over, with a result or a goodbye
// just before it for a greeted client, and no message for any other.
func readStream(stream []byte, greeted bool) (frames []wire.Frame, last wire.Message, err error) {
	r := bytes.NewReader(stream)
	for d := wire.NewDecoder(r); ; {
		f, m, err := d.Receive()
		_, result := last.(wire.Result)
		_, goodbye := last.(wire.Goodbye)
		switch {
		case errors.Is(err, wire.ErrGameOver) && r.Len() == 0 && greeted == (result || goodbye):
			return frames, last, nil
		case err != nil || m != nil && !greeted:
			return nil, nil, fmt.Errorf("after %d frames and %v, with %d bytes left: %v", len(frames), last, r.Len(), fmt.Sprint(m, err))
		case m == nil:
			frames = append(frames, f)
		}
		last = m
	}
}
