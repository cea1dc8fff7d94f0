//go:build unix

package terminal

import (
	"strings"
	"testing"

	"netsnake/client/internal/app"
	"netsnake/client/internal/key"
)

// silence, in a test's input, is a wait as long as the decoder's timeout.
const silence = "\x00"

// decode spells keys as arrows and signs, with a quote before one that was pasted.
func decode(input string) string {
	names := map[key.Key]string{key.Up: "↑", key.Left: "←", key.Down: "↓", key.Right: "→", key.Enter: "↵", key.Escape: "⎋", key.Interrupt: "✗"}
	var keys strings.Builder
	d := decoder{post: func(e app.Event) {
		if e.Pasted {
			keys.WriteByte('\'')
		}
		if e.Key > key.None {
			keys.WriteRune(rune(e.Key))
		}
		keys.WriteString(names[e.Key])
	}}
	for _, b := range []byte(input) {
		if b != silence[0] {
			d.feed(b)
		} else if d.timeout() > 0 {
			d.expire()
		}
	}
	return keys.String()
}

var typed = map[string]struct{ input, want string }{
	"letters":                   {"wAㅈці[O", "wAㅈці[O"},
	"arrows":                    {"\x1b[A\x1b[D\x1b[B\x1b[C", "↑←↓→"},
	"application arrows":        {"\x1bOA\x1bOD\x1bOB\x1bOC", "↑←↓→"},
	"arrows with modifiers":     {"\x1b[1;2A\x1b[1;5D\x1bO2B\x1b[c", "↑←↓→"},
	"the keypad":                {"\x1bOM\x1bOq\x1bOn\x1bOm", "↵1.-"},
	"Alt and a bracket":         {"\x1b[" + silence + "q", "q"},
	"function keys":             {"\x1bOQ\x1bOR\x1bOS\x1b[1;2Q\x1b[15~\x1b[[A\x1b[[D", ""},
	"Esc":                       {"\x1b" + silence + silence, "⎋"},
	"Esc, and at once a key":    {"\x1bw\x1b\r\x1b\x1b[A\x1bц", "⎋w⎋↵⎋↑⎋ц"},
	"Esc, and later a bracket":  {"\x1b" + silence + "[::1]\x1b" + silence + "Ox\x1b" + silence + "[" + silence, "⎋[::1]⎋Ox⎋["},
	"an arrow that comes late":  {"\x1b" + silence + "[A\x1b" + silence + "OD", "⎋↑⎋←"},
	"a paste":                   {"\x1b[200~q\r\x1b[201~q", "'q'↵q"},
	"a paste that never ends":   {"\x1b[200~q\x03" + silence + "q", "'q✗q"},
	"Ctrl-C inside a sequence":  {"\x1b[1\x03", "✗"},
	"EUC-KR, and then a letter": {"\xb0\xa1\xffw", "w"},
	"half a character":          {"\xe3\x85ц", "ц"},
}

func TestDecoder(t *testing.T) {
	for name, test := range typed {
		if got := decode(test.input); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

// Nothing that a terminal sends may leave the keyboard dead.
func FuzzDecoder(f *testing.F) {
	for _, test := range typed {
		f.Add(test.input)
	}
	f.Fuzz(func(t *testing.T, noise string) {
		noise += silence + silence
		for input, want := range map[string]string{"\x03": "✗", "\x1b[A": "↑", "ㅁ": "ㅁ"} {
			if got := decode(noise + input); got != decode(noise)+want {
				t.Errorf("%q after %q gives %s", input, noise, got)
			}
		}
	})
}
