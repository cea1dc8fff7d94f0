package admin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	socketName = "admin.sock"

	// maxRequest has room for the backup of some millions of names.
	maxRequest = 1 << 30

	// timeLimit is for a whole command, with its request and its reply.
	timeLimit = 2 * time.Minute

	// acceptPause follows a failed accept, as when files have run out.
	acceptPause = 100 * time.Millisecond
)

// ErrHungUp is the error when the server has closed the connection with no reply, as it does by upgrading.
var ErrHungUp = errors.New("the server hung up without an answer")

// inFolder calls use with a short path to the socket, since a socket's address has room for only 107 bytes.
func inFolder(dir string, use func(addr *net.UnixAddr) error) error {
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	err = use(&net.UnixAddr{Net: "unix", Name: fmt.Sprintf("/proc/self/fd/%d/%s", folder.Fd(), socketName)})
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return &fs.PathError{Op: "open", Path: filepath.Join(dir, socketName), Err: errno}
	}
	return err
}

func dial(dir string) (conn *net.UnixConn, err error) {
	err = inFolder(dir, func(addr *net.UnixAddr) (err error) {
		conn, err = net.DialUnix("unix", nil, addr)
		return err
	})
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ECONNREFUSED) { // the second is a socket that was left behind
		err = ErrNoServer
	}
	return conn, err
}

// Listen opens the socket in a data folder, unless a server is answering there.
func Listen(dir string) (listener net.Listener, err error) {
	if conn, err := dial(dir); err == nil {
		conn.Close()
		return nil, fmt.Errorf("another server has %s", filepath.Join(dir, socketName))
	}
	err = inFolder(dir, func(addr *net.UnixAddr) error {
		_ = os.Remove(addr.Name) // if one stays, listening fails
		l, err := net.ListenUnix("unix", addr)
		if err != nil {
			return err
		}
		l.SetUnlinkOnClose(false) // its path means nothing once the folder is closed
		listener = l
		return os.Chmod(addr.Name, 0o600)
	})
	return listener, err
}

// Serve runs and logs one command at a time, until the listener is closed.
func (h *Host) Serve(listener net.Listener, log *slog.Logger) {
	for {
		conn, err := listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			time.Sleep(acceptPause)
		default:
			h.answer(conn.(*net.UnixConn), log)
		}
	}
}

func (h *Host) answer(conn *net.UnixConn, log *slog.Logger) {
	defer conn.Close()
	// The socket's mode does not cover the moment before it was set, nor a file system that has none.
	user, err := peerUser(conn)
	if err != nil || user != 0 && user != os.Geteuid() {
		go log.Warn("refused a command", "uid", user) // a stuck log must hold up no command
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeLimit)
	defer cancel()
	_ = conn.SetDeadline(time.Now().Add(timeLimit)) // fails only if it is closed
	var request Request
	if json.NewDecoder(io.LimitReader(conn, maxRequest)).Decode(&request) != nil { // another server may only have knocked
		return
	}
	log = log.With("command", request.Command, "argument", request.Argument, "uid", user)
	if request.Command == "upgrade" { // which does not return
		go log.Info("admin")
	}
	reply, err := h.Run(ctx, request)
	if err != nil {
		reply = Reply{Error: err.Error()}
		go log.Warn("admin", "error", reply.Error)
	} else if request.Command != "program" {
		go log.Info("admin", "result", reply.Text)
	}
	_ = json.NewEncoder(conn).Encode(reply) // fails only if the operator has gone
}

func peerUser(conn *net.UnixConn) (uid int, err error) {
	raw, err := conn.SyscallConn()
	if err != nil {
		return 0, err
	}
	peer := new(unix.Ucred)
	if err := raw.Control(func(fd uintptr) { peer, err = unix.GetsockoptUcred(int(fd), unix.SOL_SOCKET, unix.SO_PEERCRED) }); err != nil {
		return 0, err
	}
	if err != nil {
		return 0, err
	}
	return int(peer.Uid), nil
}

// Call has the server whose data is in dir run a command. If an upgrade cuts that off, it asks the new program.
func Call(dir string, request Request) (Reply, error) {
	reply, err := callOnce(dir, request)
	if errors.Is(err, ErrHungUp) && request.Command != "upgrade" {
		if reply, err := callOnce(dir, request); !errors.Is(err, ErrNoServer) {
			return reply, err
		}
	}
	return reply, err
}

func callOnce(dir string, request Request) (reply Reply, err error) {
	conn, err := dial(dir)
	if err != nil {
		return reply, err
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(timeLimit)) // fails only if it is closed
	err = json.NewEncoder(conn).Encode(request)
	if err == nil {
		err = json.NewDecoder(conn).Decode(&reply)
	}
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, syscall.ECONNRESET) || errors.Is(err, syscall.EPIPE):
		return reply, ErrHungUp
	case err == nil && reply.Error != "":
		return reply, errors.New(reply.Error)
	}
	return reply, err
}

// AwaitExit returns when no server answers in dir.
func AwaitExit(dir string) {
	for {
		conn, err := dial(dir)
		if err != nil {
			return
		}
		conn.Close()
		time.Sleep(acceptPause)
	}
}
