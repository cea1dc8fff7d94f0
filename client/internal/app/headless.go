package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"netsnake/client/internal/leaderboard"
	"netsnake/client/internal/link"
	"netsnake/client/internal/panics"
	"netsnake/client/internal/play"
	"netsnake/client/internal/play/model"
	"netsnake/client/internal/play/replay"
)

// Autoplay plays one game with no terminal, and prints its result to out. If ctx
// ends first, it leaves the game and prints the result so far. A request for rounds
// plays a series, and prints how that came out. recordTo may be empty.
func Autoplay(ctx context.Context, dial link.Dialer, addr string, request play.Request, recordTo replay.File, out io.Writer) error {
	request.OneGame = request.Rounds == 0 || request.Room == ""
	conn := newHeadlessConn(dial, addr)
	request.Local = addr == ""
	start := play.Start
	if recordTo != "" {
		start = play.StartRecording
	}
	controller := start(request, conn)
	defer conn.close()
	g := controller.Game()
	for g.Stage != model.Over && !controller.ReachedPodium() && conn.wait(ctx, controller.Deadline()) {
		controller.Receive(conn.Take(), time.Now())
	}
	controller.Leave()
	err := g.Outcome.Err
	if err == nil {
		_, err = fmt.Fprintln(out, summary(g, controller.ReachedPodium()))
	}
	if recording, ok := controller.Recording(time.Now()); ok {
		err = errors.Join(err, recordTo.Save(recording))
	}
	return err
}

// PrintResult prints to out the line that Autoplay does, for the game in a replay.
func PrintResult(r *play.Replay, out io.Writer) error {
	_, err := fmt.Fprintln(out, summary(r.End().Game(), r.End().ReachedPodium()))
	return err
}

// PrintScores prints a server's leaderboard to out. The request's mode and speed narrow it down.
func PrintScores(ctx context.Context, dial link.Dialer, addr string, request play.Request, out io.Writer) error {
	conn := newHeadlessConn(dial, addr)
	conn.Connect("", request.Hello())
	defer conn.close()
	q := leaderboard.New(conn.Send)
	for !q.Done && conn.wait(ctx, time.Time{}) {
		q.Receive(conn.Take(), time.Now())
	}
	if !q.Done || q.Err != nil {
		return cmp.Or(q.Err, errors.New("interrupted"))
	}
	_, err := io.WriteString(out, q.Text(request.Mode, request.Speed))
	return err
}

// A headlessConn is the link of a command that has no terminal.
type headlessConn struct {
	dial    link.Dialer
	addr    string
	panics  *panics.Catcher
	link    *link.Link     // nil until Connect
	leaving sync.WaitGroup // links that are being closed
}

func newHeadlessConn(dial link.Dialer, addr string) *headlessConn {
	return &headlessConn{dial: dial, addr: addr, panics: panics.NewCatcher()}
}

func (c *headlessConn) Connect(node string, hello []byte) {
	c.leave()
	c.link = link.Start(c.dial, cmp.Or(node, c.addr), hello, c.panics)
}

func (c *headlessConn) Send(b []byte) { c.link.Send(b) }

func (c *headlessConn) Take() []link.Event { return c.link.Take() }

// wait waits for the link's next event, or for a deadline that is not zero. It
// reports false if ctx ends first.
func (c *headlessConn) wait(ctx context.Context, deadline time.Time) bool {
	var due <-chan time.Time
	if !deadline.IsZero() {
		due = time.After(time.Until(deadline))
	}
	select {
	case <-c.link.Ready():
	case <-due:
	case <-c.panics.Caught():
		c.panics.Repanic()
	case <-ctx.Done():
		return false
	}
	return true
}

// leave does not wait, since a dead link takes a second to close.
func (c *headlessConn) leave() {
	if c.link != nil {
		c.leaving.Go(c.link.Leave)
	}
}

func (c *headlessConn) close() {
	c.leave()
	c.leaving.Wait()
}
