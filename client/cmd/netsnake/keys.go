package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"netsnake/client/internal/link/trust"
	"netsnake/client/internal/saved"
	"netsnake/game/i18n"
	"netsnake/wire"
)

// newCode is the value of --link when it is given none.
const newCode = "new"

// readKeyFlags reads the flags about devices and the server's key, and returns the arguments that are the address.
func (o *options) readKeyFlags(set *pflag.FlagSet) (address []string, err error) {
	if set.Changed("accept-key") && o.acceptKey != trust.NoKey {
		fingerprint, ok := saved.ParseFingerprint(o.acceptKey)
		if !ok {
			return nil, i18n.Errorf("--accept-key %.40q: want six groups of four letters and digits, or none", o.acceptKey)
		}
		o.acceptKey = fingerprint
	}
	address, request := set.Args(), &o.devices
	switch list, _ := set.GetBool("devices"); {
	case list:
		request.Action = wire.ListDevices
	case set.Changed("unlink"):
		request.Action = wire.RemoveDevice
	case !set.Changed("link"):
	case request.Code == "":
		return nil, errors.New("--link= needs the code that the other device shows")
	default:
		address, request.Code = splitCode(address, request.Code)
		request.Action = wire.LinkDevice
		if request.Code == "" {
			request.Action = wire.InviteDevice
		}
	}
	return address, nil
}

// splitCode takes what follows the address for the code, or the rest of it: people type --link ABCD EFGH too.
func splitCode(args []string, value string) (address []string, code string) {
	n := 1
	if len(args) > 1 {
		if _, err := strconv.Atoi(args[1]); err == nil {
			n++ // a port
		}
	}
	if value == newCode {
		value = ""
	}
	return args[:n], value + strings.Join(args[n:], "")
}

// trustServers has servers checked against the player's file of them, after any change that the flags ask for.
func (o *options) trustServers() error {
	known := trust.KnownServers{File: o.state.ServersFile()}
	o.Request.Trust, o.Request.PasswordTrust, o.ProbeTrust = known.CheckAndRemember, known.CheckForPassword, known.Check
	switch {
	case o.acceptKey == "":
		return nil
	case o.stateErr != nil:
		return o.stateErr
	case o.acceptKey == trust.NoKey:
		return known.File.Set(o.Request.Addr, "")
	}
	return known.File.Set(o.Request.Addr, o.acceptKey)
}

// manageDevices carries out --link, --devices or --unlink.
func manageDevices(o options) (err error) {
	if o.stateErr != nil {
		return o.stateErr
	}
	request := o.devices
	if request.Action != wire.LinkDevice {
		request.Name = cmp.Or(o.Request.Name, o.state.Options().Name)
		if request.Name == "" {
			return errors.New("give --name, since you have saved none")
		}
	}
	o.Store = o.state
	o.Request.Identity, err = o.state.KeyFile().LoadOrCreate()
	if err != nil {
		return err
	}
	return o.ManageDevices(headlessContext(), request, o.language(), os.Stdout)
}

// deviceLabel returns the start of this machine's name, or nothing if a server would not take that.
func deviceLabel() string {
	host, _ := os.Hostname()
	host, _, _ = strings.Cut(host, ".")
	label := fmt.Sprintf("%.*s", wire.MaxName, host)
	if wire.CheckName(label) != nil {
		return ""
	}
	return label
}
