package app

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"netsnake/client/internal/crash"
	"netsnake/client/internal/leaderboard"
	"netsnake/client/internal/link"
	"netsnake/client/internal/model"
	"netsnake/client/internal/play"
	"netsnake/client/internal/terminal"
)

// Headless plays one game with no terminal, and prints its result to out.
func Headless(server link.Server, request play.Request, out io.Writer) error {
	e := startErrand(server, request)
	defer e.Leave()
	controller := play.Start(request, e)
	g := controller.Game()
	for g.Stage != model.Over && e.wait() {
		controller.Receive(e.Take(), time.Now())
	}
	controller.Leave()
	if g.Outcome.Err != nil {
		return g.Outcome.Err
	}
	_, err := fmt.Fprintln(out, summary(g))
	return err
}

// PrintScores prints a server's leaderboard to out. The request's mode and speed narrow it down.
func PrintScores(server link.Server, request play.Request, out io.Writer) error {
	e := startErrand(server, request)
	defer e.Leave()
	q := leaderboard.New(e.Send)
	for !q.Done && e.wait() {
		q.Receive(e.Take(), time.Now())
	}
	if !q.Done || q.Err != nil {
		return cmp.Or(q.Err, errors.New("interrupted"))
	}
	_, err := io.WriteString(out, q.Text(request.Mode, request.Speed))
	return err
}

// An errand is a link with no terminal. A signal ends it early, and so does
// Ctrl-Z: the original server can crash if a player stays long after game over.
type errand struct {
	signals chan os.Signal
	*link.Link
}

func startErrand(server link.Server, request play.Request) errand {
	return errand{catchSignals(terminal.SuspendSignals...), link.Start(server, request.Hello())}
}

// Connect has nothing to do, since the link is already open.
func (errand) Connect([]byte) {}

// wait reports false if a signal comes before the link's next event.
func (e errand) wait() bool {
	select {
	case <-e.Ready():
		return true
	case <-e.signals:
		return false
	case report := <-crash.Reports():
		panic(report)
	}
}
