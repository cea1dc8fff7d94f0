//go:build unix

package terminal

import (
	"slices"
	"testing"
)

func decode(input string) (keys []Key) {
	var d decoder
	for _, b := range []byte(input) {
		if key := d.feed(b); key != None {
			keys = append(keys, key)
		}
	}
	return keys
}

var compass = []Key{Up, Left, Down, Right}

var typed = map[string]struct {
	input string
	want  []Key
}{
	"letters":                   {"wasdrq", []Key{Up, Left, Down, Right, Again, Quit}},
	"caps lock":                 {"WASD", compass},
	"Korean":                    {"ㅈㅁㄴㅇ", compass},
	"Russian":                   {"цФыВ", compass},
	"Ukrainian":                 {"цфів", compass},
	"arrows":                    {"\x1b[A\x1b[D\x1b[B\x1b[C", compass},
	"application arrows":        {"\x1bOA\x1bOD\x1bOB\x1bOC", compass},
	"arrows with modifiers":     {"\x1b[1;2A\x1b[1;5D\x1b\x1b[B\x1b[c", compass},
	"function keys":             {"\x1bOQ\x1bOR\x1bOS\x1b[1;2Q\x1b[15~\x1b[[A\x1b[[D", nil},
	"Esc, and later a letter":   {"\x1bw", []Key{Up}},
	"Ctrl-C inside a sequence":  {"\x1b[1\x03", []Key{Quit}},
	"EUC-KR, and then a letter": {"\xa4\xb8\xffw", []Key{Up}},
	"half a character":          {"\xe3\x85ц", []Key{Up}},
}

func TestDecoder(t *testing.T) {
	for name, test := range typed {
		if got := decode(test.input); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}

// Nothing that a terminal sends may leave the keyboard dead.
func FuzzDecoder(f *testing.F) {
	for _, test := range typed {
		f.Add(test.input)
	}
	f.Fuzz(func(t *testing.T, noise string) {
		for input, want := range map[string]Key{"\x03": Quit, "\x1b[A": Up, "ㅁ": Left} {
			if got := decode(noise + input); !slices.Equal(got, append(decode(noise), want)) {
				t.Errorf("%q after %q gives %v", input, noise, got)
			}
		}
	})
}
