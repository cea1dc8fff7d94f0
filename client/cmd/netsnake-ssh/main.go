// Netsnake-ssh lets people play Snake with nothing but ssh. Run it with --help for its flags.
package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"unicode"

	"golang.org/x/crypto/ssh"

	"netsnake/client/internal/gateway"
)

const (
	exitFailed = 1
	exitUsage  = 2
)

// gcPercent trades memory for time: each frame makes garbage, and a gateway runs out of processor first.
const gcPercent = 150

func main() {
	opts, err := parseFlags(os.Args[1:])
	if err != nil {
		exit(exitUsage, err)
	}
	if opts.text != "" {
		fmt.Print(opts.text)
	} else if err := serve(opts); err != nil {
		exit(exitFailed, err)
	}
}

// exit prints err as one line, whatever a file name or an argument has put in it.
func exit(status int, err error) {
	fmt.Fprintln(os.Stderr, "netsnake-ssh:", strings.Join(strings.FieldsFunc(err.Error(), unicode.IsControl), " "))
	os.Exit(status)
}

func serve(opts options) (err error) {
	signal.Ignore(syscall.SIGPIPE) // a log pipe that closes must not end the sessions
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()

	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}

	listener, err := net.Listen("tcp", opts.listen)
	if err != nil {
		return fmt.Errorf("%w (try another port with --listen)", err)
	}
	defer listener.Close()
	g, err := gateway.New(opts.gateway)
	if err != nil {
		return err
	}
	if opts.serverProxy != "" {
		g.Dial, g.Server = gateway.DialProxied(opts.serverProxy), opts.serverProxy
		g.Log.Info("sending PROXY headers", "server", opts.serverProxy)
	} else {
		addr, stopServer, startErr := startServer(opts, stop)
		if startErr != nil {
			return startErr
		}
		defer func() { err = stopServer() }()
		g.Dial = gateway.DialProxied(addr)
	}
	for _, key := range g.HostKeys() {
		g.Log.Info("host key", "fingerprint", ssh.FingerprintSHA256(key), "type", key.Type(), "data", g.Data)
	}
	g.Log.Info("limits", "max_sessions", g.MaxSessions, "max_per_addr", g.MaxPerAddr, "max_saved", g.MaxSaved, "idle", g.Idle)
	g.Log.Info("listening", "addr", listener.Addr().String(), "name", g.Name)
	g.Serve(ctx, listener.(*net.TCPListener))
	return nil
}
