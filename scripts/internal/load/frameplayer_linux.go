package load

import (
	"time"

	"netsnake/game"
	"netsnake/wire"
)

// A framePlayer is sent frames, and answers with keys.
type framePlayer struct {
	*session
	last    frame
	heading game.Direction
	asked   game.Direction // by the latest key, or else the heading
	toSteer bool           // the read that has just been consumed had a move
}

func newFramePlayer(s *session) *framePlayer {
	return &framePlayer{session: s, heading: game.Right, asked: game.Right}
}

func (p *framePlayer) receiveMessage(m wire.Message, _ time.Time) error {
	if _, ok := m.(wire.Welcome); ok {
		p.send(wire.AppendMessage(nil, p.config.request(p.number)))
	}
	return nil
}

func (p *framePlayer) receiveBoard(body []byte, _ time.Time) error {
	last, f, arena := p.last, &p.last, p.config.Arena > 0
	*f = parseFrame(&p.config.Dialect, body)
	f.scan(&p.view)
	if err := f.check(len(p.view.Food), arena); err != nil {
		return err
	}
	p.stats.Moves++
	if arena && !p.playing { // it comes on joining, between the room's ticks
		p.timing.due = p.arrived.Add(f.delay)
		return nil
	}
	p.timing.addMove(f.delay)
	if !p.playing {
		p.toSteer = true
		return nil
	}
	if !arena || last.head != noHead && last.head != f.head { // there it waits to spawn, and then to start
		p.noteMove(last.head, f.head)
	}
	return f.checkAfter(&last, arena)
}

func (p *framePlayer) noteMove(from, to game.Point) {
	p.moved, p.toSteer = true, true
	if from.Distance(to) != 1 {
		p.stats.Jumps++
	} else if d := from.Towards(to); d != p.heading {
		p.heading, p.asked = d, d
	}
}

func (p *framePlayer) act(time.Time) (next time.Time, err error) {
	if !p.toSteer {
		return next, nil
	}
	p.toSteer = false
	dialect := &p.config.Dialect
	p.view.Own = game.Snake{Head: p.last.head, Heading: p.heading}
	p.view.Rows, p.view.Cols = dialect.Orient(dialect.Rows, dialect.Cols)
	if d := p.steer(&p.last); d != p.heading && d != p.asked {
		p.asked = d
		p.send(wire.AppendWord(nil, dialect.Keys[0][d]))
	}
	return next, nil
}

func (*framePlayer) leave() {}
