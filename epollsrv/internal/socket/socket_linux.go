// Package socket owns non-blocking TCP sockets as plain descriptors.
//
// It knows nothing of epoll or of what the bytes mean.
package socket

import (
	"io"
	"math"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// discardLimit is more than a receive buffer holds.
const discardLimit = 1 << 20

// A Conn is a connected socket.
type Conn int32

// Read returns what has arrived, which may be nothing. The error is io.EOF
// once the peer has closed its side.
func (c Conn) Read(b []byte) (int, error) { return c.receive(b, 0) }

// Peek is Read, but leaves the bytes to be read again.
func (c Conn) Peek(b []byte) (int, error) { return c.receive(b, unix.MSG_PEEK) }

func (c Conn) receive(b []byte, flags uintptr) (int, error) {
	n, errno := c.transfer(unix.SYS_RECVFROM, b, flags)
	if n == 0 && errno == 0 {
		return 0, io.EOF
	}
	return ignoreWouldBlock(n, errno)
}

// Write sends as much of b as the kernel has room for, which may be nothing.
func (c Conn) Write(b []byte) (int, error) {
	// The kernel looks at Limits.Unsent only when it starts a segment. Without
	// MSG_EOR, twenty more frames could join the last one.
	return ignoreWouldBlock(c.transfer(unix.SYS_SENDTO, b, unix.MSG_NOSIGNAL|unix.MSG_EOR))
}

// transfer does not tell Go's scheduler of the call, which cannot block.
// These two calls also skip the file layer that read and write go through.
func (c Conn) transfer(call uintptr, b []byte, flags uintptr) (int, unix.Errno) {
	n, _, errno := unix.RawSyscall6(call, uintptr(c), uintptr(unsafe.Pointer(unsafe.SliceData(b))), uintptr(len(b)), flags, 0, 0)
	return int(n), errno
}

// ignoreWouldBlock turns "not now" into a count of zero. The poller will say when.
func ignoreWouldBlock(n int, errno unix.Errno) (int, error) {
	switch errno {
	case 0:
		return n, nil
	case unix.EAGAIN, unix.EINTR:
		return 0, nil
	}
	return 0, errno
}

// CloseWrite ends the stream behind what has been written.
func (c Conn) CloseWrite() error { return unix.Shutdown(int(c), unix.SHUT_WR) }

// Undelivered reports whether the peer has yet to acknowledge something written.
func (c Conn) Undelivered() bool {
	n, err := unix.IoctlGetUint32(int(c), unix.SIOCOUTQ)
	return err == nil && n > 0
}

// SinceSent returns how long ago the peer last had room for something written.
func (c Conn) SinceSent() (time.Duration, error) {
	info, err := unix.GetsockoptTCPInfo(int(c), unix.IPPROTO_TCP, unix.TCP_INFO)
	if err != nil {
		return 0, err
	}
	return time.Duration(info.Last_data_sent) * time.Millisecond, nil
}

// WindowClosed reports whether what has been written waits for the peer to read, and not for the link.
func (c Conn) WindowClosed() bool {
	info, err := unix.GetsockoptTCPInfo(int(c), unix.IPPROTO_TCP, unix.TCP_INFO)
	return err == nil && info.Notsent_bytes > 0 && (info.Unacked == 0 || info.Snd_wnd == 0)
}

// SetDeadLink replaces the listener's Limits.DeadLink. After a failure, that one still holds.
func (c Conn) SetDeadLink(limit time.Duration) {
	_ = unix.SetsockoptInt(int(c), unix.IPPROTO_TCP, unix.TCP_USER_TIMEOUT, int(limit.Milliseconds()))
}

// LiftSendLimits lifts the bounds on what may be queued, to make room for some last bytes.
func (c Conn) LiftSendLimits() {
	// The kernel caps the first at net.core.wmem_max. After a failure, Write takes less.
	_ = unix.SetsockoptInt(int(c), unix.SOL_SOCKET, unix.SO_SNDBUF, math.MaxInt32)
	_ = unix.SetsockoptInt(int(c), unix.IPPROTO_TCP, unix.TCP_NOTSENT_LOWAT, math.MaxInt32)
}

// Close releases the socket. The kernel goes on delivering what was written,
// unless more input arrives: then the peer is reset.
func (c Conn) Close() {
	// Unread input would have the same effect. MSG_TRUNC discards it: see tcp(7).
	_, _, _ = unix.RawSyscall6(unix.SYS_RECVFROM, uintptr(c), 0, discardLimit, unix.MSG_TRUNC, 0, 0)
	_ = unix.Close(int(c)) // Linux frees the descriptor whatever it returns
}
