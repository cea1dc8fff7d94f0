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

// batch is how many sockets are read, or connected, at a time.
const batch = 256

// A receiver reads sockets, with the kernel's receive timestamps (SO_TIMESTAMPNS).
//
// Its syscalls are raw, and none takes over a millisecond. Otherwise Go's
// runtime would keep waking to check on them, on the cores that the server is
// being measured on.
type receiver struct {
	events  [batch]unix.EpollEvent
	data    [256 << 10]byte
	control [64]byte
}

// wait returns the sockets that are ready. A raw wait keeps a processor from the program's other goroutines.
func (r *receiver) wait(epoll int, raw bool) ([]unix.EpollEvent, error) {
	const millis = 1
	call := unix.Syscall6
	if raw {
		call = unix.RawSyscall6
	}
	n, _, errno := call(unix.SYS_EPOLL_PWAIT, uintptr(epoll), uintptr(unsafe.Pointer(&r.events)), batch, millis, 0, 0)
	switch errno {
	case 0:
		return r.events[:n], nil
	case unix.EINTR:
		return nil, nil
	}
	return nil, os.NewSyscallError("epoll_wait", errno)
}

// receive returns what has arrived, which may be nothing, and is valid until the next call.
func (r *receiver) receive(fd int) (b []byte, arrived time.Time, err error) {
	data := unix.Iovec{Base: &r.data[0]}
	data.SetLen(len(r.data))
	header := unix.Msghdr{Iov: &data, Iovlen: 1, Control: &r.control[0]}
	header.SetControllen(len(r.control))
	n, _, errno := unix.RawSyscall(unix.SYS_RECVMSG, uintptr(fd), uintptr(unsafe.Pointer(&header)), 0)
	switch {
	case errno == unix.EAGAIN || errno == unix.EINTR:
		return nil, arrived, nil
	case errno != 0:
		return nil, arrived, errno
	case n == 0:
		return nil, arrived, io.EOF
	case header.Controllen == 0: // the kernel starts timestamping a moment after it is first asked to
		return r.data[:n], time.Now(), nil
	}
	_, stamp, _, err := unix.ParseOneSocketControlMessage(r.control[:header.Controllen])
	if err != nil {
		return nil, arrived, err
	}
	return r.data[:n], time.Unix((*unix.Timespec)(unsafe.Pointer(&stamp[0])).Unix()), nil
}

// send leaves a broken link for the next read to report.
func send(fd int, b []byte) {
	_, _, _ = unix.RawSyscall6(unix.SYS_SENDTO, uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(b))), uintptr(len(b)), unix.MSG_NOSIGNAL, 0, 0)
}

// resetOnClose makes closing fd reset the connection.
func resetOnClose(fd int) {
	_ = unix.SetsockoptLinger(fd, unix.SOL_SOCKET, unix.SO_LINGER, &unix.Linger{Onoff: 1}) // or else it is a plain close
}
