// Package archive owns the bytes of the state that an upgrade hands over.
//
// Each package lists what it hands over in a file state.go, with one function for a type that both
// saves and loads it. Values go by their place in that list, so renaming or moving a field costs
// nothing. Changing a list needs a new Version, and a look at [Archive.Version] to read the one before.
package archive

import (
	"bytes"
	"encoding"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"sync/atomic"
)

// Version is that of the state which this program writes.
const Version = 2

// mark starts every archive. The state of release 1.1.0 has none.
const mark = "netsnaked state "

var (
	errForeign = errors.New("the state is from a release whose games cannot be carried over: restart the server")
	errDamaged = errors.New("the state is cut short or damaged")
)

// An Archive is being either saved or loaded. It keeps its first error, and from then on loads only zeros.
type Archive struct {
	Version int

	// Trial may be set while saving, to say that the state is only to be shown, and that this process goes on.
	Trial bool

	data    []byte // what has been saved, or what is left to load
	loading bool
	err     error
}

// Save returns the bytes of what list lists. It changes none of that.
func Save(list func(*Archive)) ([]byte, error) {
	a := &Archive{Version: Version, data: []byte(mark)}
	Int(a, &a.Version)
	list(a)
	return a.data, a.err
}

// Load fills in what list lists, from bytes that Save has returned.
func Load(data []byte, list func(*Archive)) (err error) {
	rest, ok := bytes.CutPrefix(data, []byte(mark))
	if !ok {
		return errForeign
	}
	a := &Archive{data: rest, loading: true}
	Int(a, &a.Version)
	if a.Version != Version {
		return fmt.Errorf("the state has version %d, and this server reads %d", a.Version, Version)
	}
	defer func() {
		if value := recover(); value != nil { // a value names something that is not there
			a.Fail(fmt.Errorf("%w: %v", errDamaged, value))
			err = a.err
		}
	}()
	list(a)
	if len(a.data) > 0 {
		a.Fail(errDamaged)
	}
	return a.err
}

// Loading reports whether a is being loaded.
func (a *Archive) Loading() bool { return a.loading }

// Err returns the first error.
func (a *Archive) Err() error { return a.err }

// Fail notes an error, unless it is nil.
func (a *Archive) Fail(err error) {
	if a.err == nil && err != nil {
		a.err, a.data = err, nil
	}
}

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Int lists a number. Its type may change to any other that has room for it.
func Int[T integer](a *Archive, value *T) {
	if !a.loading {
		a.data = binary.AppendVarint(a.data, int64(*value))
		return
	}
	n, size := binary.Varint(a.data)
	if size <= 0 {
		a.Fail(errDamaged)
		return
	}
	*value, a.data = T(n), a.data[size:]
}

// Counter lists one that other goroutines may be adding to.
func Counter(a *Archive, counter *atomic.Int64) {
	n := counter.Load()
	Int(a, &n)
	if a.loading {
		counter.Store(n)
	}
}

// Bool lists a flag.
func Bool(a *Archive, value *bool) {
	set := Has(a, *value)
	if a.loading {
		*value = set
	}
}

// Has lists whether something follows. It returns has when saving, and what was saved when loading.
func Has(a *Archive, has bool) bool {
	n := 0
	if has {
		n = 1
	}
	Int(a, &n)
	return n == 1 && a.err == nil
}

// Count is Has for how many things follow, each of a byte or more.
func Count(a *Archive, n int) int {
	Int(a, &n)
	if a.loading && (n < 0 || n > len(a.data) || a.err != nil) {
		a.Fail(errDamaged)
		return 0
	}
	return n
}

// Bytes lists a slice of bytes. An empty one is loaded as nil.
func Bytes[T ~[]byte](a *Archive, value *T) {
	n := Count(a, len(*value))
	if !a.loading {
		a.data = append(a.data, *value...)
		return
	}
	*value, a.data = append(T(nil), a.data[:n]...), a.data[n:]
}

// Array lists the bytes of an array, given as a slice of it.
func Array(a *Archive, array []byte) {
	b := array
	Bytes(a, &b)
	if a.loading {
		copy(array, b)
	}
}

// String lists a string.
func String[T ~string](a *Archive, value *T) {
	b := []byte(*value)
	Bytes(a, &b)
	if a.loading {
		*value = T(b)
	}
}

// Slice lists a slice, given the list for an element.
func Slice[T any](a *Archive, values *[]T, list func(*Archive, *T)) {
	n := Count(a, len(*values))
	if a.loading && n > 0 {
		*values = make([]T, n)
	}
	for i := range n {
		list(a, &(*values)[i])
	}
}

// Pointer lists a pointer that may be nil, given the list for what it points to.
func Pointer[T any](a *Archive, pointer **T, list func(*Archive, *T)) {
	if !Has(a, *pointer != nil) {
		return
	}
	if a.loading {
		*pointer = new(T)
	}
	list(a, *pointer)
}

// JSON lists a value whose form in JSON is fixed already, as it is for a message or a stored record.
func JSON[T any](a *Archive, value *T) {
	marshal := func() ([]byte, error) { return json.Marshal(value) }
	marshalled(a, marshal, func(b []byte) error { return json.Unmarshal(b, value) })
}

// A BinaryValue has a binary form of its own.
type BinaryValue interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

// Binary lists such a value.
func Binary(a *Archive, value BinaryValue) { marshalled(a, value.MarshalBinary, value.UnmarshalBinary) }

func marshalled(a *Archive, marshal func() ([]byte, error), unmarshal func([]byte) error) {
	var b []byte
	if a.loading {
		Bytes(a, &b)
		a.Fail(unmarshal(b))
		return
	}
	b, err := marshal()
	a.Fail(err)
	Bytes(a, &b)
}
