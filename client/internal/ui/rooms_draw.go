package ui

import (
	"cmp"
	"fmt"
	"slices"

	"netsnake/client/internal/link"
	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

const (
	// fieldLabelWidth is the column in which a line of the rooms page says what it is.
	fieldLabelWidth = 12

	// maxHostAddrs is how many of the host's addresses are shown.
	maxHostAddrs = 3
)

func (p *roomsPage) draw(c view.Canvas) *footer {
	width, items, server := rowWidth(c), p.items(), p.servers.server(p.addr)
	at := cursor(slices.Index(items, p.selected))
	above, below := append(p.header(c.Translator, server), nil), []view.Line{nil}
	var list []view.Line
	for i, item := range items {
		label := p.itemText(c.Translator, item, width)
		switch item.kind {
		case nameItem:
			line := at.lineToEdit(i, width, label)
			if item == p.selected {
				line = p.name.line(nameLabel(c.Translator), width, false)
			}
			above = append(above, line, nil)
		case roomItem:
			list = append(list, at.line(i, width, label))
		case quickItem:
			below = append(below, at.choice(i, width, view.Fit(c.T("Quick game"), fieldLabelWidth), c.T(text.Message(p.prefs.options.Mode)), true))
		default:
			below = append(below, at.line(i, width, label))
		}
	}
	selected := min(max(int(at)-1, 0), len(list))
	if note := roomsNote(c.Translator, server); note != nil {
		list = append(list, note.Wrap(view.TextWidth(c.Format))...)
	}
	title := cmp.Or(p.servers.name(p.addr), c.T("Rooms (of a server)"))
	if p.own {
		title = c.T("You are hosting")
	}
	title = view.Shorten(title, width)
	c.Panel(view.Panel{Title: view.Text(view.Accent, title), Lines: scrollBetween(c, above, list, append(below, nil, p.hint(c.Translator), nil), selected)})

	action := text.Message("select")
	if p.selected.kind == nameItem {
		action = "keep"
	}
	return bottomFooter(c, "Enter", action, "arrows", "move, change", "Esc", "back")
}

func (p *roomsPage) header(t view.Translator, server knownServer) []view.Line {
	if p.own {
		return p.invitation(t, server)
	}
	addr := view.Shorten(link.ShortAddress(p.addr), 2*wire.MaxName)
	stats := []string{t.T("Server"), addr}
	if !server.answeredAt.IsZero() && server.Err == nil {
		stats = append(stats, t.T("Players"), fmt.Sprint(server.List.Players))
		if p.setup.ownsLink() {
			stats = append(stats, t.T("Ping"), pingText(server.Ping))
		}
	}
	return []view.Line{nil, view.Stats(stats...)}
}

// invitation tells the host what to tell friends.
func (p *roomsPage) invitation(t view.Translator, server knownServer) []view.Line {
	h := p.hosting
	if len(h.Addrs) == 0 {
		return []view.Line{nil, t.Say(view.Alert, "No local network was found. On this machine, join"), view.Text(view.Accent, link.ShortAddress(h.Local.String()))}
	}
	lines := []view.Line{nil, t.Say(view.Plain, "Friends choose Join a server, and pick you or type")}
	if h.Unannounced != nil {
		lines = []view.Line{nil, t.Say(view.Alert, "Not announced: %v", h.Unannounced), t.Say(view.Plain, "Friends choose Join a server, and type")}
	}
	var addrs []string
	for i, addr := range h.Addrs[:min(len(h.Addrs), maxHostAddrs)] {
		addrs = append(addrs, map[bool]string{true: t.T("or")}[i > 0], link.ShortAddress(addr.String()))
	}
	lines = append(lines, view.Stats(addrs...), p.joinLine("or run", link.ShortAddress(h.Addr()), p.namedRoom(), wire.World))
	if h.NoWeb != nil {
		lines = append(lines, view.Text(view.Dim, capitalize(t.Explain(h.NoWeb))))
	} else if page := p.webPage(h.Addr(), h.Web); page != "" {
		lines = append(lines, view.Stats(t.T("or open"), page))
	}
	return append(lines, view.Stats(t.T("Players"), fmt.Sprint(server.List.Players)))
}

// namedRoom returns the name of the busiest room that has one, if there is any.
func (p *roomsPage) namedRoom() string {
	if i := slices.IndexFunc(p.rooms(), func(r wire.Room) bool { return r.Name != "" }); i >= 0 {
		return p.rooms()[i].Name
	}
	return ""
}

func roomsNote(t view.Translator, server knownServer) view.Line {
	switch {
	case server.Err != nil:
		return view.Text(view.Alert, capitalize(t.Explain(server.Err)))
	case server.answeredAt.IsZero():
		return t.Say(view.Dim, "Asking the server...")
	case len(server.List.Rooms) == 0:
		return t.Say(view.Dim, "No rooms are listed yet.")
	case server.List.More > 0:
		return t.Say(view.Dim, "and %d quieter rooms", server.List.More)
	}
	return nil
}

func (p *roomsPage) itemText(t view.Translator, item roomsItem, width int) string {
	switch item.kind {
	case nameItem:
		return nameLabel(t) + p.prefs.playerName()
	case roomItem:
		return roomRow(t, p.room(item), width)
	case openItem:
		return t.T("Open a room, or join one by name")
	case devicesItem:
		return t.T("Devices")
	default:
		return t.T("Stop hosting")
	}
}

func nameLabel(t view.Translator) string { return view.Fit(t.T("Your name"), fieldLabelWidth) }

func roomRow(t view.Translator, r wire.Room, width int) string {
	const modeWidth = 6
	name, mode := cmp.Or(r.Name, t.T("(public)")), t.T(text.Message(r.Mode))
	marks := map[bool]string{true: " " + t.T("full")}[r.Full]
	if r.Locked {
		marks += " " + t.T("locked")
	}
	people := t.T("%4d playing", r.People) + marks
	if r.Spectators > 0 {
		people += ", " + t.T("%d watching", r.Spectators)
	}
	if width < 2*wire.MaxName+modeWidth {
		people = fmt.Sprintf("%3d%s", r.People, marks)
		return view.Fit(name, width-modeWidth-screen.Width(people)-1) + " " + view.Fit(mode, modeWidth) + people
	}
	nameWidth := max(min(screen.Width(name), width-modeWidth-screen.Width(people)-1), wire.MaxName)
	return view.Fit(name, nameWidth) + " " + view.Fit(mode, modeWidth-1) + people
}

func (p *roomsPage) hint(t view.Translator) view.Line {
	switch kind := p.selected.kind; {
	case p.problem != "":
		return view.Text(view.Alert, p.problem)
	case kind == nameItem:
		return t.Say(view.Dim, "Type what others will call you.")
	case kind == roomItem && p.room(p.selected).Full:
		return t.Say(view.Plain, "It is full. Enter watches it.")
	case kind == roomItem:
		return tabs(t, []text.Message{"join", toWatch}, map[bool]text.Message{false: "join", true: toWatch}[p.watch])
	case kind == quickItem:
		return t.Say(view.Dim, "A public game, at once.")
	case kind == devicesItem:
		return t.Say(view.Dim, "Have one name on all your machines.")
	case kind == openItem:
		return t.Say(view.Dim, "Rounds, standings and a winner.")
	}
	return t.Say(view.Dim, "Esc leaves the server running.")
}
