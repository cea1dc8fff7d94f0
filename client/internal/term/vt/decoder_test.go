package vt

import (
	"strings"
	"testing"

	"netsnake/client/internal/app"
	"netsnake/client/internal/term/key"
)

// silence, in a test's input, is a wait as long as the decoder's timeout.
const silence = "\x00"

// decode spells keys as arrows and signs, with a quote before one that was pasted.
func decode(input string) string {
	names := map[key.Key]string{key.Up: "↑", key.Left: "←", key.Down: "↓", key.Right: "→", key.Enter: "↵", key.Escape: "⎋", key.Interrupt: "✗", key.Redraw: "↻"}
	var keys strings.Builder
	d := Decoder{Post: func(e app.Event) {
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
			d.Feed(b)
		} else if d.Timeout() > 0 {
			d.Expire()
		}
	}
	return keys.String()
}

var typed = map[string]struct{ input, want string }{
	"letters":                       {"wAㅈці[O", "wAㅈці[O"},
	"arrows":                        {"\x1b[A\x1b[D\x1b[B\x1b[C", "↑←↓→"},
	"application arrows":            {"\x1bOA\x1bOD\x1bOB\x1bOC", "↑←↓→"},
	"arrows with modifiers":         {"\x1b[1;2A\x1b[1;5D\x1bO2B\x1b[c", "↑←↓→"},
	"the keypad":                    {"\x1bOM\x1bOq\x1bOn\x1bOm", "↵1.-"},
	"Alt and a bracket":             {"\x1b[" + silence + "q", "q"},
	"function keys":                 {"\x1bOQ\x1bOR\x1bOS\x1b[1;2Q\x1b[15~\x1b[[A\x1b[[D", ""},
	"Esc":                           {"\x1b" + silence + silence, "⎋"},
	"Esc, and at once a key":        {"\x1bw\x1b\r\x1b\x1b[A\x1bц", "⎋w⎋↵⎋↑⎋ц"},
	"Esc, and later a bracket":      {"\x1b" + silence + "[::1]\x1b" + silence + "Oz\x1b" + silence + "[" + silence, "⎋[::1]⎋Oz⎋["},
	"an arrow that comes late":      {"\x1b" + silence + "[A\x1b" + silence + "OD", "⎋↑⎋←"},
	"a paste":                       {"\x1b[200~q\r\x1b[201~q", "'q'↵q"},
	"a paste that never ends":       {"\x1b[200~q\x03" + silence + "q", "'q✗q"},
	"Ctrl-C inside a sequence":      {"\x1b[1\x03", "✗"},
	"EUC-KR, and then a letter":     {"\xb0\xa1\xffw", "\ufffd\ufffd\ufffdw"},
	"EUC-KR in a paste":             {"\x1b[200~\xb9\xec\x1b[201~", "'\ufffd'\ufffd"},
	"half a character, and no more": {"\xe3" + silence, "\ufffd"},
	"the keypad's digits":           {"\x1bOx\x1bOt\x1bOr\x1bOv\x1bO5x\x1b[1;2t", "842684"},
	"a keypad digit that is late":   {"\x1b" + silence + "Ox", "⎋8"},
	"the keypad in CSI u":           {"\x1b[57407u\x1b[57403;129u\x1b[57419u\x1b[57417;1:2u\x1b[57414u", "84↑←↵"},
	"other keys in CSI u":           {"\x1b[56;129u\x1b[1094::119u\x1b[97:65;2u\x1b[27u\x1b[99;133u\x1b[108;5u", "8цA⎋✗↻"},
	"releases, Shift and replies":   {"\x1b[57407;1:3u\x1b[1;1:3A\x1b[57441;2u\x1b[?1u\x1b[99999999999u", ""},
	"modifyOtherKeys":               {"\x1b[27;2;56~\x1b[27;5;52~\x1b[27;5;99~\x1b[27;6;76~", "84✗↻"},
	"Ctrl-L":                        {"\x0c", "↻"},
	"half a character":              {"\xe3\x85ц", "\ufffdц"},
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
