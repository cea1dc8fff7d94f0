package wire_test

import (
	"fmt"
	"strings"
	"testing"

	"netsnake/wire"
)

func TestCheckName(t *testing.T) {
	for name, want := range map[string]string{
		"a": "<nil>", "뱀 왕": "<nil>", "Zoë": "<nil>", "<b>&\"'": "<nil>", "नमस्ते": "<nil>", "🐍": "<nil>",
		strings.Repeat("뱀", 16): "<nil>",
		strings.Repeat("a", 17): "1 to 16", "": "1 to 16",
		" a": "space", "a ": "space", " ": "space",
		"a\xff": "UTF-8", "a\ufffd": "UTF-8",
		"\u0301a": "U+0301",
		"a\nb":    "U+000A", "\x1b[2J": "U+001B", "a\u009b": "U+009B", "a\u00a0b": "U+00A0", "a\u2028": "U+2028",
		"a\u202eb": "U+202E", "a\u2066": "U+2066", "a\u200f": "U+200F", "a\u061c": "U+061C",
		"a\u200b": "U+200B", "\u3164": "U+3164", "\u2800": "U+2800", "a\ufe0f": "U+FE0F",
	} {
		if got := fmt.Sprint(wire.CheckName(name)); !strings.Contains(got, want) {
			t.Errorf("%+q: got %s, want %s", name, got, want)
		}
	}
}

func TestNameKey(t *testing.T) {
	same := [][]string{
		{"den", "Den", "DEN", "ｄｅｎ"},
		{"the den", "The  Den"},
		{"caf\u00e9", "cafe\u0301", "CAF\u00c9"},
		{"한", "\u1112\u1161\u11ab"},
		{"σοφος", "ΣΟΦΟΣ"},
		{"denㅋㅋ", "Denㅋㅋ", "ｄｅｎㅋㅋ"},
		{"denㅎㅎ"},
		{"dew"},
		{"cafe"},
		{"\u1112"}, // PRECIS allows no lone jamo, and no tatweel
		{"\u1113"},
		{"a\u0640"},
	}
	groups := map[string]int{}
	for group, names := range same {
		for _, name := range names {
			key := wire.NameKey(name)
			if other, seen := groups[key]; seen && other != group || key != wire.NameKey(names[0]) || wire.CheckName(name) != nil {
				t.Errorf("%+q has the key %+q, and should share one only with %+q", name, key, names)
			}
			groups[key] = group
		}
	}
}
