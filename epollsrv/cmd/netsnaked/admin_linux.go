package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"netsnake/epollsrv/internal/admin"
	"netsnake/epollsrv/internal/operator"
	"netsnake/epollsrv/internal/store"
	"netsnake/epollsrv/internal/store/boltfile"
)

// runAdmin reads and writes a backup's file itself, since the server may not be allowed to.
func runAdmin(opts adminOptions) (err error) {
	request := &opts.request
	switch file := request.Argument; request.Command {
	case "restore":
		request.Records, err = readBackup(file)
		if err != nil {
			return fmt.Errorf("nothing was restored: %w", err)
		}
	case "backup":
		if _, err := os.Lstat(file); err == nil {
			return fmt.Errorf("%s exists already (give a new name)", file)
		}
	}
	reply, err := admin.Reply{}, admin.ErrNoServer
	if opts.valkey == nil {
		reply, err = admin.Call(opts.data.path, *request)
	}
	switch {
	case errors.Is(err, admin.ErrNoServer) && admin.NeedsServer(request.Command):
		err = fmt.Errorf("%w with its data in %s (see --data)", err, opts.data.path)
	case errors.Is(err, admin.ErrNoServer):
		reply, err = runWithoutServer(opts)
	case errors.Is(err, admin.ErrHungUp) && request.Command == "upgrade": // the socket stays open for the new program
		reply, err = admin.Call(opts.data.path, admin.Request{Command: "program"})
		if err != nil {
			err = fmt.Errorf("the server has not come back from the upgrade: %w", err)
		}
	case request.Command == "upgrade" && err != nil:
		err = fmt.Errorf("the upgrade failed, and the server goes on as it was: %w", err)
	case request.Command == "stop" && (err == nil || errors.Is(err, admin.ErrHungUp)): // an idle server can exit before it answers
		admin.AwaitExit(opts.data.path)
		reply, err = admin.Reply{Text: "stopped"}, nil
	}
	if err != nil {
		return err
	}
	return printReply(opts, reply)
}

func readBackup(path string) (store.Records, error) {
	all, err := boltfile.Read(path)
	if damage, ok := errors.AsType[*boltfile.DamageError](err); ok {
		err = fmt.Errorf("%s is not a sound backup: %w", path, damage.Cause)
	}
	if err != nil {
		return nil, err
	}
	return all, all.Check()
}

// runOnValkey takes a backup even from a Valkey that cannot be trusted.
func runOnValkey(opts adminOptions) (admin.Reply, error) {
	if opts.request.Command != "backup" {
		if err := opts.valkey.Check(context.Background()); err != nil {
			return admin.Reply{}, err
		}
	}
	return (&admin.Host{Store: store.New(opts.valkey)}).Run(context.Background(), opts.request)
}

func runWithoutServer(opts adminOptions) (admin.Reply, error) {
	if opts.valkey != nil {
		return runOnValkey(opts)
	}
	restoring := opts.request.Command == "restore"
	if opts.data.path == "" {
		return admin.Reply{}, errors.New("there is no home directory (give --data)")
	}
	if !opts.data.exists() && !restoring {
		return admin.Reply{}, fmt.Errorf("there is no leaderboard in %s (see --data)", opts.data.path)
	}
	log := slog.New(slog.DiscardHandler)
	scores, err := opts.data.open(log)
	if _, damaged := errors.AsType[*boltfile.DamageError](err); damaged && restoring {
		var aside string
		aside, err = boltfile.SetAside(opts.data.path)
		if err == nil {
			fmt.Println("the damaged file is now", aside)
			scores, err = opts.data.open(log)
		}
	}
	if err != nil {
		return admin.Reply{}, err
	}
	reply, err := (&admin.Host{Store: scores}).Run(context.Background(), opts.request)
	reply.Text += "\nno server is running, so this is done in " + opts.data.path // in case that is the wrong folder
	return reply, errors.Join(err, scores.Close())
}

func printReply(opts adminOptions, reply admin.Reply) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	var text strings.Builder
	switch opts.request.Command {
	case "backup":
		if err := boltfile.Create(opts.request.Argument, reply.Records); err != nil {
			return fmt.Errorf("cannot write %s: %w", opts.request.Argument, err)
		}
		fmt.Fprintln(&text, "backed up", reply.Records.Describe())
	case "players":
		slices.SortFunc(reply.Clients, func(a, b operator.Client) int {
			return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Addr, b.Addr))
		})
		if opts.json {
			return json.NewEncoder(os.Stdout).Encode(append([]operator.Client{}, reply.Clients...))
		}
		text.WriteString("ADDRESS\tMODE\tSCORE\tKEY\tNAME\tROOM\n")
		for _, c := range reply.Clients {
			fmt.Fprintf(&text, "%s\t%s\t%d\t%s\t%s\t%s\n", c.Addr, cmp.Or(c.Mode, "-"), c.Score, cmp.Or(c.Key, "-"), annotatedName(c), c.Room)
		}
	case "bans":
		if opts.json {
			return json.NewEncoder(os.Stdout).Encode(append([]store.Ban{}, reply.Bans...))
		}
		for _, b := range reply.Bans {
			fmt.Fprintf(&text, "%s\t%s\t%s\n", admin.Kind(b.Target), b.Target, admin.Expiry(b))
		}
	default:
		fmt.Fprintln(&text, reply.Text)
	}
	_, err := table.Write([]byte(text.String()))
	return cmp.Or(err, table.Flush())
}

func annotatedName(c operator.Client) string {
	switch {
	case c.Status.Guest():
		return c.Name + " (guest)"
	case c.Away:
		return c.Name + " (away)"
	case c.Waiting:
		return c.Name + " (waiting)"
	case c.Watching:
		return c.Name + " (watching)"
	}
	return c.Name
}
