package e2e

import (
	"strings"
	"testing"

	"netsnake/scripts/internal/rig"
)

func TestLanguageOfTheMenu(t *testing.T) {
	t.Parallel()
	const english, korean = "Enter select", "Enter 선택"
	for words, want := range map[string]string{
		"LC_ALL=ko_KR.UTF-8":            korean,
		"LC_ALL=ko_KR.UTF-8 --lang en":  english,
		"LC_ALL=ko_KR.UTF-8 --ascii":    english,
		"LC_ALL=ko_KR.UTF-8 TERM=linux": english,
		"LC_ALL=ko_KR.EUC-KR":           english,
		"--lang ko":                     korean,
		"LC_ALL=C --lang ko":            "this terminal cannot show that language",
	} {
		t.Run(words, func(t *testing.T) {
			t.Parallel()
			netsnake(t, strings.Fields(words)...).WaitFor(want)
		})
	}
}

func TestSavedLanguageIsThatOfErrorsAndHelpButNotOfResults(t *testing.T) {
	t.Parallel()
	config := "XDG_CONFIG_HOME=" + t.TempDir()
	term := netsnake(t, config)
	term.WaitFor("Options")
	term.Press("Down", "Down", "Down", "Down", "Enter")
	term.WaitFor("Language")
	term.Press("Up", "Up", "Up", "Up", "Left")
	term.WaitFor("< 한국어")
	quit(t, term)

	run := func(args ...string) rig.Result {
		return rig.Run(t, append([]string{rig.Env, "LC_ALL=C.UTF-8", config, rig.Command(t, "netsnake")}, args...)...)
	}
	wantOneLine(t, run("localhost:0"), 2, `netsnake: 포트는 1~65535 사이의 수여야 합니다: "0"`)
	wantOneLine(t, run("--lang", "tlh"), 2, `netsnake: --lang "tlh": \[en .*\] 중 하나여야 합니다`)
	if got := run("--help"); !strings.Contains(got.Stdout, "이 도움말 출력") {
		t.Errorf("--help: %+v", got)
	}
	if got := run("--replay", "../../client/internal/play/testdata/format-1-classic.replay"); !strings.HasPrefix(got.Stdout, "score=") {
		t.Errorf("--replay: %+v", got)
	}
}
