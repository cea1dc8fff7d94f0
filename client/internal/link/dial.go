package link

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net"
	"net/netip"
	"os"
	"strconv"
	"strings"
	"time"

	"netsnake/client/internal/text"
	"netsnake/game/i18n"
	"netsnake/game/level"
	"netsnake/wire"
)

// A Target is a server to connect to.
type Target struct {
	Addr  string       // empty to start one in this process
	Level *level.Level // for that one to play on, or nil
}

// A Dialer connects to a server.
type Dialer func(context.Context, Target) (net.Conn, error)

// DialTCP connects to a server on the network. Its errors are worded for the player.
func DialTCP(ctx context.Context, addr string) (net.Conn, error) {
	// Go sets TCP_NODELAY itself. The probes find a dead link in 15 s, even in a pause.
	d := net.Dialer{KeepAliveConfig: net.KeepAliveConfig{Enable: true, Idle: 5 * time.Second, Interval: 2 * time.Second, Count: 5}}
	conn, err := d.DialContext(ctx, "tcp", addr)
	return conn, explainDial(err)
}

func explainDial(err error) error {
	if dns, ok := errors.AsType[*net.DNSError](err); ok {
		return i18n.Errorf("cannot find that host: %s", text.Message(dns.Err))
	}
	if failed, ok := errors.AsType[net.Error](err); ok && failed.Timeout() {
		return i18n.Errorf("no answer for %v (check the address and port)", connectTimeout)
	}
	if err != nil {
		return i18n.Errorf("%w (is a server running there?)", rootCause(err))
	}
	return nil
}

// explainEnd returns nil for the end of a game that had started.
func (l *Link) explainEnd(err error, started bool, goodbye wire.Goodbye) error {
	name, over := l.name, errors.Is(err, wire.ErrGameOver)
	err = explainRead(err, l.timeout)
	switch {
	case started && over:
		return nil
	case started:
		return i18n.Errorf("lost %s: %w", name, err)
	case goodbye.Text != "":
		return i18n.Errorf("no game from %s: %.200s", name, text.Goodbye(goodbye))
	case over:
		return i18n.Errorf("no game from %s: it refused us (it may be full, or shutting down)", name)
	}
	return i18n.Errorf("no game from %s: %w (check the address and port)", name, err)
}

func explainRead(err error, timeout time.Duration) error {
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		return i18n.Errorf("it sent no frame for %v", timeout)
	case errors.Is(err, io.EOF):
		return errors.New("it closed the connection")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("it closed the connection inside a frame")
	case errors.Is(err, wire.ErrLength):
		return i18n.Errorf("it does not speak Snake: %w", err)
	}
	return rootCause(err)
}

// rootCause strips the addresses and syscall names in which package net wraps an error.
func rootCause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

// maxHost is the longest name that DNS allows.
const maxHost = 253

// MaxAddress allows for the longest host name and a port.
const MaxAddress = maxHost + len("[]:65535")

// ParseAddress turns HOST, HOST:PORT or HOST PORT into an address to dial. An IPv6
// host needs brackets only in the second form. args must not be empty.
func ParseAddress(args []string) (string, error) {
	host, port, err := net.SplitHostPort(args[0])
	hasPort := err == nil
	if !hasPort {
		host, port = strings.TrimSuffix(strings.TrimPrefix(args[0], "["), "]"), strconv.Itoa(wire.DefaultPort)
	}
	rest := args[1:]
	if !hasPort && len(rest) > 0 {
		port, rest = rest[0], rest[1:]
	}

	_, ipErr := netip.ParseAddr(host)
	_, numberErr := strconv.Atoi(host)
	switch number, err := strconv.ParseUint(port, 10, 16); {
	case len(rest) > 0:
		return "", i18n.Errorf("unexpected argument %q: give HOST, HOST:PORT or HOST PORT", rest[0])
	case len(host) > maxHost:
		return "", i18n.Errorf("the host's name has %d bytes, which is too long", len(host))
	case numberErr == nil:
		return "", i18n.Errorf("%s needs a host before it (try localhost:%[1]s)", host)
	case ipErr != nil && strings.ContainsAny(host+port, ":/ ") || strings.ContainsAny(host, "[]"):
		return "", i18n.Errorf("%q is not an address: give HOST, HOST:PORT or HOST PORT", strings.Join(args, " "))
	case err != nil || number == 0:
		return "", i18n.Errorf("%q is not a port from 1 to 65535", port)
	}
	return net.JoinHostPort(cmp.Or(host, "localhost"), port), nil
}

// CanonicalAddress gives one spelling to all that ParseAddress returns for the same host and port.
func CanonicalAddress(addr string) string {
	host, port, _ := net.SplitHostPort(addr)
	if ip, err := netip.ParseAddr(host); err == nil {
		host = ip.Unmap().String()
	}
	return net.JoinHostPort(strings.TrimSuffix(strings.ToLower(host), "."), strings.TrimLeft(port, "0"))
}

// ShortAddress leaves out the port if nobody need type it.
func ShortAddress(addr string) string {
	return strings.TrimSuffix(addr, ":"+strconv.Itoa(wire.DefaultPort))
}
