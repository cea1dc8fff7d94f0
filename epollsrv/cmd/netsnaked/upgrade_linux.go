package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"runtime/debug"
	"sync"
	"syscall"
	"time"

	"netsnake/epollsrv"
	"netsnake/epollsrv/internal/handover"
	"netsnake/epollsrv/internal/operator"
	"netsnake/epollsrv/internal/store"
)

// tidyAfter is when the garbage of an upgrade is collected. By then the games have caught up.
const tidyAfter = 500 * time.Millisecond

// An upgrader replaces the server with the program that is now at its path, and takes over from the one before.
type upgrader struct {
	path      string
	link      *operator.Link
	inherited *handover.Inheritance // nil unless this program has replaced another
	gcPercent int

	mu    sync.Mutex
	files map[string]int // those to hand on, besides the server's
}

// newUpgrader has the server that opts describes carry on from any state that has been left.
func newUpgrader(opts *options) (u *upgrader, err error) {
	u = &upgrader{link: new(operator.Link), files: map[string]int{}}
	u.gcPercent = debug.SetGCPercent(-1) // until settle, if players are waiting
	u.path, err = handover.Path()
	if err != nil {
		return nil, err
	}
	u.inherited, err = handover.Inherit()
	if u.inherited != nil {
		u.link.State, u.inherited.Server = u.inherited.Server, nil
	} else {
		debug.SetGCPercent(u.gcPercent) // a node may wait for hours for its Valkey
	}
	opts.config.Operator = u.link
	return u, err
}

// listen returns the listener that the program before this one had under a name, or else opens one.
// Either way it is handed on, so that it never refuses a connection.
func (u *upgrader) listen(name string, open func() (net.Listener, error)) (l net.Listener, err error) {
	if file := u.inheritedFile(name); file != nil {
		defer file.Close()
		l, err = net.FileListener(file)
	} else {
		l, err = open()
	}
	if err != nil {
		return nil, err
	}
	return l, u.handOn(name, l.(syscall.Conn))
}

// inheritedFile returns nil if no file was left under the name.
func (u *upgrader) inheritedFile(name string) *os.File {
	if u.inherited == nil {
		return nil
	}
	if fd, ok := u.inherited.Files[name]; ok {
		return os.NewFile(uintptr(fd), name)
	}
	return nil
}

// handOn leaves a socket, which must stay open, to the next program.
func (u *upgrader) handOn(name string, c syscall.Conn) error {
	raw, err := c.SyscallConn()
	if err != nil {
		return err
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	return raw.Control(func(fd uintptr) { u.files[name] = int(fd) })
}

// settle tidies up after the start.
func (u *upgrader) settle() {
	u.link.State = nil
	if u.inherited != nil {
		time.Sleep(tidyAfter)
		u.inherited.CloseOnExec()
	}
	// The order matters. After a collection with no heap goal, the runtime takes the heap
	// for a huge one, and backs its own tables with huge pages of 2 MB.
	debug.SetGCPercent(u.gcPercent)
	debug.FreeOSMemory() // a collection is overdue, and would otherwise fall to the next players
}

// describe says what the server has become.
func (u *upgrader) describe() string {
	return fmt.Sprintf("upgraded to netsnaked %s, with %d online", epollsrv.Version(), len(u.link.Server.Clients()))
}

// replaceProgram returns only if it fails, and the server then goes on.
func (u *upgrader) replaceProgram(releaseSignals func() error) error {
	u.mu.Lock()
	defer u.mu.Unlock()
	var header handover.Header
	if u.link.Store != nil {
		header.StoreFormat = store.Format
	}
	if u.link.Store != nil && u.link.Cluster == nil { // the new program would start with no tables
		if err := u.link.Store.Refresh(context.Background()); err != nil {
			return err
		}
	}
	trial, err := u.link.Server.Snapshot()
	if err != nil {
		return err
	}
	successor, err := handover.Ask(u.path, &handover.Inheritance{Header: header, Server: trial})
	if err != nil {
		return err
	}
	debug.SetGCPercent(-1)
	defer debug.SetGCPercent(u.gcPercent)
	return u.link.Server.HandOver(func(state []byte, sockets []int) error {
		header.Sockets, header.Files = sockets, u.files
		return successor.Exec(&handover.Inheritance{Header: header, Server: state}, releaseSignals)
	})
}

// tryState answers a running server that asks whether this program could take over from it.
func tryState(opts options) error {
	text, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	trial, err := handover.Parse(text)
	if err != nil {
		return err
	}
	if trial.StoreFormat > store.Format {
		return fmt.Errorf("the leaderboard has format %d, and this server reads %d", trial.StoreFormat, store.Format)
	}
	opts.config.Logger, opts.config.Operator = nil, &operator.Link{State: trial.Server, Trial: true}
	if _, err := epollsrv.Listen(opts.config); err != nil {
		return err
	}
	_, err = fmt.Println(handover.Agreement)
	return err
}
