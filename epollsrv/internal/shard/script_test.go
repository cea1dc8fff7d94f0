package shard

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"netsnake/wire"
)

// A script drives a server on a fake clock, and writes a transcript of every byte
// that it sends. These are the commands:
//
//	server rows=8 bots=2 ...  comes first: see parseSettings
//	wait 1.2s                 let time pass
//	skip 3m                   the same, but write only a hash of what is sent
//	freeze 2s                 let time pass while the server does nothing
//	status                    write the server's counts, and who is playing
//	ann connects duel         to a listener of that mode
//	ann is-refused            connect to a full server
//	ann greets
//	ann sends {"type":"join"} a message
//	ann presses wd            one key for each letter
//	ann chases, ann circles, ann drifts   steer after each frame, or stop steering
//	ann stalls, ann reads     stop and start reading
//	ann leaves, ann is-stopped
//	ann is-ranked 3           the leaderboard answers
type script struct {
	t       testing.TB
	server  *testServer
	dialect wire.Dialect
	clients []*scriptClient
	now     time.Duration
	text    strings.Builder

	afterStep func() // if not nil, is called whenever the server has done something
}

// A scriptClient is the far end of one connection.
type scriptClient struct {
	name    string
	stalled bool
	steer   func(*scriptClient) byte // nil to send no keys
	cols    int
	frame   []int32 // the latest, without its length word
	steps   int

	received []byte   // not yet in the transcript
	notes    []string // likewise: scores and endings
}

type settings struct {
	dialect wire.Dialect
	seed    uint64
	bots    int
	scores  []byte // nil for no leaderboard
}

const scriptDelay, scriptMinDelay, scriptBotWait = 100 * time.Millisecond, 60 * time.Millisecond, 3 * time.Second

func parseSettings(args string) settings {
	s := settings{dialect: wire.DefaultDialect()}
	d := &s.dialect
	for arg := range strings.FieldsSeq(args) {
		key, value, _ := strings.Cut(arg, "=")
		switch n, _ := strconv.Atoi(value); key {
		case "rows":
			d.Rows = n
		case "cols":
			d.Cols = n
		case "head":
			d.Head = int32(n)
		case "wall":
			d.Walled, d.Wall = true, int32(n)
		case "transpose":
			d.Transpose = n != 0
		case "seed":
			s.seed = uint64(n)
		case "bots":
			s.bots = n
		case "scores":
			s.scores = wire.AppendMessage(nil, wire.Scores{Table: wire.Table{Mode: wire.Solo}, Entries: []wire.Entry{{Name: "ann", Score: n}}})
		}
	}
	return s
}

func (s *script) play(commands []string) string {
	for _, command := range commands {
		fmt.Fprintln(&s.text, ">", command)
		s.run(command)
		s.settle()
	}
	return s.text.String()
}

func (s *script) run(command string) {
	word, rest, _ := strings.Cut(command, " ")
	wait, _ := time.ParseDuration(rest)
	switch word {
	case "server":
		settings := parseSettings(rest)
		s.server, s.dialect = newTestServer(s.t, settings), settings.dialect
	case "wait":
		s.wait(wait)
	case "skip":
		before := s.text.String()
		s.text.Reset()
		s.wait(wait)
		skipped := s.text.String()
		s.text.Reset()
		fmt.Fprintf(&s.text, "%s%d lines with SHA-256 %x\n", before, strings.Count(skipped, "\n"), sha256.Sum256([]byte(skipped)))
	case "freeze":
		s.now += wait
		s.server.tick(s.now)
	case "status":
		fmt.Fprintln(&s.text, s.server.status())
	default:
		verb, arg, _ := strings.Cut(rest, " ")
		s.act(word, verb, arg)
	}
}

