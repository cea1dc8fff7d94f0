package e2e

import (
	"bytes"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

// nodeCommand returns the command line of a node that has a Valkey to itself.
func nodeCommand(t *testing.T, url, dir string, flags ...string) []string {
	return slices.Concat([]string{rig.Command(t, "netsnaked"), "--valkey", url, "--advertise", "127.0.0.1:1"}, scoreFlags(dir), flags)
}

func TestNodeWaitsForValkeyAndItsBans(t *testing.T) {
	t.Parallel()
	c := rig.NewCluster(t)
	c.StartValkey()
	operator{t, t.TempDir()}.does("banned", "--valkey", c.ValkeyURL(), "ban", "mallory")
	c.Valkey.Kill()

	startWaiting := func() *rig.Process {
		node := &rig.Server{Process: rig.Start(t, nodeCommand(t, c.ValkeyURL(), t.TempDir())...)}
		if first := node.WaitLog(`msg=(listening|"waiting for Valkey")`)[1]; first == "listening" {
			t.Fatal("it admits players without the bans")
		}
		return node.Process
	}
	patient, stopped := startWaiting(), startWaiting()
	stopped.Signal(syscall.SIGTERM)
	if got := stopped.Wait(); got.Status != 0 {
		t.Errorf("a node that was stopped as it waited: %+v", got)
	}
	c.StartValkey()
	if got := refusalOf(t, rig.ServerOf(patient), "mallory"); got != wire.Banned {
		t.Errorf("mallory got %q", got)
	}
}

func TestScoreThatWaitsForValkeyOutlastsItsNode(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel() // a node that stops gives Valkey 5 s
			c, dir := rig.NewCluster(t), t.TempDir()
			spooled := func() bool {
				files, _ := filepath.Glob(filepath.Join(dir, "waiting-cluster-scores-*.json"))
				return len(files) > 0
			}
			c.StartValkey()
			argv := nodeCommand(t, c.ValkeyURL(), dir, "--drain", "0")
			node := rig.ServerOf(rig.Start(t, argv...))
			c.Valkey.Kill()
			result := score(t, node, "ann", newKey())
			if signal == syscall.SIGKILL {
				rig.WaitUntil(t, "the score to be in a file", spooled)
			}
			node.Signal(signal)
			if got := node.Wait(); signal == syscall.SIGTERM && (got.Status != 0 || !strings.Contains(got.Stderr, "scores will be stored at the next start")) {
				t.Fatalf("got %+v", got)
			}

			c.StartValkey()
			waitKept(t, rig.ServerOf(rig.Start(t, argv...)), "ann", result.Score)
			rig.WaitUntil(t, "the file to go", func() bool { return !spooled() })
		})
	}
}

func TestUnfitValkeyIsRefused(t *testing.T) {
	t.Parallel()
	for command, cause := range map[string]string{
		"CONFIG SET appendonly no":                              `would lose scores and bans in a crash \(set appendonly yes and appendfsync always\)`,
		"CONFIG SET appendfsync everysec":                       `would lose scores and bans in a crash .*`,
		"CONFIG SET maxmemory 1gb maxmemory-policy allkeys-lru": `would drop scores and bans when it is full .*`,
		"ACL SETUSER default -hset":                             `does not let this user run HSET .*`,
	} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			c := rig.NewCluster(t)
			c.StartValkey()
			c.AskValkey(command)
			refusesToStart(t, `the Valkey at \S+ `+cause, nodeCommand(t, c.ValkeyURL(), t.TempDir())...)
		})
	}
}

func TestRedis6IsRefused(t *testing.T) {
	t.Parallel()
	c := rig.NewCluster(t)
	c.StartValkey()
	url := "redis://:" + rig.ValkeyPassword + "@" + poseAsRedis6(t, c.Valkey.Addr())
	refusesToStart(t, `the Valkey at \S+ is Redis "6\.[\d.]+", and a node needs Redis 7 or Valkey`, nodeCommand(t, url, t.TempDir())...)
}

