package gateway

import (
	"errors"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"
)

const (
	// stallTimeout is how long a client may take no output before it is dropped.
	stallTimeout = 30 * time.Second

	// A session draws at most frameRate times a second, after a first frameBurst.
	frameRate, frameBurst = 30, 8

	// A receipt is asked for after each receiptBytes. Frames stop when it has taken longer than maxLag.
	receiptBytes, maxLag = 2048, 500 * time.Millisecond
)

var errStalled = errors.New("the client took no output")

// An output sends frames no faster than they arrive.
//
// A write says nothing of that, since a channel's window and the sockets' buffers hold minutes of
// frames. So now and then it sends a request, which the client answers once it has all before it.
// Some clients never answer. So nothing waits for an answer until one has come, and only the buffers hold those back.
type output struct {
	session *session
	channel ssh.Channel
	frames  *rate.Limiter
	sent    int

	receipt chan struct{} // closed by the answer; nil if no request is out
	askedAt time.Time
	asked   int  // what sent was then
	answers bool // the client has answered before
}

func newOutput(s *session, channel ssh.Channel) *output {
	return &output{session: s, channel: channel, frames: rate.NewLimiter(frameRate, frameBurst)}
}

// watchForStall drops the client, unless the timer is stopped in time.
func (o *output) watchForStall() *time.Timer {
	return time.AfterFunc(o.session.gateway.limits.stall, func() {
		o.session.end(errStalled)
		o.session.tcp.Close()
	})
}

func (o *output) write(b []byte) error {
	defer o.watchForStall().Stop()
	n, err := o.channel.Write(b)
	o.sent += n
	if err != nil {
		o.session.end(errHungUp)
	}
	return err
}

// writeFrame returns when the next frame may be drawn. It waits after the write, and not
// before it, so that the app then draws the newest state and skips those between.
func (o *output) writeFrame(pieces [][]byte) error {
	for _, piece := range pieces {
		if err := o.write(piece); err != nil {
			return err
		}
		o.awaitReceipt()
	}
	time.Sleep(o.frames.Reserve().Delay())
	return nil
}

func (o *output) awaitReceipt() {
	if o.answers && o.receipt != nil && time.Since(o.askedAt) > maxLag {
		defer o.watchForStall().Stop()
		<-o.receipt
	}
	select {
	case <-o.receipt:
		o.receipt, o.answers = nil, true
	default:
	}
	if o.receipt == nil && (!o.answers || o.sent-o.asked >= receiptBytes) {
		o.askForReceipt()
	}
}

func (o *output) askForReceipt() {
	receipt := make(chan struct{})
	o.receipt, o.askedAt, o.asked = receipt, time.Now(), o.sent
	o.session.panics.Go(func() {
		defer close(receipt)
		_, _ = o.channel.SendRequest("keepalive@openssh.com", true, nil) // a refusal is a receipt too, and the next write reports a failure
	})
}