func (s *script) act(name, verb, arg string) {
	if verb == "connects" || verb == "is-refused" {
		s.clients = append(s.clients, &scriptClient{name: name, cols: s.dialect.Cols})
	}
	c := s.clients[slices.IndexFunc(s.clients, func(c *scriptClient) bool { return c.name == name })]
	switch verb {
	case "connects":
		s.server.connect(c, wire.Mode(arg), s.now)
	case "is-refused":
		s.server.refuse(c, wire.Goodbye{Reason: wire.Full, Text: "the server is full"}, s.now+500*time.Millisecond)
	case "greets":
		s.server.input(c, wire.AppendWord(wire.AppendWord(nil, wire.Greeting), 'd'), s.now)
	case "sends":
		s.server.input(c, append(wire.AppendWord(nil, int32(-len(arg))), arg...), s.now)
	case "presses":
		for _, key := range arg {
			s.server.input(c, wire.AppendWord(nil, key), s.now)
		}
	case "chases":
		c.steer = (*scriptClient).chase
	case "circles":
		c.steer = (*scriptClient).circle
	case "drifts":
		c.steer = nil
	case "stalls":
		c.stalled = true
	case "reads":
		c.stalled = false
		s.server.flush(c, s.now)
	case "leaves":
		s.server.end(c, wire.Goodbye{Reason: wire.Left, Text: "it closed the connection"}, s.now)
	case "is-stopped":
		s.server.end(c, wire.Goodbye{Reason: wire.Stopping, Text: "the server stopped"}, s.now)
	case "is-ranked":
		rank, _ := strconv.Atoi(arg)
		s.server.rank(c, rank, s.now)
	default:
		s.t.Fatalf("unknown command %q", verb)
	}
}

func (s *script) wait(d time.Duration) {
	end := s.now + d
	for next, ok := s.server.deadline(); ok && next <= end; next, ok = s.server.deadline() {
		s.now = max(s.now, next)
		s.server.tick(s.now)
		s.settle()
	}
	s.now = end
}

// settle writes down what each client has been sent, and then lets those that got a frame steer.
func (s *script) settle() {
	var steering []*scriptClient
	for _, c := range s.clients {
		lines, hasFrame := c.takeLines()
		for _, line := range lines {
			fmt.Fprintln(&s.text, s.now, c.name, line)
		}
		if hasFrame && c.steer != nil {
			steering = append(steering, c)
		}
	}
	if s.afterStep != nil {
		s.afterStep()
	}
	for _, c := range steering {
		s.server.input(c, wire.AppendWord(nil, int32(c.steer(c))), s.now)
	}
}

// takeLines spells out every byte received, with no help from package wire.
func (c *scriptClient) takeLines() (lines []string, hasFrame bool) {
	for b := c.received; len(b) > 0; {
		length := int(int32(binary.LittleEndian.Uint32(b)))
		b = b[4:]
		switch {
		case length == 6:
			lines = append(lines, "6")
		case length < 0:
			lines, b = append(lines, string(b[:-length])), b[-length:]
		default:
			c.frame, hasFrame = make([]int32, length/4), true
			_, _ = binary.Decode(b[:length], binary.LittleEndian, c.frame)
			lines, b = append(lines, c.picture()), b[length:]
		}
	}
	lines = append(lines, c.notes...)
	c.received, c.notes = nil, nil
	return lines, hasFrame
}

// picture gives a frame's map with one digit of base 36 for a cell, '.' for 0 and '/'
// between rows, and then its five other words.
func (c *scriptClient) picture() string {
	cells, trailer := c.split()
	var text []byte
	for i, value := range cells {
		if i > 0 && i%c.cols == 0 {
			text = append(text, '/')
		}
		text = append(text, ".123456789abcdefghijklmnopqrstuvwxyz"[value])
	}
	return fmt.Sprint(string(text), " ", trailer)
}

func (c *scriptClient) split() (cells, trailer []int32) {
	return c.frame[:len(c.frame)-5], c.frame[len(c.frame)-5:]
}

// chase returns the key for the free cell that is nearest to the first food.
func (c *scriptClient) chase() byte {
	cells, trailer := c.split()
	food := slices.Index(cells, wire.Food)
	key, nearest := byte('w'), len(cells)
	for i, step := range [][2]int{{-1, 0}, {0, -1}, {1, 0}, {0, 1}} {
		x, y := int(trailer[0])+step[0], int(trailer[1])+step[1]
		if x < 0 || y < 0 || y >= c.cols || x*c.cols >= len(cells) || wire.IsSolid(cells[x*c.cols+y]) {
			continue
		}
		if dx, dy := x-food/c.cols, y-food%c.cols; max(dx, -dx)+max(dy, -dy) < nearest {
			key, nearest = "wasd"[i], max(dx, -dx)+max(dy, -dy)
		}
	}
	return key
}

func (c *scriptClient) circle() byte {
	c.steps++
	return "wasd"[c.steps%4]
}