// poseAsRedis6 returns the address of a relay that changes the version in a Valkey's answer to INFO.
func poseAsRedis6(t *testing.T, valkeyAddr string) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { listener.Close() })
	relay := func(node net.Conn) {
		defer node.Close()
		valkey, err := net.Dial("tcp", valkeyAddr)
		if err != nil {
			return
		}
		defer valkey.Close()
		go func() { _, _ = io.Copy(valkey, node) }()
		for buffer := make([]byte, 1<<16); err == nil; { // the version is near the start of an answer, so it comes in one piece
			var n int
			n, err = valkey.Read(buffer)
			_, _ = node.Write(bytes.ReplaceAll(buffer[:n], []byte("redis_version:7"), []byte("redis_version:6")))
		}
	}
	go func() {
		for {
			node, err := listener.Accept()
			if err != nil {
				return
			}
			go relay(node)
		}
	}()
	return listener.Addr().String()
}

func TestValkeyThatTurnsUnfitIsReported(t *testing.T) {
	t.Parallel()
	c := rig.NewCluster(t)
	c.StartValkey()
	node := rig.ServerOf(rig.Start(t, nodeCommand(t, c.ValkeyURL(), t.TempDir())...))
	c.AskValkey("ACL SETUSER default -hset")
	node.WaitLog(`level=ERROR msg="cannot use Valkey" error=".*HSET`)
	waitHealth(t, node, http.StatusServiceUnavailable, "losing scores")
	result := score(t, node, "ann", newKey())

	c.AskValkey("ACL SETUSER default +hset")
	waitKept(t, node, "ann", result.Score)
	waitHealth(t, node, http.StatusOK, "ok")
}

func TestValkeyThatWantsACertificate(t *testing.T) {
	t.Parallel()
	c := rig.NewCluster(t)
	certificate := selfSigned(t, c.Network+"200")
	c.StartValkey("--tls-port", "16380", "--tls-cert-file", certificate, "--tls-key-file", certificate, "--tls-ca-cert-file", certificate)
	url := "rediss://:" + rig.ValkeyPassword + "@" + c.Network + "200:16380"
	argv := append([]string{rig.Env, "SSL_CERT_FILE=" + certificate}, nodeCommand(t, url, t.TempDir())...)
	refusesToStart(t, `the Valkey at \S+ refuses: .*certificate required \(see --valkey-cert\)`, argv...)

	node := rig.ServerOf(rig.Start(t, append(argv, "--valkey-cert", certificate)...))
	waitKept(t, node, "bo", score(t, node, "bo", newKey()).Score)
}

func TestValkeyOverTLSWithAPasswordFromTheEnvironment(t *testing.T) {
	t.Parallel()
	c := rig.NewCluster(t)
	certificate := selfSigned(t, c.Network+"200")
	c.StartValkey("--tls-port", "16380", "--tls-cert-file", certificate, "--tls-key-file", certificate, "--tls-auth-clients", "no")
	command := func(password, roots string, args ...string) []string {
		return slices.Concat([]string{rig.Env, "NETSNAKE_VALKEY_PASSWORD=" + password, "SSL_CERT_FILE=" + roots, rig.Command(t, "netsnaked")},
			args, []string{"--data", t.TempDir(), "--valkey", "rediss://" + c.Network + "200:16380"})
	}
	if got := rig.Output(t, command(rig.ValkeyPassword, certificate, "admin", "ban", "rude")...); !strings.Contains(c.AskValkey("HGET netsnake:records bans"), "rude") {
		t.Error(got)
	}
	wantOneLine(t, rig.Run(t, command(rig.ValkeyPassword, os.DevNull, "admin", "bans")...), 1, `netsnaked: .*certificate signed by unknown authority .*SSL_CERT_FILE.*`)
	wantOneLine(t, rig.Run(t, command("wrong", certificate, "--listen", "127.0.0.1:0", "--advertise", "here:1")...), 1, `netsnaked: the Valkey at \S+ refuses: WRONGPASS .*`)
	wantOneLine(t, run(t, "netsnaked", "--valkey", "redis://:sec ret@host"), 2, `netsnaked: --valkey: want redis://\[USER:PASSWORD@\]HOST\S+ or rediss:// for TLS \(a password may be in \$NETSNAKE_VALKEY_PASSWORD\)`)
}

// selfSigned returns a file with a certificate for an address, and its key.
func selfSigned(t *testing.T, ip string) (path string) {
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{IPAddresses: []net.IP{net.ParseIP(ip)}, NotAfter: time.Now().Add(time.Hour)}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	must(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	must(t, err)
	path = filepath.Join(t.TempDir(), "valkey.pem")
	must(t, os.WriteFile(path, slices.Concat(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})), 0o600))
	return path
}
