//go:build !windows

package main

import "netsnake/client/internal/text"

// displayLanguage returns "", since only the locale names a language here.
func displayLanguage() text.Language { return "" }
