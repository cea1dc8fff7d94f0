// Package trust owns whether a server is the one that the player has met before. The
// first key that it shows is remembered, and it must then keep to that.
//
// It knows nothing of connections, or of how a player is asked about a change.
package trust

import (
	"cmp"
	"errors"
	"net"
	"net/netip"
	"strings"

	"netsnake/client/internal/saved"
	"netsnake/game/i18n"
	"netsnake/wire/secure"
)

// NoKey stands for a fingerprint on the command line, and has a server forgotten.
const NoKey = "none"

// Unencrypted is what a Func is given for a server that offers no encryption.
var Unencrypted secure.Server

// A Func is asked before anything of the player's is sent to a server. A nil one trusts all.
type Func func(addr string, server secure.Server) error

// Check calls f, unless that is nil.
func (f Func) Check(addr string, server secure.Server) error {
	if f == nil {
		return nil
	}
	return f(addr, server)
}

// A Change is the error for a server that is not as it was. A player may accept it.
type Change struct {
	Addr    string
	Known   string // the fingerprint that is remembered
	Offered secure.Server

	// Accept remembers the server as it is now.
	Accept func() error
}

var (
	errOtherKey     = errors.New("its key has changed")
	errNoEncryption = errors.New("it no longer encrypts the link")
)

func (c *Change) Error() string {
	if c.Offered == Unencrypted {
		return errNoEncryption.Error()
	}
	return errOtherKey.Error()
}

// KnownServers has three Funcs over one file. Any goroutine may call them.
type KnownServers struct {
	File saved.ServersFile

	strict bool // a known server's address is never taken for a friend's
}

// Check is for a server that the player has not chosen, and so remembers nothing. Its error may wrap a *Change.
func (k KnownServers) Check(addr string, server secure.Server) error {
	_, err := k.check(addr, server)
	return err
}

// CheckAndRemember also remembers a new server, if its key will last.
func (k KnownServers) CheckAndRemember(addr string, server secure.Server) error {
	known, err := k.check(addr, server)
	if err == nil && known == "" && server.Lasting && k.File != "" {
		_ = k.File.Set(addr, server.Fingerprint) // a player who can save nothing may still play
	}
	return err
}

// CheckForPassword is CheckAndRemember before a password is sent, which somebody who poses as a friend's game must not get.
func (k KnownServers) CheckForPassword(addr string, server secure.Server) error {
	k.strict = true
	return k.CheckAndRemember(addr, server)
}

func (k KnownServers) check(addr string, server secure.Server) (known string, err error) {
	known, err = k.File.Fingerprint(addr)
	mayBeAFriend := !k.strict && server != Unencrypted && !server.Lasting && isNearby(addr)
	if err != nil || known == "" || known == server.Fingerprint || mayBeAFriend {
		return known, err
	}
	var next string
	if server.Lasting {
		next = server.Fingerprint
	}
	change := &Change{Addr: addr, Known: known, Offered: server, Accept: func() error { return k.File.Set(addr, next) }}
	return known, i18n.Errorf("%s may not be the server that you know: %w. Your name was not sent. If its host says that all is well, add --accept-key=%s", addr, change, cmp.Or(next, NoKey))
}

// isNearby reports whether an address is of this machine or a local network, where one server after another may have it.
// It looks no name up, since whoever could pose as a public server could also give that a private address.
func isNearby(addr string) bool {
	host, _, _ := net.SplitHostPort(addr)
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.IsLoopback() || ip.IsPrivate() || ip.IsLinkLocalUnicast()
	}
	host = strings.TrimSuffix(strings.ToLower(host), ".")
	return !strings.Contains(host, ".") || strings.HasSuffix(host, ".local") || strings.HasSuffix(host, ".home.arpa")
}
