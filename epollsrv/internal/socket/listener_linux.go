package socket

import (
	"errors"
	"math"
	"net"
	"net/netip"
	"os"
	"strconv"
	"time"

	"golang.org/x/sys/unix"
)

// ErrNoneWaiting is what Accept returns when it has taken every connection.
var ErrNoneWaiting = errors.New("no connection is waiting")

// Keepalive probes go on until Limits.DeadLink has passed: see tcp(7), TCP_USER_TIMEOUT.
const (
	probeAfterSeconds = 5
	probeEverySeconds = 2
)

// Limits bound what the kernel holds for each connection of a listener.
type Limits struct {
	SendBuffer int           // bytes not yet acknowledged
	Unsent     int           // bytes, among those, not yet on the wire
	DeadLink   time.Duration // how long the peer may stay silent when an answer is due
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
		{unix.SOL_SOCKET, unix.SO_SNDBUF, limits.SendBuffer},
		{unix.IPPROTO_TCP, unix.TCP_NODELAY, 1},
		{unix.IPPROTO_TCP, unix.TCP_NOTSENT_LOWAT, limits.Unsent},
		{unix.IPPROTO_TCP, unix.TCP_USER_TIMEOUT, int(limits.DeadLink.Milliseconds())},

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
	bound, err := unix.Getsockname(fd)
	return Listener{FD: fd, Addr: addrPort(bound)}, os.NewSyscallError("getsockname", err)
}

// Accept takes one waiting connection, and returns it with its peer's address.
func (l Listener) Accept() (Conn, netip.AddrPort, error) {
	for {
		fd, peer, err := unix.Accept4(l.FD, unix.SOCK_NONBLOCK|unix.SOCK_CLOEXEC)
		switch {
		case err == nil:
			return Conn(fd), addrPort(peer), nil
		case errors.Is(err, unix.EAGAIN):
			return -1, netip.AddrPort{}, ErrNoneWaiting
		case !errors.Is(err, unix.EINTR) && !errors.Is(err, unix.ECONNABORTED):
			return -1, netip.AddrPort{}, os.NewSyscallError("accept", err)
		}
	}
}

// Close stops listening.
func (l Listener) Close() { _ = unix.Close(l.FD) }

func addrPort(sa unix.Sockaddr) netip.AddrPort {
	switch sa := sa.(type) {
	case *unix.SockaddrInet4:
		return netip.AddrPortFrom(netip.AddrFrom4(sa.Addr), uint16(sa.Port))
	case *unix.SockaddrInet6:
		return netip.AddrPortFrom(netip.AddrFrom16(sa.Addr).Unmap(), uint16(sa.Port))
	}
	return netip.AddrPort{}
}
