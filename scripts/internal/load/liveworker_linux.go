package load

import (
	"errors"
	"math"
	"time"

	"golang.org/x/sys/unix"

	"netsnake/wire"
)

// never is later than any deadline.
const never time.Duration = math.MaxInt64

// startLive gives a slot that has just connected a live player.
func (w *worker) startLive(i int32) {
	request, fd := wire.Join{Name: "load", Mode: wire.Solo, Bot: true}, w.slots[i].fd
	if w.config.Arena > 0 {
		request = arenaRequest(w.globalIndex(int(i)), w.config.Arena)
	} else if w.config.World {
		request = worldRequest(w.globalIndex(int(i)))
	}
	w.slots[i].live = newLivePlayer(request, func(b []byte) { send(fd, b) }, time.Now())
}

// readLive is read for a live player.
func (w *worker) readLive(i int32) error {
	s := &w.slots[i]
	b, arrived, err := w.receiver.receive(s.fd)
	w.received[i] += len(b)
	if s.live.world != nil {
		s.live.world.arrived = arrived
	}
	if err == nil {
		err = s.live.consume(b, time.Now(), &w.stats)
	}
	switch {
	case err == nil && !s.live.greeted: // connect asked to hear when the socket could be written
		s.live.greet()
		return w.watch(unix.EPOLL_CTL_MOD, i, unix.EPOLLIN)
	case w.config.Arena > 0 && errors.Is(err, wire.ErrGameOver): // dying is part of the game
		return w.replace(i)
	case err != nil:
		return w.fail(s, err)
	case s.leaveAt != 0 && arrived > s.leaveAt && s.live.playing():
		return w.replace(i)
	}
	w.setDeadline(i)
	return nil
}

// tickLive runs the live players whose deadlines have passed.
func (w *worker) tickLive() {
	elapsed := time.Since(w.start)
	if elapsed < w.earliest {
		return
	}
	w.earliest = never
	for i, deadline := range w.deadlines {
		if deadline <= elapsed {
			w.tickSlot(int32(i))
		}
		w.earliest = min(w.earliest, w.deadlines[i])
	}
}

func (w *worker) tickSlot(i int32) {
	if s := &w.slots[i]; s.live != nil && s.live.client != nil { // the deadline may be that of a player who has gone
		if err := s.live.tick(time.Now()); err != nil {
			w.recordLoss(s, err)
		}
	}
	w.setDeadline(i)
}

func (w *worker) setDeadline(i int32) {
	w.deadlines[i] = never
	if p := w.slots[i].live; p != nil {
		if deadline := p.deadline(); !deadline.IsZero() {
			w.deadlines[i] = deadline.Sub(w.start)
		}
	}
	w.earliest = min(w.earliest, w.deadlines[i])
}
