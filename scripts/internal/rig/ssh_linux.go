package rig

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// A Gateway is a netsnake-ssh on a loopback port.
type Gateway struct {
	*Server
	knownHosts string
}

// NetsnakeSSH starts netsnake-ssh with its data in a folder, and waits until it listens.
func NetsnakeSSH(t *testing.T, data string, flags ...string) *Gateway {
	t.Helper()
	argv := slices.Concat([]string{Command(t, "netsnake-ssh"), "--listen", "127.0.0.1:0", "--data", data, "--name", "snake.example"}, flags)
	return GatewayOf(Start(t, argv...))
}

// GatewayOf waits until a netsnake-ssh that has been started listens.
func GatewayOf(p *Process) *Gateway {
	p.t.Helper()
	return &Gateway{ServerOf(p), filepath.Join(p.t.TempDir(), "known_hosts")}
}

// WithEachSSH runs a subtest for the ssh on $PATH, and one for the program that $NETSNAKE_SSH names.
func WithEachSSH(t *testing.T, test func(t *testing.T, ssh string)) {
	t.Helper()
	t.Run("ssh", func(t *testing.T) {
		Need(t, "ssh")
		test(t, "ssh")
	})
	t.Run("other", func(t *testing.T) {
		if os.Getenv("NETSNAKE_SSH") == "" {
			t.Skip("$NETSNAKE_SSH does not name a second OpenSSH client")
		}
		test(t, os.Getenv("NETSNAKE_SSH"))
	})
}

// SSHKey returns the path of a new private key, such as of type ed25519 or rsa. Its public key is beside it.
func SSHKey(t *testing.T, keyType string) string {
	t.Helper()
	Need(t, "ssh-keygen")
	path := filepath.Join(t.TempDir(), "key")
	check(t, runTool(nil, "ssh-keygen", "-q", "-t", keyType, "-N", "", "-f", path))
	return path
}

// SSH returns the command line of an OpenSSH client, which reads none of this machine's settings, hosts or keys.
// key may be empty. args are any more options, and then any command.
func (g *Gateway) SSH(ssh, user, key string, args ...string) []string {
	if key == "" {
		key = "none"
	}
	argv := []string{ssh, "-F", "none", "-p", g.Port, "-l", user}
	for _, option := range []string{
		"UserKnownHostsFile=" + g.knownHosts, "GlobalKnownHostsFile=none", "StrictHostKeyChecking=accept-new", "LogLevel=ERROR",
		"IdentityFile=" + key, "IdentitiesOnly=yes", "IdentityAgent=none", "SendEnv=LANG LC_*",
	} {
		argv = append(argv, "-o", option)
	}
	return slices.Concat(argv, []string{g.Host}, args)
}
