package main

import (
	"errors"
	"fmt"
	"net"

	"netsnake/epollsrv/internal/cluster"
)

// parseValkey returns nil for an empty URL.
func parseValkey(url string) (*cluster.Valkey, error) {
	if url == "" {
		return nil, nil
	}
	v, err := cluster.ParseURL(url)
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
