package play

import (
	"time"

	"netsnake/client/internal/link"
	"netsnake/client/internal/play/model"
	"netsnake/client/internal/play/replay"
	"netsnake/game"
)

// A recordedConn notes each reconnection, since a link that merely falls silent has no last event.
type recordedConn struct {
	Conn
	recorder *replay.Recorder
}

func (c recordedConn) Connect(node string, hello []byte) {
	c.recorder.Receive(link.Event{End: true, Err: replay.ErrLinkLost})
	c.Conn.Connect(node, hello)
}

// recordedTurns wraps the classic protocol, which guesses how a snake died from the last turn.
type recordedTurns struct {
	protocol
	recorder *replay.Recorder
}

func (p recordedTurns) Turn(d game.Direction, now time.Time) {
	p.recorder.Turn(d)
	p.protocol.Turn(d, now)
}

// StartRecording is Start for a game of which there is to be a Recording.
func StartRecording(r Request, conn Conn) *Controller {
	c := Start(r, conn)
	c.recorder = new(replay.Recorder)
	c.route.Conn, c.protocol = recordedConn{conn, c.recorder}, recordedTurns{c.protocol, c.recorder}
	return c
}

// Recording returns the game so far. It is not ok unless the game is being recorded, and a board has come.
func (c *Controller) Recording(now time.Time) (_ replay.Recording, ok bool) {
	g, stated := &c.game, c.request.Stated
	if c.recorder == nil || !g.Started {
		return replay.Recording{}, false
	}
	life := g.OwnLife()
	info := replay.Info{Date: now.UTC().Truncate(time.Second), Mode: g.Joined.Mode, Speed: g.Joined.Speed, Level: g.Joined.Level, Watched: g.Spectator}
	info.Score, info.Seconds = life.Score, int(life.Elapsed/time.Second)
	if stated.HasRows {
		info.Rows = stated.Dialect.Rows
	}
	if stated.HasCols {
		info.Cols = stated.Dialect.Cols
	}
	if stated.HasTranspose {
		info.Transpose = &stated.Dialect.Transpose
	}
	if g.Stage == model.Over && !g.Outcome.Left {
		return c.recorder.Recording(info, replay.Ended), true
	}
	return c.recorder.Recording(info, replay.Left), true
}
