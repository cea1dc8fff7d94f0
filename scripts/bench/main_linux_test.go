package main

import "testing"

func TestLeadingZerosAreNotOctal(t *testing.T) {
	o, err := parseFlags([]string{"--games", "0100", "--rounds", "010"})
	if err != nil || o.games != 100 || o.rounds != 10 {
		t.Errorf("got %d games, %d rounds and %v", o.games, o.rounds, err)
	}
}
