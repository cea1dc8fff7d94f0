package ui

import (
	"errors"
	"slices"
	"time"

	"netsnake/client/internal/directory"
	"netsnake/client/internal/play"
	"netsnake/client/internal/play/model"
	"netsnake/client/internal/term/key"
	"netsnake/wire"
)

const (
	// A spectator with no game asks for one every retryInterval, and any spectator for the rooms every listInterval.
	retryInterval, listInterval = 2 * time.Second, 3 * time.Second

	// A result and a podium are shown for this long before it moves on.
	resultShown, podiumShown = 3 * time.Second, 30 * time.Second
)

// A projector is what a spectator keeps from one game to the next, so that it needs nobody to press a key.
type projector struct {
	pinned  bool   // a person has chosen the room, so a busier one does not draw it away
	trouble string // why the last attempt found no game

	lastSeries model.Series // of the game before this one, if that ended by itself

	rooms    []wire.Room // those that it may show, the busiest first
	listing  bool        // it is waiting for the list
	listAt   time.Time   // when to ask next
	unlisted bool        // the server is too old to have a list
}

// willRetry reports whether a spectator's game is over or was not found, and it is going to ask again.
func (p *gamePage) willRetry() bool {
	o := p.game.Outcome
	sentAway := o.Reason == wire.Kicked || o.Reason == wire.Banned
	return p.projector != nil && p.game.Stage == model.Over && !o.Left && !sentAway && !play.Unwatchable(o.Err)
}

// awaitsPlay reports whether a spectator has no board to show.
func (p *gamePage) awaitsPlay() bool {
	return p.projector != nil && !p.game.Visible() && (p.willRetry() || p.game.Stage != model.Over && p.projector.trouble != "")
}

func (p *gamePage) retryAt() time.Time {
	if p.game.Started {
		return p.endedAt.Add(resultShown)
	}
	return p.endedAt.Add(retryInterval)
}

// tickProjector reports whether it has replaced the page.
func (p *gamePage) tickProjector() (replaced bool) {
	pr := p.projector
	if pr == nil {
		return false
	}
	if p.game.Started {
		pr.trouble, pr.lastSeries = "", model.Series{}
	}
	if p.wantsList() && !p.now.Before(pr.listAt) {
		pr.listing = true
		p.host.FetchRooms(p.addr, p.request.Hello())
	}
	replaced = p.willRetry() && !p.now.Before(p.retryAt())
	if replaced {
		p.watchNext()
	}
	return replaced
}

// wantsList waits for a welcome, since asking a classic server would start a game there.
func (p *gamePage) wantsList() bool {
	pr := p.projector
	return pr != nil && p.request.Room == "" && p.game.HasLeaderboard && !pr.listing && !pr.unlisted
}

// watchNext follows a game that is over with the busiest on the list, or else with the server's choice.
func (p *gamePage) watchNext() {
	pr, id := p.projector, int64(0)
	if i := p.currentRoom(); i >= 0 {
		pr.rooms = slices.Delete(pr.rooms, i, i+1)
	}
	if len(pr.rooms) > 0 {
		id = pr.rooms[0].ID
	}
	pr.pinned, pr.trouble, pr.lastSeries = false, p.trouble(), *p.lastSeries()
	p.watchRoom(id)
}

func (p *gamePage) watchRoom(id int64) {
	p.leave()
	next := gameSetup{addr: p.addr, request: p.request, back: p.back, projector: p.projector}
	next.request.ID = id
	p.nav.startGame(next)
}

// currentRoom returns the index on the list of the room that is being shown, or -1. If the server
// chose the room, it is the first of its kind, since the list is in the order in which it chooses.
func (p *gamePage) currentRoom() int {
	return slices.IndexFunc(p.projector.rooms, func(r wire.Room) bool {
		return r.ID == p.request.ID || p.request.ID == 0 && r.Name == "" && r.Mode == p.game.Joined.Mode
	})
}

func (p *gamePage) receiveRooms(listing directory.Listing) {
	pr, g := p.projector, p.game
	if pr == nil || listing.Addr != p.addr || !pr.listing {
		return
	}
	pr.listing, pr.listAt, pr.unlisted = false, p.now.Add(listInterval), errors.Is(listing.Err, directory.ErrOlder)
	pr.rooms = slices.DeleteFunc(listing.List.Rooms, func(r wire.Room) bool {
		return r.People == 0 && r.ID != p.request.ID || p.request.Mode != "" && r.Mode != p.request.Mode
	})
	dueling := g.Joined.Mode == wire.Duel && !g.Room.Waiting && !g.Series.BetweenRounds()
	crowning := g.Series.Stage == wire.Podium && p.now.Sub(p.bench.stageAt) < podiumShown
	if len(pr.rooms) > 0 && p.willRetry() && !g.Started && p.request.ID == 0 { // the server chooses only among public rooms
		p.watchNext()
		return
	}
	if len(pr.rooms) == 0 || pr.pinned || !g.Running() || dueling || crowning {
		return
	}
	// It takes twice as many people to draw it away, so that it does not flit between two rooms.
	if i, best := p.currentRoom(), pr.rooms[0]; i < 0 || i > 0 && best.People >= 2*pr.rooms[i].People {
		p.watchRoom(best.ID)
	}
}

// pressOnProjector handles a spectator's key.
func (p *gamePage) pressOnProjector(k key.Key) {
	switch pr := p.projector; {
	case k == key.Escape && p.bench.tableWanted:
		p.bench.tableWanted = false
	case k == key.Escape || k == key.EndGame:
		p.leaveRoom()
	case (k == key.Enter || k == key.Again) && p.game.Stage == model.Over:
		p.watchNext()
	case k == key.Enter:
		pr.pinned = false
		p.controller.Follow(0, p.now)
	case k == key.Up:
		p.switchRoom(-1)
	case k == key.Down:
		p.switchRoom(1)
	default:
		p.pressToLook(k)
	}
}

func (p *gamePage) switchRoom(step int) {
	pr := p.projector
	i, n := p.currentRoom(), len(pr.rooms)
	if n == 0 || n == 1 && i == 0 {
		p.nav.notify("There is no other room to switch to.")
		return
	}
	pr.pinned = true
	p.watchRoom(pr.rooms[(max(i, -max(step, 0))+step+n)%n].ID)
}
