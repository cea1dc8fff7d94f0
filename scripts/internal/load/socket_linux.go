package load

import (
	"encoding/binary"
	"errors"
	"io"
	"net/netip"
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// dial starts a connection. If that fails later, the first read says so.
//
// Towards IPv4 loopback, connection n comes from an address of its own, as a
// real player would. A server's limit for one address then needs no lifting.
func dial(to netip.AddrPort, n int) (_ int, err error) {
	family, remote := unix.AF_INET6, unix.Sockaddr(&unix.SockaddrInet6{Addr: to.Addr().As16(), Port: int(to.Port())})
	if to.Addr().Is4() {
		family, remote = unix.AF_INET, &unix.SockaddrInet4{Addr: to.Addr().As4(), Port: int(to.Port())}
	}
	fd, err := unix.Socket(family, unix.SOCK_STREAM|unix.SOCK_NONBLOCK|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return -1, os.NewSyscallError("socket", err)
	}
	err = errors.Join(
		unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_TIMESTAMPNS, 1),
		unix.SetsockoptInt(fd, unix.IPPROTO_TCP, unix.TCP_NODELAY, 1),
	)
	if err == nil && to.Addr().Is4() && to.Addr().IsLoopback() {
		var from unix.SockaddrInet4
		binary.BigEndian.PutUint32(from.Addr[:], uint32(0x7f80_0000+n%(1<<22))) // from 127.128.0.0
		err = errors.Join(unix.SetsockoptInt(fd, unix.IPPROTO_IP, unix.IP_BIND_ADDRESS_NO_PORT, 1), unix.Bind(fd, &from))
	}
	if err == nil {
		err = unix.Connect(fd, remote)
	}
	if err != nil && !errors.Is(err, unix.EINPROGRESS) {
		return -1, errors.Join(os.NewSyscallError("connect", err), unix.Close(fd))
	}
	return fd, nil
}

// A receiver reads sockets, and tells when the kernel had the bytes.
type receiver struct {
	data    [256 << 10]byte
	control [64]byte
}

// receive returns what has arrived, which may be nothing, and is good until the next call.
func (r *receiver) receive(fd int) (b []byte, arrived time.Duration, err error) {
	n, controlLen, _, _, err := unix.Recvmsg(fd, r.data[:], r.control[:], 0)
	switch {
	case errors.Is(err, unix.EAGAIN) || errors.Is(err, unix.EINTR):
		return nil, 0, nil
	case err != nil:
		return nil, 0, err
	case n == 0:
		return nil, 0, io.EOF
	case controlLen == 0: // the kernel starts stamping a moment after it is first asked to
		return r.data[:n], wallClock(), nil
	}
	_, stamp, _, err := unix.ParseOneSocketControlMessage(r.control[:controlLen])
	if err != nil {
		return nil, 0, err
	}
	return r.data[:n], time.Duration((*unix.Timespec)(unsafe.Pointer(&stamp[0])).Nano()), nil
}

// wallClock is the clock of the kernel's stamps.
func wallClock() time.Duration { return time.Duration(time.Now().UnixNano()) }

// abort makes closing fd reset the connection.
func abort(fd int) {
	_ = unix.SetsockoptLinger(fd, unix.SOL_SOCKET, unix.SO_LINGER, &unix.Linger{Onoff: 1}) // or else it is a plain close
}
