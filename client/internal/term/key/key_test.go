package key

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestCommands(t *testing.T) {
	b := Defaults()
	for want, chars := range map[Key]string{
		Up: "wWkKㅈㅉㅏцЦлЛ", Left: "aAhHㅁㅗфФрР", Down: "sSjJㄴㅓыЫіІоО", Right: "dDlLㅇㅣвВдД",
		Pause: "pPｐㅔㅖзЗπפحย", Mute: "mMㅡьЬμצةท", Quit: "qQㅂㅃйЙضๆ", Again: "rRㄱㄲкКρרقพ", EndGame: "xXㅌчЧχסءป",
		' ': " \u3000", Enter: "\r\n", Backspace: "\b\x7f", Clear: "\x15\x17", None: "\x00\u0085",
	} {
		for _, char := range chars {
			if got := b.Strokes(For(char)); len(got) != 1 || b.Command(got[0]) != want {
				t.Errorf("%q stands for %d, want the command %d", char, got, want)
			}
		}
	}
}

func TestLayoutsAreWholeAndShareNoCharacter(t *testing.T) {
	for _, layout := range layouts {
		chars := []rune(layout)
		if len(chars) != len(usPlaces) {
			t.Fatalf("%q has %d keys", layout, len(chars))
		}
		for i, char := range chars {
			if char != ' ' && usKeys[char] != usPlaces[i:i+1] {
				t.Errorf("%q is both %c and %s", char, usPlaces[i], usKeys[char])
			}
		}
	}
}

func TestBoundKeyWinsOverItsPlaceOnAnotherLayout(t *testing.T) {
	b, err := Defaults().Bind(Mute, '\'') // Hebrew's W
	if err != nil || b.Command(b.Strokes('\'')[0]) != Mute {
		t.Errorf("got %v, %v", b, err)
	}
}

func TestBindingsStayWholeWhateverIsStoredOrChosen(t *testing.T) {
	char := rapid.OneOf(rapid.RuneFrom([]rune("wasdzqQpx8 'ц자\x1b")), rapid.Rune())
	name := rapid.SampledFrom([]string{"up", "Up", "left", "pause", "quit", "later"})
	rapid.Check(t, func(t *rapid.T) {
		stored := rapid.MapOf(name, rapid.SliceOf(rapid.StringOfN(char, 0, 2, -1))).Draw(t, "stored")
		b, _ := Load(stored)
		for range rapid.IntRange(0, 6).Draw(t, "changes") {
			if rapid.Bool().Draw(t, "preset") {
				p := rapid.SampledFrom(Presets()).Draw(t, "which")
				b = b.With(p)
				if b.Steering() != p.Name {
					t.Fatalf("%s gave %v", p.Name, b)
				}
			} else {
				b, _ = b.Bind(rapid.SampledFrom(actions).Draw(t, "action").Command, Key(char.Draw(t, "key")))
			}
		}
		for _, a := range actions {
			keys := b.keys[a.Command]
			if len(keys) == 0 || slices.ContainsFunc(keys, func(k Key) bool { return b.Command(b.Strokes(k)[0]) != a.Command }) {
				t.Fatalf("%s has %q in %v", a.name, keys, b)
			}
		}
		saved := b.Save(stored)
		if again, err := Load(saved); err != nil || !reflect.DeepEqual(again, b) || !slices.Equal(saved["later"], stored["later"]) {
			t.Fatalf("%v was saved as %v, and came back as %v: %v", b, saved, again, err)
		}
	})
}
