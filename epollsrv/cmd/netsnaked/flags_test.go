package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestAddresses(t *testing.T) {
	for args, want := range map[string]string{
		"":                               ":7625",
		"9000":                           ":9000",
		"--listen 9000":                  ":9000",
		"--listen solo=[::1]:1 9000":     ":9000 [::1]:1",
		"--listen :1 -v --listen host:2": ":1 host:2",
		"1 2":                            `unexpected argument "2": give one port, or repeat --listen`,
		"host:1":                         `"host:1" is not a port from 0 to 65535 (for an address, use --listen)`,
		"--listen chess=:1":              `cannot listen on ":1": unknown mode "chess" (the modes are [solo wrap duel arena world daily])`,
		"--listen solo:den=:1":           `cannot listen on ":1": only a duel, an arena or a world has a room`,
		"--listen world:den=7626":        ":7626",
	} {
		opts, err := parseFlags(strings.Fields(args))
		var addrs []string
		for _, l := range opts.config.Listeners {
			addrs = append(addrs, l.Addr)
		}
		got := strings.Join(addrs, " ")
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("netsnaked %s: got %s, want %s", args, got, want)
		}
	}
}

func TestZeroIsASeed(t *testing.T) {
	for args, seeded := range map[string]bool{"": false, "--seed 0": true} {
		if opts, err := parseFlags(strings.Fields(args)); err != nil || (opts.config.Seed != nil) != seeded {
			t.Errorf("netsnaked %s: got the seed %v and %v", args, opts.config.Seed, err)
		}
	}
}

func TestBarePortKeepsTheStatusPagesPrivate(t *testing.T) {
	for addr, want := range map[string]string{"9625": "127.0.0.1:9625", ":9625": ":9625"} {
		if opts, err := parseFlags([]string{"--http", addr}); err != nil || opts.http != want {
			t.Errorf("--http %s: got %s and %v, want %s", addr, opts.http, err, want)
		}
	}
}

func TestLeadingZerosAreNotOctal(t *testing.T) {
	opts, err := parseFlags(strings.Fields("--max-players 0100 --max-per-addr +09 --loops 010 --bots 00 --seed 0_10 --rows 020"))
	if err != nil {
		t.Fatal(err)
	}
	c := opts.config
	if got := fmt.Sprint(c.MaxPlayers, c.MaxPerAddr, c.Loops, c.Bots, *c.Seed, c.Dialect.Rows); got != "100 9 10 0 10 20" {
		t.Error(got)
	}
	if opts, err := parseFlags([]string{"--seed", "0x10"}); err != nil || *opts.config.Seed != 16 {
		t.Errorf("a seed in hexadecimal: %v", err)
	}
}

func TestSkillIsReadInAnyLetterCase(t *testing.T) {
	for args, want := range map[string]string{
		"":               "normal",
		"--skill HARD":   "hard",
		"--skill Easy":   "easy",
		"--skill expert": `--skill: unknown skill "expert" (the skills are [easy normal hard])`,
	} {
		opts, err := parseFlags(strings.Fields(args))
		got := string(opts.config.Skill)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("netsnaked %s: got %s, want %s", args, got, want)
		}
	}
}

func TestHelpNamesAllThatAFlagAffects(t *testing.T) {
	opts, err := parseFlags([]string{"--help"})
	if err != nil {
		t.Fatal(err)
	}
	for flag, want := range map[string]string{"--listen-proxy [": "netsnake-web", "--bots N": "world"} {
		_, rest, _ := strings.Cut(opts.text, flag)
		if help, _, _ := strings.Cut(rest, "  --"); !strings.Contains(help, want) {
			t.Errorf("%s%s lacks %s", flag, help, want)
		}
	}
}
