package wire

import "time"

const (
	// MaxDevices is how many keys can own one name.
	MaxDevices = 10

	// CodeLifetime is how long a code for linking a device lasts.
	CodeLifetime = 5 * time.Minute
)

// Devices asks about the keys that own a name, on an encrypted link. The server answers with
// another, if it has done as it was asked, and then with a [Goodbye].
type Devices struct {
	Action DeviceAction `json:"action,omitempty"`
	Name   string       `json:"name,omitempty"` // to [LinkDevice], it is only in the answer
	Proof

	Code   string `json:"code,omitempty"`   // to LinkDevice, and in the answer to [InviteDevice]
	Label  string `json:"label,omitempty"`  // a word for the device that asks, by the rules of [CheckName]
	Remove string `json:"remove,omitempty"` // to [RemoveDevice]: its ID

	Devices []Device `json:"devices,omitempty"` // in the answer: all of the name's, the oldest first
}

// A DeviceAction is what a [Devices] asks for. All but LinkDevice are for the name's owner.
type DeviceAction string

// The actions.
const (
	ListDevices  DeviceAction = "list"
	InviteDevice DeviceAction = "invite" // make a code, in place of any earlier one; a name that is free becomes the key's
	LinkDevice   DeviceAction = "link"   // use a code up, and add this key to its name
	RemoveDevice DeviceAction = "remove"
)

// A Device is one of the keys that own a name.
type Device struct {
	ID    string `json:"id"`
	Label string `json:"label,omitempty"`
	Added string `json:"added,omitempty"` // as the Date of an [Entry]; empty for the first
	You   bool   `json:"you,omitempty"`
}

func (Devices) kind() string { return "devices" }
