package main

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/pflag"
)

const usage = `Usage: snake [PORT]

Play.

Examples:
  snake -v   talk

.ini files
aren't read.

Flags:
`

func TestEveryPartOfTheHelpIsSet(t *testing.T) {
	set := pflag.NewFlagSet("snake", pflag.ContinueOnError)
	set.String("data", "", "keep the scores in `DIR`, such as ~/scores or C:\\scores, which takes more than one line to say")
	set.BoolP("verbose", "v", false, "talk")
	const want = `.nh
.ad l
.SH SYNOPSIS
.B snake
[PORT]
.SH DESCRIPTION
Play.
.PP
\&.ini files
aren\(aqt read.
.SH OPTIONS
.TP
\fB\-\-data\fI DIR\fR
keep the scores in DIR, such as \(ti/scores or C:\escores, which takes more than one line to say
.TP
\fB\-v, \-\-verbose\fI\fR
talk
.SH EXAMPLES
.TP
\fBsnake \-v\fR
talk
`
	got, err := toRoff(usage + set.FlagUsagesWrapped(60))
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestHelpOfAnotherShapeIsRefused(t *testing.T) {
	for _, help := range []string{"", "Usage: snake\n\nPlay.", usage + "  --data\n"} {
		if got, err := toRoff(help); err == nil {
			t.Errorf("%q became %q", help, got)
		}
	}
}
