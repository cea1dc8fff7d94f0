package browser

import (
	"encoding/binary"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"netsnake/client/internal/term/key"
	"netsnake/client/internal/term/screen"
	"netsnake/wire"
)

func TestTheClientNeedsNoHTTPAndNoFlags(t *testing.T) {
	list := exec.Command("go", "list", "-deps", "./wasm")
	list.Env = append(list.Environ(), "GOOS=js", "GOARCH=wasm")
	out, err := list.Output()
	if packages := strings.Fields(string(out)); err != nil || slices.Contains(packages, "net/http") || slices.Contains(packages, "flag") || !slices.Contains(packages, "syscall/js") {
		t.Errorf("%v: %s", err, out)
	}
}

func TestParseLink(t *testing.T) {
	for query, want := range map[string]string{
		"": "", "?utm_source=chat": "", "?mode=World": "host world", "?room=%EB%B1%80+den&password=x": "host  뱀 den",
		"?watch": "host", "?mode=chess": "is not one of", "?room=%1B[2J": "the room", "?server=elsewhere&room=a": "host  a",
	} {
		r, err := ParseLink("host", query)
		if got := strings.TrimSpace(r.Addr + " " + string(r.Mode) + " " + r.Room + r.Password); err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %q, %v", query, got, err)
		}
	}
}

func FuzzParseLink(f *testing.F) {
	f.Add("?room=den&mode=duel&watch")
	f.Fuzz(func(t *testing.T, query string) {
		if r, _ := ParseLink("host", query); r.Room != "" && wire.CheckName(r.Room) != nil || r.Addr != "" && r.Addr != "host" {
			t.Errorf("%+v", r)
		}
	})
}

func TestStrokes(t *testing.T) {
	for name, c := range map[string]struct {
		path [][2]float64
		want []key.Key
	}{
		"a tap that slides": {[][2]float64{{5, 3}, {10, -4}}, nil},
		"a long swipe":      {[][2]float64{{20, 0}, {40, 2}, {90, 9}}, []key.Key{key.Right}},
		"a thumb's arc":     {[][2]float64{{20, -5}, {40, -18}, {57, -38}}, []key.Key{key.Right}},
		"a U-turn":          {[][2]float64{{0, -20}, {0, -60}, {-20, -62}, {-22, -40}}, []key.Key{key.Up, key.Left, key.Down}},
	} {
		var s Stroke
		var got []key.Key
		for _, p := range c.path {
			if k := s.Move(p[0], p[1]); k != key.None {
				got = append(got, k)
			}
		}
		if !slices.Equal(got, c.want) || s.IsTap() != (got == nil) {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

func TestShortLegsInSmallStepsAllTurn(t *testing.T) {
	const step = 3
	legs := []struct {
		arrow       key.Key
		right, down float64
	}{{key.Up, 0, -1}, {key.Left, -1, 0}, {key.Down, 0, 1}, {key.Right, 1, 0}, {key.Left, -1, 0}}
	for length := 25; length < 60; length++ {
		var s Stroke
		var x, y float64
		for _, leg := range legs {
			var got []key.Key
			for range length / step {
				x += step * leg.right
				y += step * leg.down
				if k := s.Move(x, y); k != key.None {
					got = append(got, k)
				}
			}
			if !slices.Equal(got, []key.Key{leg.arrow}) {
				t.Fatalf("a leg of %d pixels gave %v, want %v", length, got, leg.arrow)
			}
		}
	}
}

func TestTheBoardFillsAPhoneEitherWayUp(t *testing.T) {
	need := screen.Need{Columns: 64, Lines: 24, Board: true}
	upright, sideways := Fit(1170, 2208, need), Fit(2208, 1170, need)
	if upright.Columns < 64 || 64*upright.ColumnWidth < 1170*95/100 || sideways.Lines < 24 || 24*sideways.LineHeight < 1170*95/100 {
		t.Errorf("%+v and %+v", upright, sideways)
	}
}

func TestAFrameHasOnlyTheLettersThatChange(t *testing.T) {
	f, style := NewFrame(Grid{Columns: 4, Lines: 2}), screen.Style{Fg: screen.Color{Index: 196}, Bg: screen.Color{Index: 21}}
	show := func(text string) (changed string) {
		var s screen.Screen
		s.Reset(screen.Format{Traits: screen.Traits{Wide: true}, Width: 4, Height: 2})
		s.Text(0, 1, text, style)
		f.Update(&s)
		for glyph := range slices.Chunk(f.Glyphs, GlyphSize) {
			changed += string(rune(binary.LittleEndian.Uint32(glyph[4:])))
		}
		return changed
	}
	if got := []string{show("▀뱀a"), show("▀뱀b"), show("▀c b")}; !slices.Equal(got, []string{"뱀a", "b", "c "}) {
		t.Errorf("%q", got)
	}
	if upper, lower := f.Pixels[2*16:][:4], f.Pixels[3*16:][:4]; string(upper)+string(lower) != "\xff\x00\x00\xff\x00\x00\xff\xff" {
		t.Errorf("the half block is %v over %v", upper, lower)
	}
}
