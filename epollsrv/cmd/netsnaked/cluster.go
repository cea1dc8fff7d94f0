package main

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"net"

	"github.com/spf13/pflag"

	"netsnake/epollsrv/internal/cluster"
)

// valkeyFlags are those that say how to reach a Valkey.
type valkeyFlags struct{ url, certFile, keyFile string }

func addValkeyFlags(set *pflag.FlagSet, usage string) *valkeyFlags {
	f := new(valkeyFlags)
	set.StringVar(&f.url, "valkey", "", usage)
	set.StringVar(&f.certFile, "valkey-cert", "", "give Valkey the client certificate in `FILE`, with rediss://")
	set.StringVar(&f.keyFile, "valkey-key", "", "that certificate's key is in `FILE` (default: the same file)")
	return f
}

// resolve returns nil if there is no URL.
func (f *valkeyFlags) resolve() (*cluster.Valkey, error) {
	switch {
	case f.keyFile != "" && f.certFile == "":
		return nil, errors.New("--valkey-key needs --valkey-cert")
	case f.certFile != "" && f.url == "":
		return nil, errors.New("--valkey-cert needs --valkey")
	case f.url == "":
		return nil, nil
	}
	var certificate *tls.Certificate
	if f.certFile != "" {
		pair, err := tls.LoadX509KeyPair(f.certFile, cmp.Or(f.keyFile, f.certFile))
		if err != nil {
			return nil, fmt.Errorf("--valkey-cert: %w", err)
		}
		certificate = &pair
	}
	v, err := cluster.ParseURL(f.url, certificate)
	if err != nil {
		return nil, fmt.Errorf("--valkey: %w", err)
	}
	return v, nil
}

func checkCluster(opts options) error {
	host, port, _ := net.SplitHostPort(opts.advertise) // an error leaves both empty
	switch ip := net.ParseIP(host); {
	case opts.valkey == nil && opts.advertise == "":
	case opts.valkey == nil:
		return errors.New("--advertise needs --valkey")
	case host == "" || ip.IsUnspecified() || !isPort(port):
		return errors.New("--valkey needs --advertise HOST:PORT, at which players can reach this node")
	}
	return nil
}
