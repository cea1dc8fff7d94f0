package gateway

import (
	"bytes"
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/hmac"
	"crypto/rand"
	"crypto/rsa"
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

	// rsaBits is no higher, since any stranger can make the gateway sign with that key.
	rsaBits = 2048

	keyCure = "put a copy back, or delete it for a new one"

	serverVersion = "SSH-2.0-netsnake"

	// provedKey names the entry of a connection's Permissions that has its public key.
	provedKey = "proved-key"
)

// serverConfig lets everybody in: with any key, or else as a guest, who is asked nothing or may give any password.
// It refuses the method "none", since a client that got in by it would never offer its key.
func serverConfig(hostKeys []ssh.Signer) *ssh.ServerConfig {
	c := &ssh.ServerConfig{
		ServerVersion: serverVersion,

		// This also sees keys that are only offered, so it must note nothing. Whether a FIDO key needs a touch is up to its owner.
		PublicKeyCallback: func(ssh.ConnMetadata, ssh.PublicKey) (*ssh.Permissions, error) {
			return &ssh.Permissions{Extensions: map[string]string{"no-touch-required": ""}}, nil
		},

		VerifiedPublicKeyCallback: func(_ ssh.ConnMetadata, key ssh.PublicKey, _ *ssh.Permissions, _ string) (*ssh.Permissions, error) {
			if certificate, ok := key.(*ssh.Certificate); ok { // which is renewed, while its key stays
				key = certificate.Key
			}
			return &ssh.Permissions{Extensions: map[string]string{provedKey: string(key.Marshal())}}, nil
		},
		KeyboardInteractiveCallback: func(ssh.ConnMetadata, ssh.KeyboardInteractiveChallenge) (*ssh.Permissions, error) {
			return new(ssh.Permissions), nil
		},
		PasswordCallback: func(ssh.ConnMetadata, []byte) (*ssh.Permissions, error) { return new(ssh.Permissions), nil },
	}
	for _, key := range hostKeys {
		c.AddHostKey(key)
	}
	return c
}

// identity returns the key with which the gateway proves the names of the owner of an SSH key.
// SSH keys are public, so without the secret anybody could work it out.
func (g *Gateway) identity(sshKey []byte) ed25519.PrivateKey {
	mac := hmac.New(sha256.New, g.secret)
	mac.Write(sshKey)
	return ed25519.NewKeyFromSeed(mac.Sum(nil))
}

// loadHostKeys returns a key of each type, with the Ed25519 one first. The others are for clients that lack it.
func loadHostKeys(dir string) ([]ssh.Signer, error) {
	var signers []ssh.Signer
	for _, file := range []struct {
		name     string
		generate keyGenerator
	}{
		{hostKeyFile, generateEd25519},
		{"ssh_host_ecdsa_key", generateECDSA},
		{"ssh_host_rsa_key", generateRSA},
	} {
		key, err := loadOrCreateKey(filepath.Join(dir, file.name), file.generate)
		if err != nil {
			return nil, err
		}
		signer, err := ssh.NewSignerFromKey(key)
		if err != nil {
			return nil, fmt.Errorf("cannot use the key in %s: %w (%s)", filepath.Join(dir, file.name), err, keyCure)
		}
		signers = append(signers, signer)
	}
	return signers, nil
}

// loadSecret returns the secret from which identities are derived. It is kept as the seed of an Ed25519 key.
func loadSecret(dir string) ([]byte, error) {
	path := filepath.Join(dir, secretFile)
	key, err := loadOrCreateKey(path, generateEd25519)
	if err != nil {
		return nil, err
	}
	secret, ok := key.(*ed25519.PrivateKey)
	if !ok {
		return nil, fmt.Errorf("%s has no Ed25519 key in OpenSSH's format (%s)", path, keyCure)
	}
	return secret.Seed(), nil
}

type keyGenerator func() (crypto.PrivateKey, error)

func generateEd25519() (crypto.PrivateKey, error) {
	_, key, err := ed25519.GenerateKey(nil)
	return key, err
}

func generateECDSA() (crypto.PrivateKey, error) {
	return ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
}

func generateRSA() (crypto.PrivateKey, error) { return rsa.GenerateKey(rand.Reader, rsaBits) }

// loadOrCreateKey reads a key in OpenSSH's format. It never replaces a file that is there.
func loadOrCreateKey(path string, generate keyGenerator) (crypto.PrivateKey, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := createKey(path, generate); err != nil && !errors.Is(err, fs.ErrExist) { // another gateway may have just made it
			return nil, err
		}
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	parsed, err := ssh.ParseRawPrivateKey(bytes.TrimPrefix(text, []byte("\ufeff")))
	if err != nil {
		return nil, fmt.Errorf("cannot read the key in %s: %w (%s)", path, err, keyCure)
	}
	if key, ok := parsed.(*ed25519.PrivateKey); ok && !ed25519.NewKeyFromSeed(key.Seed()).Equal(*key) {
		return nil, fmt.Errorf("the key in %s is damaged (%s)", path, keyCure)
	}
	return parsed, nil
}

// createKey gives the file its name only once it is whole.
func createKey(path string, generate keyGenerator) error {
	key, err := generate()
	if err != nil {
		return err
	}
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
