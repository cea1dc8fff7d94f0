package main

import (
	"cmp"
	"os"
	"regexp"
	"runtime"
)

// mayBeUTF8 also matches C, POSIX and no locale, which say nothing of the terminal.
var mayBeUTF8 = regexp.MustCompile(`(?i)utf-?8|^(C|POSIX|)$`)

// localeIsNotUTF8 reports whether text is typed in another charset. On Windows it comes as Unicode.
func localeIsNotUTF8() bool {
	return runtime.GOOS != "windows" && !mayBeUTF8.MatchString(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG")))
}
