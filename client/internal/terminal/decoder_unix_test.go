//go:build unix

package terminal

import (
	"slices"
	"testing"

	"netsnake/client/internal/key"
)

func decode(input string) (keys []key.Key) {
	var d decoder
	for _, b := range []byte(input) {
		if k := d.feed(b); k != key.None {
			keys = append(keys, k.Command())
		}
	}
	return keys
}

var compass = []key.Key{key.Up, key.Left, key.Down, key.Right}

var typed = map[string]struct {
	input string
	want  []key.Key
}{
	"letters":                   {"wasdrq", []key.Key{key.Up, key.Left, key.Down, key.Right, 'r', 'q'}},
	"caps lock":                 {"WASD", compass},
	"Korean":                    {"ㅈㅁㄴㅇ", compass},
	"Russian":                   {"цФыВ", compass},
	"Ukrainian":                 {"цфів", compass},
	"arrows":                    {"\x1b[A\x1b[D\x1b[B\x1b[C", compass},
	"application arrows":        {"\x1bOA\x1bOD\x1bOB\x1bOC", compass},
	"arrows with modifiers":     {"\x1b[1;2A\x1b[1;5D\x1b\x1b[B\x1b[c", compass},
	"Enter, and on the keypad":  {"\r\x1bOM", []key.Key{key.Enter, key.Enter}},
	"function keys":             {"\x1bOQ\x1bOR\x1bOS\x1b[1;2Q\x1b[15~\x1b[[A\x1b[[D", nil},
	"Esc, and later a letter":   {"\x1bw", []key.Key{key.Up}},
	"Ctrl-C inside a sequence":  {"\x1b[1\x03", []key.Key{key.Interrupt}},
	"EUC-KR, and then a letter": {"\xa4\xb8\xffw", []key.Key{key.Up}},
	"half a character":          {"\xe3\x85ц", []key.Key{key.Up}},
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
		for input, want := range map[string]key.Key{"\x03": key.Interrupt, "\x1b[A": key.Up, "ㅁ": key.Left} {
			if got := decode(noise + input); !slices.Equal(got, append(decode(noise), want)) {
				t.Errorf("%q after %q gives %v", input, noise, got)
			}
		}
	})
}

func TestArrowThatComesAfterItsEscapeWasReported(t *testing.T) {
	d := decoder{state: afterEscapeKey}
	if got := []key.Key{d.feed('['), d.feed('A')}; !slices.Equal(got, []key.Key{key.None, key.Up}) {
		t.Errorf("got %v, want Up and no stray letter", got)
	}
}
