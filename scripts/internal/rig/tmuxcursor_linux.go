package rig

import "fmt"

// Cursor returns the cursor's column and line, from 0, and whether it is visible.
func (term *Terminal) Cursor() (x, y int, shown bool) {
	term.t.Helper()
	reply := term.tmux("display-message", "-p", "#{cursor_x} #{cursor_y} #{cursor_flag}")
	if _, err := fmt.Sscan(reply, &x, &y, &shown); err != nil {
		term.t.Fatalf("tmux gives the cursor as %q: %v", reply, err)
	}
	return x, y, shown
}
