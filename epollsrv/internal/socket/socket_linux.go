// Package socket owns non-blocking TCP sockets as plain descriptors.
//
// It knows nothing of epoll or of what the bytes mean.
package socket

import (
	"errors"
	"io"

	"golang.org/x/sys/unix"
)

// A Conn is a connected socket.
type Conn int32

// Read returns what has arrived, which may be nothing. The error is io.EOF
// once the peer has closed its side.
func (c Conn) Read(b []byte) (int, error) {
	n, err := unix.Read(int(c), b)
	if n == 0 && err == nil {
		return 0, io.EOF
	}
	return settle(n, err)
}

// Write sends as much of b as the kernel has room for, which may be nothing.
func (c Conn) Write(b []byte) (int, error) { return settle(unix.Write(int(c), b)) }

// settle turns "not now" into a count of zero. The poller will say when.
func settle(n int, err error) (int, error) {
	if errors.Is(err, unix.EAGAIN) || errors.Is(err, unix.EINTR) {
		err = nil
	}
	return max(n, 0), err
}

// CloseWrite ends the stream behind what has been written.
func (c Conn) CloseWrite() error { return unix.Shutdown(int(c), unix.SHUT_WR) }

// Undelivered reports whether the peer has yet to acknowledge something written.
func (c Conn) Undelivered() bool {
	n, err := unix.IoctlGetUint32(int(c), unix.SIOCOUTQ)
	return err == nil && n > 0
}

// Close releases the socket. If input is unread or arrives later, the peer is reset.
func (c Conn) Close() {
	_ = unix.Close(int(c)) // Linux frees the descriptor whatever it returns
}
