package ui

import (
	"netsnake/client/internal/hosting"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
)

// A hostedServer is the server that the player may run for friends. It outlasts pages and games.
type hostedServer struct {
	client  *Client
	running bool

	// While a question is open, it lies over the page and takes the keys. Any game goes on.
	question text.Message
	others   int
	onYes    func()
}

func (h *hostedServer) status() hosting.Status { return h.client.host.Hosting() }

// show starts the server unless it is running, and shows its rooms.
func (h *hostedServer) show() {
	c := h.client
	if !h.running {
		name := "A game of Snake" // in English, which every friend's terminal can show
		if player := c.prefs.options.Name; player != "" {
			name = player + "'s game"
		}
		if err := c.host.StartHosting(name); err != nil {
			c.notify("Cannot host: %v", err)
			return
		}
		h.running = true
	}
	status := h.status()
	rooms := newRoomsPage(c, c.prefs, c.servers, status.Addr(), c.menu)
	rooms.hosted, rooms.hosting = h, status
	c.servers.offersRooms(rooms.addr)
	c.servers.probe(rooms.addr)
	c.show(rooms)
}

func (h *hostedServer) askToStop() {
	h.confirm("Stop hosting?", func() {
		h.running = false
		h.client.host.StopHosting()
		h.client.showMenu()
	})
}

// confirm does something that ends the server, and asks first if others are on it.
func (h *hostedServer) confirm(question text.Message, end func()) {
	h.others = 0
	if h.running {
		h.others = h.status().Clients
	}
	if h.others == 0 {
		end()
	} else {
		h.question, h.onYes = question, end
	}
}

func (h *hostedServer) asking() bool { return h.question != "" }

// answer takes Enter or Ctrl-C for yes, and any other key for no.
func (h *hostedServer) answer(k key.Key) {
	h.question = ""
	switch k {
	case key.Enter:
		h.onYes()
	case key.Interrupt:
		h.client.Close()
	}
}

func (h *hostedServer) drawQuestion(c view.Canvas) {
	body := c.T("%d other people are on your server. This ends every game there.", h.others)
	c.Panel(messagePanel(c.Translator, view.Alert, h.question, body, "Enter", "yes", "Esc", "no"))
}
