package load

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"time"

	"netsnake/game"
	"netsnake/game/bot"
	"netsnake/wire"
	"netsnake/wire/live"
)

var errRefused = errors.New("refused")

// A player is what differs between a game of frames and one on the live stream. Any error ends the game.
type player interface {
	receiveMessage(m wire.Message, now time.Time) error

	// receiveBoard checks a frame or an update, which is good until act has returned.
	receiveBoard(body []byte, now time.Time) error

	// act sends what is due. It is called after each read, and at the time that it returns, unless that is zero.
	act(now time.Time) (next time.Time, err error)

	// leave is called before the connection closes.
	leave()
}

// A crew is what the sessions of one worker share.
type crew struct {
	config Config
	stats  stats
	view   bot.View // of the player that is steering: the next one reuses its memory
	patch  patch
	trails *trails // nil unless there are extras

	// These are only buffers.
	update         live.WindowUpdate
	words          [2 * wordSize]byte
	opened, sealed []byte
}

// steer returns the way to go for the player whose view the crew has.
func (c *crew) steer(b bot.Board) game.Direction {
	if c.config.World || c.config.Arena > 0 {
		return bot.Casual{}.Steer(b, c.view)
	}
	return bot.Circle(b, c.view)
}

// A session is the client side of one game. Bytes and their time of arrival go in, and bytes come out.
type session struct {
	*crew
	player     player
	number     int // among the games that are played at once
	write      func([]byte)
	encryption encryption
	partial    []byte    // the start of a packet
	arrived    time.Time // when the bytes that are being read did, by the kernel's clock
	timing     timing
	newestTick int // of a world, if the latest packet has brought one

	joined  bool // the boards are of its game, and not of the one that connecting started
	playing bool // it has had one of those
	moved   bool
}

func newSession(c *crew, number int, write func([]byte), now time.Time) *session {
	s := &session{crew: c, number: number, write: write, timing: timing{due: now}, joined: !c.config.greets()}
	switch {
	case c.trails != nil && number >= c.config.Games-c.config.Extras:
		s.player = newExtra(s)
	case c.config.isLive():
		s.player = newLivePlayer(s)
	default:
		s.player = newFramePlayer(s)
	}
	return s
}

func (s *session) send(b []byte) {
	if cipher := s.encryption.cipher; cipher != nil {
		s.sealed = cipher.Seal(s.sealed[:0], b)
		b = s.sealed
	}
	s.write(b)
}

// consume parses b. Any error ends the game.
func (s *session) consume(b []byte, arrived, now time.Time) (err error) {
	s.arrived = arrived
	if cipher := s.encryption.cipher; cipher != nil {
		s.opened, err = cipher.Open(s.opened[:0], b)
		b = s.opened
	}
	if err != nil {
		return err
	}
	if len(s.partial) > 0 {
		b = append(s.partial, b...)
	}
	for len(b) >= wordSize {
		length := int(word(b))
		if err := s.checkLength(length); err != nil {
			return err
		}
		size := wordSize + max(length, -length)
		if len(b) < size {
			break
		}
		s.newestTick = 0
		if err := s.receive(b[:size], now); err != nil {
			return err
		}
		b = b[size:]
	}
	s.partial = bytes.Clone(b)
	if s.newestTick > 0 && len(b) == 0 { // the kernel's timestamp is that of a read's last packet
		s.stats.addTick(s.newestTick, arrived, s.timing.delay)
	}
	s.newestTick = 0
	s.timing.endRead(arrived, &s.stats)
	return nil
}

func (s *session) checkLength(length int) error {
	switch want := s.config.Dialect.FrameLength(); {
	case length == wire.GameOver && !s.playing:
		return errRefused
	case length == wire.GameOver:
		return wire.ErrGameOver
	case s.config.isLive(), length < 0 && s.config.greets():
	case length != want:
		return fmt.Errorf("a frame's length is %d, not %d", length, want)
	}
	return nil
}

func (s *session) receive(packet []byte, now time.Time) error {
	if word(packet) >= 0 {
		if !s.joined {
			return nil
		}
		err := s.player.receiveBoard(packet[wordSize:], now)
		s.playing = true
		return err
	}
	_, message, err := wire.NewDecoder(bytes.NewReader(packet)).Receive()
	if errors.Is(err, io.EOF) { // its type is unknown
		return nil
	}
	if err != nil {
		return err
	}
	switch m := message.(type) {
	case wire.Welcome:
		if s.config.Encrypted && s.config.isLive() {
			s.send(s.encryption.start(bytes.Clone(packet[wordSize:])))
		}
	case wire.Handshake: // the server says nothing more until it has had a request
		if err := s.encryption.finish(m); err != nil {
			return err
		}
	case wire.Joined:
		s.joined = true
	}
	return s.player.receiveMessage(message, now)
}
