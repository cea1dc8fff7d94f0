package rig

import (
	"encoding/binary"
	"path/filepath"
	"strconv"
	"testing"
	"time"
)

// SampleRate is the sample rate of an AudioSink's recording.
const SampleRate = 22050

// An AudioSink is a PulseAudio server whose only sink is recorded, and not played.
type AudioSink struct {
	// Env is the NAME=VALUE that sends a program's sound here.
	Env string

	recorder *Process
}

// NewAudioSink returns once the recording has begun.
func NewAudioSink(t *testing.T) *AudioSink {
	t.Helper()
	Need(t, "pulseaudio", "parec", "paplay")
	dir := socketDir(t)
	socket := filepath.Join(dir, "pulse.sock")
	s := &AudioSink{Env: "PULSE_SERVER=unix:" + socket}

	env := []string{Env, "LC_ALL=C", "HOME=" + dir, "XDG_RUNTIME_DIR=" + dir, "XDG_CONFIG_HOME=" + dir, "DBUS_SESSION_BUS_ADDRESS=disabled:", s.Env}
	server := Start(t, append(env, "pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm",
		"--realtime=no", "--high-priority=no", "--log-level=info", "--log-target=stderr",
		"-L", "module-null-sink sink_name=speaker", "-L", "module-native-protocol-unix auth-anonymous=1 socket="+socket)...)
	server.WaitLog("Daemon startup complete")
	s.recorder = Start(t, append(env, "parec", "-d", "speaker.monitor", "--raw", "--format=s16le", "--channels=1",
		"--rate="+strconv.Itoa(SampleRate), "--latency-msec=20")...)
	s.WaitFor("any samples", func(samples []int16) bool { return len(samples) > 0 })
	return s
}

// WaitFor polls done with the samples recorded since the call, until it returns true.
func (s *AudioSink) WaitFor(what string, done func(samples []int16) bool) {
	s.recorder.t.Helper()
	from := len(s.Recording())
	if !poll(func() bool {
		time.Sleep(100 * time.Millisecond) // decoding and searching the recording is costly
		return done(s.Recording()[from:])
	}) {
		s.recorder.t.Fatalf("timed out waiting for %s; parec says: %s", what, s.recorder.Log())
	}
}

// Recording returns every sample so far.
func (s *AudioSink) Recording() []int16 {
	raw := []byte(s.recorder.stdout())
	samples := make([]int16, len(raw)/2)
	_, err := binary.Decode(raw, binary.LittleEndian, samples)
	check(s.recorder.t, err)
	return samples
}
