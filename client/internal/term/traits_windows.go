package term

import (
	"os"
	"slices"

	"golang.org/x/sys/windows"

	"netsnake/client/internal/term/screen"
)

// Under the code pages of Japan, China and Korea, lines and blocks are two columns wide.
var wideCodePages = []uint32{932, 936, 949, 950, 51932}

// Traits returns what the console can show.
func Traits() screen.Traits {
	page, _ := windows.GetConsoleOutputCP()                                                 // 0 if there is no console
	wine := windows.NewLazySystemDLL("ntdll.dll").NewProc("wine_get_version").Find() == nil // it shows a wide letter twice
	traits := traitsOf(page)
	traits.Wide = traits.Wide && !wine
	return traits
}

func traitsOf(codePage uint32) screen.Traits {
	widePage := slices.Contains(wideCodePages, codePage)
	return screen.Traits{
		Depth: screen.Colors16,

		// With this variable, termbox gives lines and blocks two cells under any code page.
		ASCII: codePage == 0 || widePage || os.Getenv("RUNEWIDTH_EASTASIAN") == "1",

		// Under other code pages, and in Windows Terminal under any, termbox gives a wide
		// letter three cells, which shifts the rest of the screen.
		Wide: widePage && os.Getenv("WT_SESSION") == "",
	}
}
