package e2e

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"netsnake/scripts/internal/rig"
)

// maxDownload is what the web client may cost a phone.
const maxDownload = 3_000_000

// scanQRCode has zbarimg read a picture of a terminal's screen. Its QR code is drawn in upper half blocks of black and white.
func scanQRCode(t *testing.T, term *rig.Terminal) string {
	t.Helper()
	const dot, dark = 4, "16"
	picture := image.NewGray(image.Rect(0, 0, 200*dot, 2*60*dot))
	draw.Draw(picture, picture.Bounds(), image.White, image.Point{}, draw.Src)
	var x, y int
	colors := map[string]string{} // by 38 for the foreground and 48 for the background
	for _, token := range regexp.MustCompile(`(?s)\x1b\[(?:([34]8);5;(\d+)|[\d;]*)m|.`).FindAllStringSubmatch(term.Colors(), -1) {
		switch char := token[0]; {
		case char[0] == '\x1b':
			colors[token[1]] = token[2]
		case char == "\n":
			x, y = 0, y+1
		default:
			halves := [2]string{colors["48"], colors["48"]}
			if char == "▀" {
				halves[0] = colors["38"]
			}
			for i, half := range halves {
				if half == dark {
					draw.Draw(picture, image.Rect(0, 0, dot, dot).Add(image.Pt(x, 2*y+i).Mul(dot)), image.NewUniform(color.Black), image.Point{}, draw.Src)
				}
			}
			x++
		}
	}
	var file bytes.Buffer
	must(t, png.Encode(&file, picture))
	path := filepath.Join(t.TempDir(), "screen.png")
	must(t, os.WriteFile(path, file.Bytes(), 0o644))
	return strings.TrimSpace(rig.Run(t, "zbarimg", "--quiet", "--raw", "--nodbus", path).Stdout)
}

// webClub starts a server behind netsnake-web. It also returns the port that puts a C client in the room "club".
func webClub(t *testing.T) (server, web *rig.Server, roomPort string) {
	t.Helper()
	web = rig.OnFreePort(t, func(port string) []string {
		server = rig.Netsnaked(t, "--listen", "127.0.0.1:0", "--listen", "world:club=127.0.0.1:0",
			"--listen-proxy", "127.0.0.1:0", "--web-url", "http://127.0.0.1:"+port)
		ports := server.WaitLog(`(?s)listening.*listening addr=\S+:(\d+).*listening addr=(\S+)`)
		roomPort = ports[1]
		return []string{rig.WebCommand(t), "--listen", "127.0.0.1:" + port, "--server-proxy", ports[2]}
	})
	return server, web, roomPort
}

func inColor(t *testing.T, width, height int, args ...string) *rig.Terminal {
	t.Helper()
	return rig.InTerminal(t, width, height, commandLine(t, append(args, "COLORTERM=truecolor", "LC_ALL=C.UTF-8")...)...)
}

func TestAPhoneJoinsByTheProjectorsQRCode(t *testing.T) {
	t.Parallel()
	rig.Need(t, "tmux", "chromium", "zbarimg")
	server, web, _ := webClub(t)
	projector := inColor(t, 120, 30, server.Addr(), "--watch", "--room", "club", "--rounds", "1", "--round-time", "1h", "--password", "참깨")
	projector.WaitFor("Scan to play on a phone")
	var link string
	rig.WaitUntil(t, "a whole QR code", func() bool {
		link = scanQRCode(t, projector)
		return link != ""
	})
	if want := "http://" + web.Addr() + "/?room=club"; link != want {
		t.Fatalf("the QR code has %s, want %s", link, want)
	}

	phone := rig.Chromium(t)
	phone.BePhone(390, 844)
	phone.Open(link)
	phone.WaitFor("Your name")
	if size := phone.Downloaded(); size < maxDownload/3 || size >= maxDownload {
		t.Errorf("the download has %d bytes", size)
	}
	phone.TapOn("#field")
	phone.Compose("ㄱ", "그", "금")
	phone.Compose("ㅂ", "벼", "별")
	phone.WaitFor("» 금별_")
	phone.TapOn(rig.EnterButton)
	phone.WaitFor("Password")
	phone.Compose("ㅊ", "차", "참")
	phone.Compose("ㄲ", "깨")
	phone.WaitFor("» **_")
	phone.TapOn(rig.EnterButton)
	phone.WaitFor("{ready}")
	projector.WaitFor("금별")
	projector.Press("g")
	phone.WaitFor("{end game}")

	// Each stroke turns twice, so it ends the same way from any heading.
	for face, stroke := range map[string][]rig.Spot{
		`/\`: {{X: 150, Y: 400}, {X: 200, Y: 400}, {X: 200, Y: 350}},
		`<:`: {{X: 200, Y: 350}, {X: 200, Y: 400}, {X: 150, Y: 400}},
		`\/`: {{X: 200, Y: 350}, {X: 150, Y: 350}, {X: 150, Y: 400}},
		`:>`: {{X: 150, Y: 400}, {X: 150, Y: 350}, {X: 200, Y: 350}},
	} {
		rig.WaitUntil(t, "the head "+face, func() bool {
			if strings.Contains(phone.Screen(), face) {
				return true
			}
			phone.TapOn(rig.EnterButton) // after a crash
			phone.Stroke(stroke...)
			return false
		})
	}

	phone.Open("http://" + web.Addr())
	phone.WaitFor("Play here")
	phone.WaitFor("Name 금별")
}
