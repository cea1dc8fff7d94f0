package text_test

import (
	"errors"
	"io/fs"
	"strings"
	"testing"

	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/text"
	"netsnake/game/i18n"
	"netsnake/game/level"
	"netsnake/wire"
)

const korean text.Language = "ko"

func TestFromEnv(t *testing.T) {
	for env, want := range map[string]text.Language{
		"":                                   "",
		"LANG=ko_KR.UTF-8":                   korean,
		"LANG=KO-kr":                         korean,
		"LANG=kok_IN.utf8":                   "", // Konkani
		"LANG=en_GB.UTF-8 LC_MESSAGES=ko":    korean,
		"LANG=ko_KR.UTF-8 LC_MESSAGES=en_US": text.English,
		"LC_MESSAGES=ko_KR LC_ALL=C":         "",
		"LANG=../ko":                         "",
	} {
		values := map[string]string{}
		for setting := range strings.FieldsSeq(env) {
			name, value, _ := strings.Cut(setting, "=")
			values[name] = value
		}
		if got := text.FromEnv(func(name string) string { return values[name] }); got != want {
			t.Errorf("with %s: got %q, want %q", env, got, want)
		}
	}
}

func TestResolve(t *testing.T) {
	wide := screen.Traits{ASCII: true, Wide: true}
	for _, test := range []struct {
		choice      text.Choice
		saved, want text.Language
		ok          bool
	}{
		{text.Choice{}, "", text.English, true},
		{text.Choice{Locale: korean, Traits: wide}, "", korean, true},
		{text.Choice{Locale: korean, Traits: wide}, "tlh", korean, true},
		{text.Choice{Locale: korean, Traits: wide}, text.English, text.English, true},
		{text.Choice{Flag: korean, Traits: wide}, text.English, korean, true},
		{text.Choice{Flag: korean, Locale: korean}, korean, text.English, false},
	} {
		if got, ok := test.choice.Resolve(test.saved); got != test.want || ok != test.ok {
			t.Errorf("%+v: got %q, %v", test, got, ok)
		}
	}
}

func TestWording(t *testing.T) {
	_, faultyLevel := level.Parse("a.nsnake", strings.NewReader("name = A\ngoal = lots"))
	for _, test := range []struct {
		message         text.Message
		args            []any
		english, korean string
	}{
		{"%d points", []any{1}, "1 point", "1점"},
		{"%d points", []any{12345}, "12345 points", "12345점"},
		{"You are %[2]v of %[3]d, with %[1]d points.", []any{1, text.Ordinal(22), 30}, "You are 22nd of 30, with 1 point.", "30명 중 22위, 1점입니다."},
		{"Sound %s", []any{text.Message("on")}, "Sound on", "소리 켬"},
		{"%s wins", []any{"Help"}, "Help wins", "Help 승리"},
		{"play (a replay)", nil, "play", "재생"},
		{"%", nil, "%", "%"}, // a key
		{"%v", []any{faultyLevel}, `a.nsnake:2: the goal "lots" is not a number of meals`, `a.nsnake:2: 목표 값이 먹이의 개수가 아닙니다: "lots"`},
		{
			"%v", []any{i18n.Errorf("cannot save to %s: %w", "100%", &fs.PathError{Op: "open", Path: "a", Err: fs.ErrPermission})},
			"cannot save to 100%: open a: permission denied", "100%에 저장할 수 없습니다: open a: 권한이 없습니다",
		},
		{"%v", []any{errors.Join(errors.New("interrupted"), errors.New("50%d odd"))}, "interrupted\n50%d odd", "중단되었습니다\n50%d odd"},
		{"%v", []any{text.Goodbye{Reason: wire.Kicked, Text: "go"}}, "go", "운영자가 내보냈습니다 (go)"},
		{"%v", []any{text.Goodbye{Reason: wire.Banned, Text: "until May"}}, "until May", "이 서버에서 차단되었습니다 (until May)"},
		{"%v", []any{text.Goodbye{Reason: "moved", Text: "the server has moved"}}, "the server has moved", "the server has moved"},
	} {
		for lang, want := range map[text.Language]string{"": test.english, text.English: test.english, korean: test.korean} {
			if got := lang.T(test.message, test.args...); got != want {
				t.Errorf("in %q: got %q, want %q", lang, got, want)
			}
		}
	}
}

func TestOnlyTheCampaignsLevelsAreTranslated(t *testing.T) {
	if builtIn, own := korean.Level("Pond"), korean.Level("Help"); builtIn != "연못" || own != "Help" {
		t.Errorf("got %q and %q", builtIn, own)
	}
}
