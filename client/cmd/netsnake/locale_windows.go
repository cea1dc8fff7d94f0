package main

import (
	"golang.org/x/sys/windows"

	"netsnake/client/internal/text"
)

// displayLanguage returns the one in which Windows shows its own menus, or "" if it has no file.
func displayLanguage() text.Language {
	names, err := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME)
	if err != nil || len(names) == 0 {
		return ""
	}
	return text.Parse(names[0])
}
