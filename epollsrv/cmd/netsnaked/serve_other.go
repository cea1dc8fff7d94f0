//go:build !linux

package main

import (
	"errors"

	"netsnake/epollsrv"
)

// serve fails with what package epollsrv has to say about this system.
func serve(opts options) error {
	_, err := epollsrv.Listen(opts.config)
	return err
}

func tryState(opts options) error { return serve(opts) }

func runAdmin(adminOptions) error { return errors.New("admin needs Linux") }
