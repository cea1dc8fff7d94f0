// Package admin owns the operator's commands: what each does, and the Unix socket by which
// they reach a running server.
//
// It knows nothing of command lines, or of how an answer is shown.
package admin

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"netsnake/epollsrv/internal/operator"
	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
)

// kickTime is how long a kick keeps somebody out.
const kickTime = 5 * time.Minute

// ErrNoServer is the error of a command that needs a running server.
var ErrNoServer = errors.New("no server is running")

var errNoStore = errors.New("this server keeps no scores, names or bans (see its log)")

// A Request is one command. It goes over the socket as JSON, and so does its Reply. The two ends may be
// of different releases, as they are in an upgrade, so fields may only be added.
type Request struct {
	Command  string
	Argument string
	Names    []string      // to remove
	For      time.Duration // of a ban; 0 for ever
	Records  store.Records // to restore
}

// A Reply has a Text, an Error or a list.
type Reply struct {
	Text, Error string
	Clients     []operator.Client
	Bans        []store.Ban
	Records     store.Records
}

// A Host is what commands act on.
type Host struct {
	Store  *store.Store    // nil if the server keeps none
	Server operator.Server // nil if none is running

	// These are set with the Server. Upgrade returns only if it fails.
	Stop, Upgrade func() error
	Describe      func() string // the program, for whoever has asked for an upgrade
}

var serverCommands = map[string]func(*Host, context.Context, Request) (Reply, error){
	"players": func(h *Host, _ context.Context, _ Request) (Reply, error) {
		return Reply{Clients: h.Server.Clients()}, nil
	},
	"kick":    (*Host).kick,
	"say":     (*Host).say,
	"upgrade": func(h *Host, _ context.Context, _ Request) (Reply, error) { return Reply{}, h.Upgrade() },
	"stop":    func(h *Host, _ context.Context, _ Request) (Reply, error) { return Reply{}, h.Stop() },
	"program": func(h *Host, _ context.Context, _ Request) (Reply, error) { return Reply{Text: h.Describe()}, nil },
}

var storeCommands = map[string]func(context.Context, *store.Store, Request) (Reply, error){
	"ban": ban, "unban": unban, "bans": listBans, "remove": remove, "release": release, "backup": backup, "restore": restore,
}

// NeedsServer reports whether a command does more than touch the store.
func NeedsServer(command string) bool { return serverCommands[command] != nil }

// Run carries a command out.
func (h *Host) Run(ctx context.Context, r Request) (Reply, error) {
	switch onServer, onStore := serverCommands[r.Command], storeCommands[r.Command]; {
	case onServer != nil && h.Server == nil:
		return Reply{}, ErrNoServer
	case onServer != nil:
		return onServer(h, ctx, r)
	case onStore == nil:
		return Reply{}, fmt.Errorf("the server has no command %.20q", r.Command)
	case h.Store == nil:
		return Reply{}, errNoStore
	default:
		return onStore(ctx, h.Store, r)
	}
}

func (h *Host) kick(ctx context.Context, r Request) (Reply, error) {
	target, port, err := parseTarget(r.Argument)
	if err != nil {
		return Reply{}, err
	}
	kick := store.Ban{Target: target, Until: time.Now().Add(kickTime).Unix(), Kick: true}
	kicked := h.Server.Kick(target, port, kick.Goodbye())
	if len(kicked) == 0 {
		return Reply{}, fmt.Errorf("nobody here is %q (see players)", r.Argument)
	}
	bans := []store.Ban{kick}
	if !target.Network.IsValid() || port != 0 {
		bans = kicksOf(kicked, kick)
	}
	err = errNoStore
	if h.Store != nil {
		err = h.Store.Ban(ctx, bans...)
	}
	if err != nil {
		return Reply{}, fmt.Errorf("kicked %d, but cannot keep them out: %w", len(kicked), err)
	}
	return Reply{Text: fmt.Sprintf("kicked %d, for %.0f minutes", len(kicked), kickTime.Minutes())}, nil
}

