package main

import (
	"strings"
	"testing"
)

func TestAddresses(t *testing.T) {
	for args, want := range map[string]string{
		"":                         "",
		"host":                     "host:7625",
		"host:9000":                "host:9000",
		"host 9000":                "host:9000",
		"host --transpose 9000":    "host:9000",
		":9000":                    "localhost:9000",
		"::1":                      "[::1]:7625",
		"[::1]":                    "[::1]:7625",
		"[::1]:9000":               "[::1]:9000",
		"fe80::1%eth0 9000":        "[fe80::1%eth0]:9000",
		"9000":                     "9000 needs a host before it (try localhost:9000)",
		"host:0":                   `"0" is not a port from 1 to 65535`,
		"host http":                `"http" is not a port from 1 to 65535`,
		"host:1 2":                 `unexpected argument "2": give HOST, HOST:PORT or HOST PORT`,
		"http://host":              `"http://host" is not an address: give HOST, HOST:PORT or HOST PORT`,
		"--mode golf":              `--mode "golf": want one of [solo wrap duel arena]`,
		"--speed=":                 `--speed "": want one of [slow normal fast]`,
		"--classic --speed fast":   "--classic cannot go with --speed",
		"--mode duel --speed fast": "--speed: a duel or an arena has only one",
		"--watch":                  "--watch needs a server's address",
		"host --watch --bot":       "--watch cannot go with --bot",
		"host --watch --bot=false": "host:7625",
		"--room den --mode wrap":   "--mode wrap: only a duel or an arena has a room to join or watch",
		"--name=":                  `--name "": a name has 1 to 16 characters`,
		"--room a\x1b":             `--room "a\x1b": a name cannot have the unprintable character U+001B`,
		strings.Repeat("x", 254):   "the host's name has 254 bytes, which is too long",
		"--probe":                  "--probe needs a server's address",
	} {
		opts, err := parseFlags(strings.Fields(args))
		got := opts.setup.Addr
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("netsnake %s: got %s, want %s", args, got, want)
		}
	}
}
