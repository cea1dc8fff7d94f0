package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestFlags(t *testing.T) {
	t.Setenv("STATE_DIRECTORY", "state")
	opts, err := parseFlags(strings.Fields("--listen 80 --url https://snake.example/play --trust-proxy 192.0.2.1,10.0.0.0/8"))
	if err != nil || opts.Listen != ":80" || fmt.Sprint(opts.web.TrustedProxies) != "[192.0.2.1/32 10.0.0.0/8]" {
		t.Errorf("%+v, %v", opts, err)
	}
	for args, want := range map[string]string{
		"--url snake.example":           "such as https://",
		"--url :8080":                   "such as https://",
		"--url https://snake.example?a": "no query",
		"--trust-proxy proxy.example":   "want an IP address",
		"--server localhost":            "unknown flag",
		"--max-conns 0":                 "at least 1",
		"--max-per-addr -1":             "negative",
	} {
		if _, err := parseFlags(strings.Fields(args)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", args, err, want)
		}
	}
}

func TestHelpIsNotThatOfSSH(t *testing.T) {
	if opts, err := parseFlags([]string{"--help"}); err != nil || strings.Contains(opts.Text, "handshake") {
		t.Errorf("%s%v", opts.Text, err)
	}
}
