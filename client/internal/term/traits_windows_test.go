package term

import "testing"

func TestOnlyWhatTermboxAlignsIsDrawn(t *testing.T) {
	for _, tt := range []struct {
		codePage           uint32
		session, eastAsian string
		ascii, wide        bool
	}{
		{codePage: 437},
		{codePage: 437, session: "1"},
		{codePage: 437, eastAsian: "1", ascii: true},
		{codePage: 949, ascii: true, wide: true},
		{codePage: 949, session: "1", ascii: true},
		{codePage: 932, session: "1", ascii: true},
	} {
		t.Setenv("WT_SESSION", tt.session)
		t.Setenv("RUNEWIDTH_EASTASIAN", tt.eastAsian)
		if got := traitsOf(tt.codePage); got.ASCII != tt.ascii || got.Wide != tt.wide {
			t.Errorf("%+v: got %+v", tt, got)
		}
	}
}
