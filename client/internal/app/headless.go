package app

import (
	"fmt"
	"io"
	"time"

	"netsnake/client/internal/crash"
	"netsnake/client/internal/link"
	"netsnake/client/internal/play"
	"netsnake/client/internal/terminal"
)

// Headless plays one game with no terminal, and prints its result to out. A
// signal ends the game early, and so does Ctrl-Z: the original server can crash
// if a player stays long after game over.
func Headless(server link.Server, request play.Request, out io.Writer) error {
	signals := catchSignals(terminal.SuspendSignals...)
	l := link.Start(server, request.Hello())
	defer l.Leave()

	g := play.New(request, l.Send)
	for g.Stage != play.Over {
		select {
		case <-l.Ready():
			g.Take(l.Take(), time.Now())
		case <-signals:
			g.Leave()
		case report := <-crash.Reports():
			panic(report)
		}
	}
	if g.Outcome.Err != nil {
		return g.Outcome.Err
	}
	_, err := fmt.Fprintln(out, g.Summary())
	return err
}
