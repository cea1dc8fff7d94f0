//go:build !js

package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"netsnake/client/internal/link"
	"netsnake/client/internal/panics"
	"netsnake/client/internal/play/classic"
	"netsnake/game/i18n"
	"netsnake/wire/dialectflag"
)

// probeTimeout ends a probe whose frames keep coming, but settle nothing.
const probeTimeout = 15 * time.Second

// Probe watches a game for just long enough to learn its server's dialect, and
// sends no keys. It prints to out a line of netsnaked flags for each dialect that
// the frames allow, and to notes what frames cannot show. It fails unless there is
// exactly one such dialect.
func (c Config) Probe(ctx context.Context, out, notes io.Writer) error {
	conn, stated := link.NewHolder(c.Dial, panics.NewCatcher()), c.Request.Stated
	conn.Connect(link.Target{Addr: c.Request.Addr}, nil)
	defer conn.Close()
	detector, err := detectDialect(ctx, conn, stated)
	if err != nil {
		return err
	}

	dialects, unseen := detector.Dialects(), "key codes"
	for _, d := range dialects {
		if d.Snake == 0 {
			d.Snake = d.Head
			unseen = "key codes, nor one value for the snake's body, so snake= repeats head="
		}
		if _, err := fmt.Fprintln(out, dialectflag.Format(d)); err != nil {
			return err
		}
	}
	switch n := len(dialects); {
	case n == 0 && (stated.HasRows || stated.HasCols):
		return errors.New("the frames do not fit the size given (leave out --rows, --cols and --header)")
	case n == 0:
		return errors.New("no dialect fits: under every board size, the head is off the map or not on a solid cell")
	case n > 1:
		return i18n.Errorf("the frames fit these %d dialects (tell them apart with --rows, --cols or --transpose)", n)
	}
	_, err = fmt.Fprintf(notes, "netsnake: note: frames do not show a wall ring of zeros, or the %s\n", unseen)
	return err
}

func detectDialect(ctx context.Context, conn *link.Holder, stated classic.Stated) (*classic.Detector, error) {
	var detector *classic.Detector
	var deadline time.Time
	for detector == nil || !detector.Settled() {
		events, err := conn.Next(ctx, deadline)
		if err != nil {
			return nil, err
		}
		if detector != nil && !time.Now().Before(deadline) {
			break
		}
		for _, e := range events {
			switch {
			case e.End:
				return detector, e.Err
			case e.Message != nil:
			case detector == nil:
				detector, err = classic.NewDetector(stated, e.Frame)
				if err != nil {
					return nil, err
				}
				deadline = time.Now().Add(probeTimeout)
			default:
				if err := detector.Observe(e.Frame); err != nil || detector.Settled() {
					return detector, err
				}
			}
		}
	}
	return detector, nil
}
