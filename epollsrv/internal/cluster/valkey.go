// Package cluster owns what several servers share through one Valkey: the records of their
// store, and a directory of their nodes and rooms whose entries are leased.
//
// It knows nothing of games or of what the records mean. Its calls may wait, so no loop makes one.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/valkey-io/valkey-go"

	"netsnake/epollsrv/internal/store"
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
}

// ParseURL connects to nothing yet. Its error leaves the URL out, since that may have a password.
func ParseURL(url string) (*Valkey, error) {
	options, err := valkey.ParseURL(url)
	if err != nil || len(options.InitAddress) != 1 || options.Sentinel.MasterSet != "" {
		return nil, errors.New("want redis://[USER:PASSWORD@]HOST[:PORT][/DB], or rediss:// for TLS (a password may be in $" + PasswordVariable + ")")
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

// explain makes any failure a store.ErrAway, but that of a password or a permission, which waiting will not mend.
func (v *Valkey) explain(err error) error {
	if err == nil {
		return nil
	}
	for _, code := range []string{"WRONGPASS", "NOAUTH", "NOPERM"} {
		if strings.HasPrefix(err.Error(), code) {
			return fmt.Errorf("the Valkey at %s refuses: %w", v.Addr, err)
		}
	}
	return fmt.Errorf("%w: Valkey at %s: %w", store.ErrAway, v.Addr, err)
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
