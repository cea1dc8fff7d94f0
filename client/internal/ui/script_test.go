package ui

import (
	"cmp"
	"context"
	"encoding/binary"
	"io"
	"net"
	"slices"
	"strings"

	"netsnake/client/internal/link"
	"netsnake/client/internal/link/query"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

// A script serves boards that no game of a few moves could reach, such as that of a snake which eats on every
// move. A classic server sends each as a frame, and netsnaked as a snapshot of the live stream. The client's
// own clock starts only with a countdown, so without one the snake moves just when the script says.

func (r *rig) welcome() *rig { return r.hear(wire.Welcome{Dialect: r.dialect, Live: live.Version}) }

// joins accepts the request for a game for one, and sends its first board.
func (r *rig) joins(joined wire.Joined) *rig {
	joined.Speed, joined.Token = cmp.Or(joined.Speed, wire.Normal), secretToken
	return r.hear(joined).begin(joined.Mode)
}

// begin sends the first board of a mode, or with none a classic server's.
func (r *rig) begin(mode wire.Mode) *rig {
	row := r.dialect.Rows / 2
	r.mode, r.ticks, r.snake = mode, 0, []game.Point{{Row: row}, {Row: row, Col: 1}, {Row: row, Col: 2}}
	return r.board()
}

func (r *rig) move(arrows string) {
	for _, arrow := range arrows {
		r.wait(wire.DefaultDelay)
		r.snake = append(r.snake, r.snake[len(r.snake)-1].Step(game.Direction(strings.IndexRune("^<v>", arrow))))
		r.ticks++
		r.board()
	}
}

func (r *rig) score() int { return game.MealScore * (len(r.snake) - game.StartLength) }

func (r *rig) board() *rig {
	cols := r.dialect.Cols
	food := 2*cols - 2
	if r.mode != "" {
		return r.sendSnapshot(food, 0, [][]game.Point{r.snake})
	}
	f := wire.Frame{Cells: make([]int32, r.dialect.Rows*cols), Score: int32(r.score()), Delay: int32(r.delay.Milliseconds()), Ate: r.score() > 0}
	f.Cells[food] = wire.Food
	for _, at := range r.snake {
		f.Cells[at.Row*cols+at.Col], f.HeadX, f.HeadY = 1, int32(at.Row), int32(at.Col)
	}
	r.Receive([]link.Event{{Frame: f}}, r.clock)
	return r
}

// sendSnapshot writes a game as docs/protocol-live.md describes it. Each snake runs from its tail to its head, or is nil if it is absent.
func (r *rig) sendSnapshot(food, frozen int, snakes [][]game.Point) *rig {
	const version, wraps, isReplica = 1, 1, 2
	var b []byte
	put := func(numbers ...int) {
		for _, n := range numbers {
			b = binary.AppendUvarint(b, uint64(n))
		}
	}
	flags := isReplica
	if r.mode == wire.Wrap {
		flags |= wraps
	}
	put(version, r.dialect.Rows, r.dialect.Cols, flags, r.ticks, int(r.delay), int(usualMinDelay), len(snakes))
	for _, body := range snakes {
		if body == nil {
			put(int(game.Absent), 0, 0, 0, 0, 0, 0, 0)
			continue
		}
		path := game.Path(body)
		put(int(game.Playing), int(path[len(path)-1]), len(body), frozen, 0, 0, 0, body[0].Row*r.dialect.Cols+body[0].Col)
		for four := range slices.Chunk(path, 4) {
			b = append(b, 0)
			for i, d := range four {
				b[len(b)-1] |= byte(d) << (2 * i)
			}
		}
	}
	put(1, food+1)
	if err := new(game.Game).UnmarshalBinary(b); err != nil {
		panic(err)
	}
	r.Receive([]link.Event{{Update: (&live.Update{Snapshot: b}).Append(nil)[4:]}}, r.clock)
	return r
}

// seat plays netsnaked's opening of a shared game, up to the first board.
func (r *rig) seat(mode wire.Mode, room string, own int, roster wire.Roster) *rig {
	r.mode, r.delay = mode, wire.SharedDelay
	joined := wire.Joined{Mode: mode, Speed: wire.Normal, Room: room, Snake: own, Token: secretToken}
	return r.welcome().hear(joined, roster).room(own, 0, roster.Players...)
}

// room sends a board on which each player has gone so many steps along a row of its own: the even ones
// to the right, and the odd ones to the left. With a negative number they are frozen for so many ticks.
func (r *rig) room(own, steps int, players ...wire.Player) *rig {
	r.wait(wire.SharedDelay)
	cols, snakes := r.dialect.Cols, make([][]game.Point, game.ArenaSnakes)
	if r.mode == wire.Duel {
		snakes = snakes[:2]
	}
	for _, p := range players {
		for i := range 3 + p.Snake {
			at := game.Point{Row: 3 + 3*p.Snake, Col: 2 + max(steps, 0) + i}
			if p.Snake%2 == 1 {
				at.Col = cols - 1 - at.Col
			}
			snakes[p.Snake] = append(snakes[p.Snake], at)
		}
		if p.Snake == own {
			r.snake = snakes[own]
		}
	}
	r.ticks = max(steps, 0)
	return r.sendSnapshot(cols+20, max(-steps, 0), snakes)
}

// answerScores has a server answer the request for its leaderboard with some messages.
func (r *rig) answerScores(messages ...wire.Message) *rig {
	output := wire.AppendMessage(nil, wire.Welcome{})
	for _, m := range append(messages, wire.Goodbye{Reason: wire.Answered}) {
		output = wire.AppendMessage(output, m)
	}
	var dial link.Dialer = func(context.Context, link.Target) (net.Conn, error) {
		client, server := net.Pipe()
		go func() { _, _ = io.Copy(io.Discard, server) }()
		go func() { _, _ = server.Write(output) }()
		return client, nil
	}
	return r.deliver(func() { r.scoresWanted(query.Server{Dial: dial}.Scores(context.Background())) })
}
