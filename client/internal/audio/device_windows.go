package audio

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Devices returns the ways to the speakers, the best first.
func Devices() []Device { return []Device{openWaveOut} }

var (
	winmm            = windows.NewLazySystemDLL("winmm.dll")
	waveOutOpen      = winmm.NewProc("waveOutOpen")
	waveOutPrepare   = winmm.NewProc("waveOutPrepareHeader")
	waveOutWrite     = winmm.NewProc("waveOutWrite")
	waveOutReset     = winmm.NewProc("waveOutReset")
	waveOutUnprepare = winmm.NewProc("waveOutUnprepareHeader")
	waveOutClose     = winmm.NewProc("waveOutClose")
)

// From mmeapi.h.
const (
	waveMapper    = 0xFFFFFFFF
	waveFormatPCM = 1
	callbackEvent = 0x00050000
	headerInQueue = 0x10
)

// waveFormat is WAVEFORMATEX.
type waveFormat struct {
	tag, channels                        uint16
	samplesPerSecond, bytesPerSecond     uint32
	blockAlign, bitsPerSample, extraSize uint16
}

// waveHeader is WAVEHDR.
type waveHeader struct {
	data   *byte
	length uint32
	_      uint32
	_      uintptr
	flags  atomic.Uint32 // the system writes it from another thread
	_      uint32
	_      [2]uintptr
}

const (
	// Fewer buffers run dry when the machine is busy, and more make effects late.
	buffers = 6

	writeTimeoutMillis = 2000
)

type waveOut struct {
	handle  uintptr
	played  windows.Handle // an event, set whenever a buffer comes back
	headers [buffers]waveHeader
	data    [buffers][ChunkSize]byte
	next    int
	pinner  runtime.Pinner // the system keeps pointers to headers and data
}

func openWaveOut(context.Context) (io.WriteCloser, error) {
	if err := waveOutOpen.Find(); err != nil {
		return nil, err
	}
	played, err := windows.CreateEvent(nil, 0, 0, nil)
	if err != nil {
		return nil, err
	}
	w := &waveOut{played: played}
	format := waveFormat{tag: waveFormatPCM, channels: 1, samplesPerSecond: SampleRate, bytesPerSecond: 2 * SampleRate, blockAlign: 2, bitsPerSample: 16}
	code, _, _ := waveOutOpen.Call(uintptr(unsafe.Pointer(&w.handle)), waveMapper, uintptr(unsafe.Pointer(&format)), uintptr(played), 0, callbackEvent)
	if code != 0 {
		_ = windows.CloseHandle(played)
		return nil, fmt.Errorf("waveOutOpen: error %d", code)
	}
	w.pinner.Pin(w)
	for i := range w.headers {
		w.headers[i].data, w.headers[i].length = &w.data[i][0], uint32(ChunkSize)
		if err := w.call(waveOutPrepare, i); err != nil {
			return nil, errors.Join(err, w.Close())
		}
	}
	return w, nil
}

func (w *waveOut) call(proc *windows.LazyProc, buffer int) error {
	if code, _, _ := proc.Call(w.handle, uintptr(unsafe.Pointer(&w.headers[buffer])), unsafe.Sizeof(w.headers[0])); code != 0 {
		return fmt.Errorf("%s: error %d", proc.Name, code)
	}
	return nil
}

// Write takes exactly one chunk.
func (w *waveOut) Write(chunk []byte) (int, error) {
	i := w.next
	for w.headers[i].flags.Load()&headerInQueue != 0 {
		if event, _ := windows.WaitForSingleObject(w.played, writeTimeoutMillis); event != windows.WAIT_OBJECT_0 {
			return 0, errors.New("the device has stopped playing")
		}
	}
	w.next = (i + 1) % buffers
	return copy(w.data[i][:], chunk), w.call(waveOutWrite, i)
}

func (w *waveOut) Close() error {
	_, _, _ = waveOutReset.Call(w.handle)
	for i := range w.headers {
		_ = w.call(waveOutUnprepare, i)
	}
	_, _, _ = waveOutClose.Call(w.handle)
	w.pinner.Unpin()
	return windows.CloseHandle(w.played)
}
