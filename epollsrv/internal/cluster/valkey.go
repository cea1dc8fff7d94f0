// Package cluster owns what several servers share through one Valkey: the records of their
// store, and a directory of their nodes and rooms whose entries are leased.
//
// It knows nothing of games or of what the records mean. Its calls may wait, so no loop makes one.
package cluster

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/valkey-io/valkey-go"
)

const (
	// PasswordVariable is read if the URL has no password.
	PasswordVariable = "NETSNAKE_VALKEY_PASSWORD"

	keyPrefix = "netsnake:"

	dialTimeout = time.Second

	// silenceLimit is how long a connection may go unanswered before it is replaced. A large restore takes seconds.
	silenceLimit = 10 * time.Second

	bufferSize = 32 << 10
)

// A Valkey is the connection to one. It is made when it is first needed, and again after any failure.
type Valkey struct {
	Addr string // with no password, for messages

	client func() valkey.Client
	unfit  atomic.Pointer[error] // see Check
}

// ParseURL connects to nothing yet. Its error leaves the URL out, since that may have a password.
// The certificate is for a Valkey that wants one of its clients, and may be nil.
func ParseURL(url string, certificate *tls.Certificate) (*Valkey, error) {
	options, err := valkey.ParseURL(url)
	if err != nil || len(options.InitAddress) != 1 || options.Sentinel.MasterSet != "" {
		return nil, errors.New("want redis://[USER:PASSWORD@]HOST[:PORT][/DB], or rediss:// for TLS (a password may be in $" + PasswordVariable + ")")
	}
	if certificate != nil {
		if options.TLSConfig == nil {
			return nil, errors.New("a certificate needs a rediss:// URL")
		}
		options.TLSConfig.Certificates = []tls.Certificate{*certificate}
	}
	options.Password = cmp.Or(options.Password, os.Getenv(PasswordVariable))
	options.ForceSingleClient, options.PipelineMultiplex, options.DisableCache, options.DisableRetry = true, -1, true, true
	options.Dialer.Timeout, options.ConnWriteTimeout = dialTimeout, silenceLimit
	options.ReadBufferEachConn, options.WriteBufferEachConn = bufferSize, bufferSize
	options.AlwaysPipelining = true // otherwise a call that runs out of time closes the connection
	return &Valkey{Addr: options.InitAddress[0], client: sync.OnceValue(func() valkey.Client {
		client, _ := valkey.NewClient(options) // with ForceSingleClient there is one even so, and its next call dials again
		return client
	})}, nil
}

var errAway = errors.New("cannot reach Valkey")

// IsAway reports whether an error is one that waiting may mend.
func IsAway(err error) bool { return errors.Is(err, errAway) }

// explain names the Valkey, and tells its refusals from its absence.
func (v *Valkey) explain(err error) error {
	reply, answered := valkey.IsValkeyErr(err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	failed, _ := errors.AsType[*net.OpError](err)
	switch {
	case err == nil:
		return nil
	case untrusted:
		return fmt.Errorf("the Valkey at %s is not trusted: %w (name its authority in $SSL_CERT_FILE)", v.Addr, err)
	case failed != nil && failed.Op == "remote error": // crypto/tls has no other way to tell an alert from the peer
		return fmt.Errorf("the Valkey at %s refuses: %w (see --valkey-cert)", v.Addr, err)
	case answered && !reply.IsLoading() && !strings.HasPrefix(reply.Error(), "BUSY"):
		return fmt.Errorf("the Valkey at %s refuses: %w", v.Addr, err)
	}
	return fmt.Errorf("%w at %s: %w", errAway, v.Addr, err)
}

func (v *Valkey) do(ctx context.Context, command string, args ...string) valkey.ValkeyResult {
	return v.client().Do(ctx, v.command(command, args...))
}

func (v *Valkey) command(name string, args ...string) valkey.Completed {
	return v.client().B().Arbitrary(name).Args(args...).Build()
}

// Close ends the connection.
func (v *Valkey) Close() error {
	v.client().Close()
	return nil
}
