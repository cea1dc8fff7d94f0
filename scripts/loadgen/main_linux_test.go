package main

import (
	"strings"
	"testing"
)

func TestNumbersAreDecimal(t *testing.T) {
	c, _, err := parseFlags(strings.Fields("--games 0100 --arena 06 --rows 020"))
	if err != nil || c.Games != 100 || c.Arena != 6 || c.Dialect.Rows != 20 {
		t.Errorf("got %+v and %v", c, err)
	}
}

func TestBadFlagsAreNamed(t *testing.T) {
	for flags, want := range map[string]string{"--world --arena 3": "not both", "--games many": `"many" for "--games"`, "--arena 010": "10 players"} {
		if _, _, err := parseFlags(strings.Fields(flags)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", flags, err)
		}
	}
}
