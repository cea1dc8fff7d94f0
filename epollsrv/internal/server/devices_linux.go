package server

import (
	"context"
	"errors"

	"netsnake/epollsrv/internal/loop"
	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
)

// maxDeviceRequests bounds those that are waiting for the store.
const maxDeviceRequests = 64

// startDeviceRequest carries out one whose proof holds.
func (s *Server) startDeviceRequest(check *nameCheck) {
	go func() {
		answer, err := s.manageDevices(check)
		check.conn.Do(func(l *loop.Loop, c *loop.Conn) {
			switch refusal, refused := errors.AsType[store.Refusal](err); {
			case refused:
				l.Shard.End(c.Session, wire.Goodbye{Reason: wire.Refused, Text: string(refusal)})
			case err != nil:
				l.Shard.End(c.Session, session.StoreAway)
			default:
				l.Shard.AnswerDevices(c.Session, answer)
			}
		})
	}()
}

func (s *Server) manageDevices(check *nameCheck) (wire.Devices, error) {
	defer s.deviceRequests.Add(-1)
	switch {
	case s.deviceRequests.Add(1) > maxDeviceRequests:
		return wire.Devices{}, store.Refusal(tooManyHandshakes.Text)
	case s.store == nil:
		return wire.Devices{}, store.Refusal("this server keeps no names")
	}
	ctx, cancel := context.WithTimeout(context.Background(), session.DevicesWait)
	defer cancel()
	return s.store.Devices(ctx, *check.Devices, s.scores.mayAddName(check.addr))
}