// kicksOf keeps some clients out by their keys, and by their names at their addresses. That spares their classmates.
func kicksOf(clients []operator.Client, kick store.Ban) (bans []store.Ban) {
	for _, c := range clients {
		kick.Target, _, _ = parseTarget(c.Addr) // the server wrote it
		kick.Name, kick.Guest, kick.Key = wire.NameKey(c.Name), c.Status.Guest(), c.Key
		bans = append(bans, kick)
	}
	return bans
}

func (h *Host) say(_ context.Context, r Request) (Reply, error) {
	text := strings.Join(strings.Fields(r.Argument), " ")
	if n := utf8.RuneCountInString(text); n == 0 || n > wire.MaxNotice {
		return Reply{}, fmt.Errorf("a notice has 1 to %d characters", wire.MaxNotice)
	}
	if strings.ContainsFunc(text, func(char rune) bool { return !unicode.IsPrint(char) || char == utf8.RuneError }) {
		return Reply{}, errors.New("a notice must be printable UTF-8")
	}
	return Reply{Text: fmt.Sprint("told ", h.Server.Say(text))}, nil
}

func ban(ctx context.Context, s *store.Store, r Request) (Reply, error) {
	target, _, err := parseTarget(r.Argument)
	if err != nil {
		return Reply{}, err
	}
	if target.Name == wire.Anonymous {
		return Reply{}, errors.New("everybody who gives no name is anonymous (ban an address)")
	}
	b := store.Ban{Target: target}
	if r.For > 0 {
		b.Until = time.Now().Add(r.For + time.Second - 1).Unix()
	}
	return Reply{Text: fmt.Sprintf("banned %s %q %s", Kind(target), target, Expiry(b))}, s.Ban(ctx, b)
}

// Expiry says how long a ban lasts.
func Expiry(b store.Ban) string {
	if b.Until == 0 {
		return "for ever"
	}
	return "until " + time.Unix(b.Until, 0).UTC().Format(time.RFC3339)
}

func unban(ctx context.Context, s *store.Store, r Request) (Reply, error) {
	target, _, err := parseTarget(r.Argument)
	if err != nil {
		return Reply{}, err
	}
	lifted, err := s.Unban(ctx, target)
	if err == nil && !lifted {
		err = fmt.Errorf("there is no ban on exactly %q (see bans)", target)
	}
	return Reply{Text: fmt.Sprintf("unbanned %s %q", Kind(target), target)}, err
}

func listBans(ctx context.Context, s *store.Store, _ Request) (Reply, error) {
	err := s.Refresh(ctx)
	return Reply{Bans: slices.DeleteFunc(slices.Clone(s.Summary().Bans), func(b store.Ban) bool { return !b.InForce(time.Now()) })}, err
}

// remove fails only if none of the names has an entry.
func remove(ctx context.Context, s *store.Store, r Request) (Reply, error) {
	removed, err := s.Remove(ctx, r.Names...)
	if err != nil {
		return Reply{}, err
	}
	var lines []string
	for i, name := range r.Names {
		lines = append(lines, fmt.Sprintf("removed the entries of %q: %d", name, removed[i]))
	}
	if !slices.ContainsFunc(removed, func(entries int) bool { return entries > 0 }) {
		return Reply{}, fmt.Errorf("no table has %.40q", r.Names)
	}
	return Reply{Text: strings.Join(lines, "\n")}, nil
}

func release(ctx context.Context, s *store.Store, r Request) (Reply, error) {
	released, err := s.Release(ctx, r.Argument)
	if err == nil && !released {
		err = fmt.Errorf("nobody owns %.40q", r.Argument)
	}
	return Reply{Text: fmt.Sprintf("released %q", r.Argument)}, err
}

func backup(ctx context.Context, s *store.Store, _ Request) (Reply, error) {
	all, err := s.Dump(ctx)
	return Reply{Records: all}, err
}

func restore(ctx context.Context, s *store.Store, r Request) (Reply, error) {
	return Reply{Text: "restored " + r.Records.Describe()}, s.Restore(ctx, r.Records)
}
