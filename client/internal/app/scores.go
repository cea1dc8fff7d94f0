package app

import (
	"errors"
	"io"
	"time"

	"netsnake/client/internal/crash"
	"netsnake/client/internal/leaderboard"
	"netsnake/client/internal/link"
	"netsnake/client/internal/play"
	"netsnake/client/internal/terminal"
)

// PrintScores prints a server's leaderboard to out. The request's mode and speed narrow it down.
func PrintScores(server link.Server, request play.Request, out io.Writer) error {
	signals := catchSignals(terminal.SuspendSignals...)
	l := link.Start(server, request.Hello())
	defer l.Leave()

	q := leaderboard.New(l.Send)
	for !q.Done {
		select {
		case <-l.Ready():
			q.Take(l.Take(), time.Now())
		case <-signals:
			return errors.New("interrupted")
		case report := <-crash.Reports():
			panic(report)
		}
	}
	if q.Err != nil {
		return q.Err
	}
	_, err := io.WriteString(out, q.Text(request.Mode, request.Speed))
	return err
}
