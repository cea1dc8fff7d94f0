package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"netsnake/client/internal/directory"
	"netsnake/client/internal/link"
	"netsnake/client/internal/panics"
	"netsnake/client/internal/play"
	"netsnake/game/i18n"
)

// PrintRooms prints to out a line for each of a server's rooms: its mode, the number of people,
// and any name. The request's mode narrows the list. What is not a room goes to note.
func PrintRooms(ctx context.Context, dial link.Dialer, addr string, request play.Request, out io.Writer, note func(error)) error {
	catcher := panics.NewCatcher()
	defer catcher.Repanic()
	listing := directory.Fetch(ctx, dial, addr, request.Hello(), catcher)
	if listing.Err != nil {
		return listing.Err
	}
	var text strings.Builder
	for _, r := range listing.List.Rooms {
		if request.Mode == "" || request.Mode == r.Mode {
			fmt.Fprintln(&text, strings.TrimRight(fmt.Sprintf("%-5s %4d  %s", r.Mode, r.People, r.Name), " "))
		}
	}
	if _, err := io.WriteString(out, text.String()); err != nil {
		return err
	}
	if more := listing.List.More; more > 0 {
		note(i18n.Errorf("note: the server left out %d quieter rooms", more))
	} else if text.Len() == 0 {
		note(errors.New("note: there are no rooms to list"))
	}
	return nil
}
