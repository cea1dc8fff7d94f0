package gateway

import (
	"bytes"
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/crypto/ssh"
)

const (
	hostKeyFile = "ssh_host_ed25519_key"

	// secretFile is apart from the host key, so that a new host key costs nobody a name.
	secretFile = "identity_secret"

	serverVersion = "SSH-2.0-netsnake"

	// provedKey names the entry of a connection's Permissions that has its public key.
	provedKey = "proved-key"
)

// serverConfig lets everybody in: with any key, or else as a guest who is asked nothing.
// It refuses the method "none", since a client that got in by it would never offer its key.
func serverConfig(hostKey ssh.Signer) *ssh.ServerConfig {
	c := &ssh.ServerConfig{
		ServerVersion: serverVersion,

		// This also sees keys that are only offered, so it must note nothing.
		PublicKeyCallback: func(ssh.ConnMetadata, ssh.PublicKey) (*ssh.Permissions, error) { return new(ssh.Permissions), nil },

		VerifiedPublicKeyCallback: func(_ ssh.ConnMetadata, key ssh.PublicKey, _ *ssh.Permissions, _ string) (*ssh.Permissions, error) {
			if certificate, ok := key.(*ssh.Certificate); ok { // which is renewed, while its key stays
				key = certificate.Key
			}
			return &ssh.Permissions{Extensions: map[string]string{provedKey: string(key.Marshal())}}, nil
		},
		KeyboardInteractiveCallback: func(ssh.ConnMetadata, ssh.KeyboardInteractiveChallenge) (*ssh.Permissions, error) {
			return new(ssh.Permissions), nil
		},
	}
	c.AddHostKey(hostKey)
	return c
}

// identity returns the key with which the gateway proves the names of the owner of an SSH key.
// SSH keys are public, so without the secret anybody could work it out.
func (g *Gateway) identity(sshKey []byte) ed25519.PrivateKey {
	mac := hmac.New(sha256.New, g.secret)
	mac.Write(sshKey)
	return ed25519.NewKeyFromSeed(mac.Sum(nil))
}

// loadOrCreateKey reads an Ed25519 key in OpenSSH's format. It never replaces a file that is there.
func loadOrCreateKey(path string) (ed25519.PrivateKey, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		if err = createKey(path); err == nil || errors.Is(err, fs.ErrExist) { // another gateway may have just made it
			text, err = os.ReadFile(path)
		}
	}
	if err != nil {
		return nil, err
	}
	parsed, err := ssh.ParseRawPrivateKey(bytes.TrimPrefix(text, []byte("\ufeff")))
	if err != nil {
		return nil, fmt.Errorf("cannot read the key in %s: %w (put a copy back, or delete it for a new one)", path, err)
	}
	key, ok := parsed.(*ed25519.PrivateKey)
	if !ok || !ed25519.NewKeyFromSeed(key.Seed()).Equal(*key) {
		return nil, fmt.Errorf("%s has no sound Ed25519 key in OpenSSH's format (put a copy back, or delete it for a new one)", path)
	}
	return *key, nil
}

// createKey gives the file its name only once it is whole.
func createKey(path string) error {
	_, key, _ := ed25519.GenerateKey(nil) // the system's source does not fail
	block, err := ssh.MarshalPrivateKey(key, "netsnake-ssh")
	if err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".new")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	if err := errors.Join(pem.Encode(file, block), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Link(file.Name(), path)
}
