package main

import (
	"context"
	"io"
	"syscall/js"
	"time"

	"netsnake/client/internal/audio"
	"netsnake/client/internal/panics"
)

const (
	// soundAhead is how much sound the browser holds when it is given more. It covers a slow draw.
	soundAhead = 80 * time.Millisecond

	// batchSize is how many bytes it is given at once. Its cost goes by the call, and hardly by the byte.
	batchSize = 3 * audio.ChunkSize
)

// A pageAudio is an app.Audio that makes no sound while none could be heard, since it shares its thread with drawing.
type pageAudio struct {
	*audio.Player
	touched, hidden bool // a browser plays nothing until the first touch or key
}

func newPageAudio(catcher *panics.Catcher) *pageAudio {
	a := &pageAudio{Player: audio.Start([]audio.Device{openSpeakers}, catcher)}
	listen(document, "pointerup", func(js.Value) { a.touched = true })
	listen(document, "keydown", func(js.Value) { a.touched = true })
	listen(document, "visibilitychange", func(js.Value) { a.hidden = document.Get("hidden").Bool() })
	return a
}

func (a *pageAudio) Set(level audio.Level) {
	if !a.touched || a.hidden {
		level = audio.Muted
	}
	a.Player.Set(level)
}

type speakers struct {
	batch []byte
	array js.Value // for the page to read a batch from
}

func openSpeakers(context.Context) (io.WriteCloser, error) {
	return &speakers{array: uint8Array.New(batchSize)}, nil
}

func (s *speakers) Write(chunk []byte) (int, error) {
	s.batch = append(s.batch, chunk...)
	if len(s.batch) >= batchSize {
		js.CopyBytesToJS(s.array, s.batch)
		s.batch = s.batch[:0]
		held := page.Call("play", s.array, audio.SampleRate).Float()
		time.Sleep(time.Duration(held*float64(time.Second)) - soundAhead)
	}
	return len(chunk), nil
}

func (*speakers) Close() error { return nil }
