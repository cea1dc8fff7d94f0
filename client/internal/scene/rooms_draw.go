package scene

import (
	"cmp"
	"fmt"
	"slices"

	"netsnake/client/internal/screen"
	"netsnake/client/internal/view"
	"netsnake/wire"
)

const (
	// fieldLabelWidth is the column in which a line of the lobby says what it is.
	fieldLabelWidth = 12

	// maxHostAddrs is how many of the host's addresses are shown.
	maxHostAddrs = 3
)

func (p *roomsPage) draw(c view.Canvas) *footer {
	width, items, server := rowWidth(c), p.items(), p.servers.server(p.addr)
	at := cursor(slices.Index(items, p.selected))
	above, below := append(p.header(server), nil), []view.Line{nil}
	var list []view.Line
	for i, item := range items {
		switch line := at.line(i, width, p.itemText(item, width)); item.kind {
		case nameItem:
			above = append(above, line, nil)
		case roomItem:
			list = append(list, line)
		default:
			below = append(below, line)
		}
	}
	selected := min(max(int(at)-1, 0), len(list))
	if note := roomsNote(server); note != nil {
		list = append(list, note.Wrap(view.TextWidth(c.Format))...)
	}
	title := cmp.Or(p.servers.name(p.addr), "Rooms")
	if p.hosted != nil {
		title = "You are hosting"
	}
	title, _ = screen.Cut(title, width)
	drawPanel(c, title, scrollBetween(c, above, list, append(below, nil, p.hint(), nil), selected))

	action := "select"
	if p.selected.kind == nameItem {
		action = "keep"
	}
	return bottomFooter(c, "Enter", action, "arrows", "move, change", "Esc", "back")
}

func (p *roomsPage) header(server knownServer) []view.Line {
	if p.hosted != nil {
		return p.invitation(server)
	}
	addr, _ := screen.Cut(shortAddr(p.addr), 2*wire.MaxName)
	stats := []string{"Server", addr}
	if server.Addr != "" && server.Err == nil {
		stats = append(stats, "Players", fmt.Sprint(server.List.Players), "Ping", pingText(server.Ping))
	}
	return []view.Line{nil, view.Stats(stats...)}
}

// invitation tells the host what to tell friends.
func (p *roomsPage) invitation(server knownServer) []view.Line {
	h := p.hosting
	if len(h.Addrs) == 0 {
		return []view.Line{nil, view.Text(view.Alert, "No local network was found. On this machine, join"), view.Text(view.Accent, shortAddr(h.Local.String()))}
	}
	lines := []view.Line{nil, view.Text(view.Plain, "Friends choose Join a server, and pick you or type")}
	if h.Unannounced != nil {
		lines = []view.Line{nil, view.Text(view.Alert, "Not announced: "+h.Unannounced.Error()), view.Text(view.Plain, "Friends choose Join a server, and type")}
	}
	var addrs []string
	for i, addr := range h.Addrs[:min(len(h.Addrs), maxHostAddrs)] {
		addrs = append(addrs, map[bool]string{true: "or"}[i > 0], shortAddr(addr.String()))
	}
	var room string
	if i := slices.IndexFunc(server.List.Rooms, func(r wire.Room) bool { return r.Name != "" }); i >= 0 {
		room = server.List.Rooms[i].Name
	}
	return append(lines, view.Stats(addrs...), joinLine("or run", shortAddr(h.Addr()), room, wire.World), view.Stats("Players", fmt.Sprint(server.List.Players)))
}

func roomsNote(server knownServer) view.Line {
	switch {
	case server.Err != nil:
		return view.Text(view.Alert, capitalize(server.Err.Error()))
	case server.Addr == "":
		return view.Text(view.Dim, "Asking the server...")
	case len(server.List.Rooms) == 0:
		return view.Text(view.Dim, "No rooms are listed yet.")
	case server.List.More > 0:
		return view.Text(view.Dim, "and "+countOf(server.List.More, "quieter room", "quieter rooms"))
	}
	return nil
}

func (p *roomsPage) itemText(item roomsItem, width int) string {
	switch item.kind {
	case nameItem:
		name := p.prefs.playerName()
		if p.selected == item {
			name = p.name.withCursor(width - fieldLabelWidth)
		}
		return view.Fit("Your name", fieldLabelWidth) + name
	case roomItem:
		return roomRow(p.room(item), width)
	case quickItem:
		return view.Fit("Quick game", fieldLabelWidth) + "< " + string(p.prefs.options.Mode) + " >"
	case openItem:
		return "Open a room, or join one by name"
	default:
		return "Stop hosting"
	}
}

func roomRow(r wire.Room, width int) string {
	const modeWidth = 6
	name := cmp.Or(r.Name, "(public)")
	full := map[bool]string{true: " full"}[r.Full]
	people := fmt.Sprintf("%4d playing%s", r.People, full)
	if r.Spectators > 0 {
		people += fmt.Sprintf(", %d watching", r.Spectators)
	}
	if width < 2*wire.MaxName+modeWidth {
		people = fmt.Sprintf("%3d%s", r.People, full)
		return view.Fit(name, width-modeWidth-len(people)-1) + " " + view.Fit(string(r.Mode), modeWidth) + people
	}
	nameWidth := max(min(screen.Width(name), width-modeWidth-len(people)-1), wire.MaxName)
	return view.Fit(name, nameWidth) + " " + view.Fit(string(r.Mode), modeWidth-1) + people
}

func (p *roomsPage) hint() view.Line {
	switch kind := p.selected.kind; {
	case p.problem != "":
		return view.Text(view.Alert, p.problem)
	case kind == nameItem:
		return view.Text(view.Dim, "Type what others will call you.")
	case kind == roomItem && p.room(p.selected).Full:
		return view.Text(view.Plain, "It is full. Enter watches it.")
	case kind == roomItem:
		return tabs([]string{"join", toWatch}, map[bool]string{false: "join", true: toWatch}[p.watch])
	case kind == quickItem:
		return view.Text(view.Dim, "A public game, at once.")
	case kind == openItem:
		return view.Text(view.Dim, "Rounds, standings and a winner.")
	}
	return view.Text(view.Dim, "Esc leaves the server running.")
}
