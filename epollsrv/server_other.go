//go:build !linux

package epollsrv

import (
	"errors"
	"net"

	"netsnake/epollsrv/internal/inmem"
)

func listen(Config) (*Server, error) {
	return nil, errors.New("the server needs Linux, for epoll")
}

func startLocal(c Config) (net.Conn, error) {
	if err := c.Validate(); err != nil {
		return nil, err
	}
	return inmem.Start(c.games()), nil
}
