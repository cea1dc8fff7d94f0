//go:build !linux

package main

import "errors"

func startServer(options, func()) (addr string, stop func() error, err error) {
	return "", nil, errors.New("only Linux can run a server of its own (give --server-proxy)")
}
