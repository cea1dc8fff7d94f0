package socket

import (
	"encoding/binary"
	"errors"
	"math"
	"net"
	"net/netip"
	"os"
	"strconv"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// ErrNoneWaiting is what Accept returns when it has taken every connection.
var ErrNoneWaiting = errors.New("no connection is waiting")

// Keepalive probes go on until Limits.DeadLink has passed: see tcp(7), TCP_USER_TIMEOUT.
const (
	probeAfterSeconds = 5
	probeEverySeconds = 2
)

// maxAcceptTries stops a spin on an error that takes no connection off the queue, as a sandbox's EPERM.
const maxAcceptTries = 1024

// Limits bound what the kernel holds for each connection of a listener.
type Limits struct {
	ReceiveBuffer int           // bytes not yet read
	SendBuffer    int           // bytes not yet acknowledged
	Unsent        int           // bytes, among those, not yet on the wire
	DeadLink      time.Duration // how long the peer may stay silent when an answer is due
	AwaitData     time.Duration // how long a connection that has sent nothing is held back from Accept
}

// A Listener is a listening socket.
type Listener struct {
	FD   int
	Addr netip.AddrPort // with the real port, if 0 was asked for
}

// Listen listens on addr. With no IP, or ::, it takes both IPv6 and IPv4. With
// no IP on a kernel without IPv6, it takes IPv4 alone.
func Listen(addr *net.TCPAddr, limits Limits) (Listener, error) {
	l, err := listen(addr, limits)
	if addr.IP == nil && errors.Is(err, unix.EAFNOSUPPORT) {
		l, err = listen(&net.TCPAddr{IP: net.IPv4zero, Port: addr.Port}, limits)
	}
	if err != nil {
		return Listener{}, &net.OpError{Op: "listen on", Addr: addr, Err: err}
	}
	return l, nil
}

type option struct{ level, name, value int }

func listen(addr *net.TCPAddr, limits Limits) (Listener, error) {
	// Accepted sockets inherit these, which saves their syscalls for each player.
	options := []option{
		{unix.SOL_SOCKET, unix.SO_REUSEADDR, 1},
		{unix.SOL_SOCKET, unix.SO_RCVBUF, limits.ReceiveBuffer},
		{unix.SOL_SOCKET, unix.SO_SNDBUF, limits.SendBuffer},
		{unix.IPPROTO_TCP, unix.TCP_NODELAY, 1},
		{unix.IPPROTO_TCP, unix.TCP_NOTSENT_LOWAT, limits.Unsent},
		{unix.IPPROTO_TCP, unix.TCP_USER_TIMEOUT, int(limits.DeadLink.Milliseconds())},
		{unix.IPPROTO_TCP, unix.TCP_DEFER_ACCEPT, int(limits.AwaitData.Seconds())},

		// A paused game sends nothing, so only probes can find its link dead.
		{unix.SOL_SOCKET, unix.SO_KEEPALIVE, 1},
		{unix.IPPROTO_TCP, unix.TCP_KEEPIDLE, probeAfterSeconds},
		{unix.IPPROTO_TCP, unix.TCP_KEEPINTVL, probeEverySeconds},
	}
	if ip := addr.IP.To4(); ip != nil {
		return open(unix.AF_INET, &unix.SockaddrInet4{Port: addr.Port, Addr: [4]byte(ip)}, options)
	}

	zone, err := zoneIndex(addr.Zone)
	if err != nil {
		return Listener{}, err
	}
	local := &unix.SockaddrInet6{Port: addr.Port, ZoneId: uint32(zone)}
	copy(local.Addr[:], addr.IP)
	return open(unix.AF_INET6, local, append(options, option{unix.IPPROTO_IPV6, unix.IPV6_V6ONLY, 0}))
}

// zoneIndex finds the interface of a link-local address such as fe80::1%eth0.
func zoneIndex(zone string) (int, error) {
	if index, err := strconv.Atoi(zone); err == nil || zone == "" {
		return index, nil
	}
	link, err := net.InterfaceByName(zone)
	if err != nil {
		return 0, err
	}
	return link.Index, nil
}

func open(family int, local unix.Sockaddr, options []option) (_ Listener, err error) {
	fd, err := unix.Socket(family, unix.SOCK_STREAM|unix.SOCK_NONBLOCK|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return Listener{}, os.NewSyscallError("socket", err)
	}
	defer func() {
		if err != nil {
			_ = unix.Close(fd)
		}
	}()
	for _, o := range options {
		if err := unix.SetsockoptInt(fd, o.level, o.name, o.value); err != nil {
			return Listener{}, os.NewSyscallError("setsockopt", err)
		}
	}
	if err := unix.Bind(fd, local); err != nil {
		return Listener{}, err
	}
	if err := unix.Listen(fd, math.MaxUint16); err != nil { // capped at net.core.somaxconn
		return Listener{}, err
	}
	var bound address
	size := uint32(unsafe.Sizeof(bound))
	if _, _, errno := unix.Syscall(unix.SYS_GETSOCKNAME, uintptr(fd), uintptr(unsafe.Pointer(&bound)), uintptr(unsafe.Pointer(&size))); errno != 0 {
		return Listener{}, os.NewSyscallError("getsockname", errno)
	}
	return Listener{FD: fd, Addr: bound.addrPort()}, nil
}

// Accept takes one waiting connection, and returns it with its peer's address.
// It does without unix.Accept4, whose garbage is a third of a player's memory.
func (l Listener) Accept() (Conn, netip.AddrPort, error) {
	var peer address
	conn, err := retryAccept(func() (Conn, unix.Errno) {
		size := uint32(unsafe.Sizeof(peer))
		fd, _, errno := unix.Syscall6(unix.SYS_ACCEPT4, uintptr(l.FD), uintptr(unsafe.Pointer(&peer)), uintptr(unsafe.Pointer(&size)),
			unix.SOCK_NONBLOCK|unix.SOCK_CLOEXEC, 0, 0)
		return Conn(fd), errno
	})
	return conn, peer.addrPort(), err
}

// retryAccept skips the errors that belong to one connection, and not to the listener: see accept(2).
func retryAccept(accept func() (Conn, unix.Errno)) (Conn, error) {
	for tries := 1; ; tries++ {
		conn, errno := accept()
		switch errno {
		case 0:
			return conn, nil
		case unix.EAGAIN:
			return -1, ErrNoneWaiting
		case unix.EINTR, unix.ECONNABORTED, unix.ECONNRESET, unix.ETIMEDOUT, unix.EPERM, unix.EPROTO, unix.ENOPROTOOPT, unix.EOPNOTSUPP,
			unix.ENETDOWN, unix.ENETUNREACH, unix.ENONET, unix.EHOSTDOWN, unix.EHOSTUNREACH:
			if tries < maxAcceptTries {
				continue
			}
		}
		return -1, os.NewSyscallError("accept", errno)
	}
}

// Close stops listening.
func (l Listener) Close() { _ = unix.Close(l.FD) }

// An address is a sockaddr_in6 or, in its first bytes, a sockaddr_in.
type address unix.RawSockaddrInet6

func (a *address) addrPort() netip.AddrPort {
	port := binary.BigEndian.Uint16((*[2]byte)(unsafe.Pointer(&a.Port))[:])
	if a.Family == unix.AF_INET {
		return netip.AddrPortFrom(netip.AddrFrom4((*unix.RawSockaddrInet4)(unsafe.Pointer(a)).Addr), port)
	}
	return netip.AddrPortFrom(netip.AddrFrom16(a.Addr).Unmap(), port)
}
