package key

import "testing"

func TestCommands(t *testing.T) {
	for want, chars := range map[Key]string{
		Up: "wWkKㅈㅉㅏцЦлЛ", Left: "aAhHㅁㅗфФрР", Down: "sSjJㄴㅓыЫіІоО", Right: "dDlLㅇㅣвВдД",
		'p': "pPㅔㅖзЗ", 'm': "mMㅡьЬ", 'q': "qQㅂㅃйЙ", 'r': "rRㄱㄲкК", 'x': "xXㅌчЧ",
		Enter: "\r\n", Backspace: "\b\x7f", Clear: "\x15\x17", None: "\x00\u0085\ufffd",
	} {
		for _, char := range chars {
			if got := For(char).Command(); got != want {
				t.Errorf("%q stands for %d, want %d", char, got, want)
			}
		}
	}
}
