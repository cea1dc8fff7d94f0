// Package glicko is the Glicko-2 rating system, from Mark Glickman's "Example of the Glicko-2
// system" (glicko.net/glicko/glicko2.pdf). The steps and symbols in the comments are that paper's.
package glicko

import "math"

const (
	tau       = 0.5 // how fast a volatility may change
	scale     = 173.7178
	tolerance = 1e-6
)

// A Rating is on the scale that people are shown.
type Rating struct {
	Value      float64 `json:"value"`
	Deviation  float64 `json:"deviation"` // how unsure the Value is
	Volatility float64 `json:"volatility"`
}

// Unrated is where everybody starts.
var Unrated = Rating{Value: 1500, Deviation: 350, Volatility: 0.06}

// A Game has a Score of 1 for a win, 0.5 for a draw and 0 for a loss.
type Game struct {
	Rival Rating
	Score float64
}

// After returns r after a rating period with at least one game.
func (r Rating) After(games ...Game) Rating {
	phi := r.Deviation / scale
	var information, surprise float64 // steps 3 and 4: 1/v, and Δ/v
	for _, game := range games {
		g := 1 / math.Sqrt(1+3*square(game.Rival.Deviation/scale/math.Pi))
		expected := 1 / (1 + math.Exp(-g*(r.Value-game.Rival.Value)/scale))
		information += g * g * expected * (1 - expected)
		surprise += g * (game.Score - expected)
	}
	sigma := newVolatility(r.Volatility, phi*phi+1/information, surprise/information)
	phi = 1 / math.Sqrt(1/(phi*phi+sigma*sigma)+information) // steps 6 and 7
	return Rating{Value: r.Value + scale*phi*phi*surprise, Deviation: min(scale*phi, Unrated.Deviation), Volatility: sigma}
}

// AfterIdle returns r after so many periods with no game. It is never less sure than Unrated.
func (r Rating) AfterIdle(periods int) Rating {
	r.Deviation = min(math.Sqrt(square(r.Deviation)+float64(periods)*square(scale*r.Volatility)), Unrated.Deviation)
	return r
}

// newVolatility is step 5, which finds the root of f by the Illinois method. spread is φ² + v.
func newVolatility(sigma, spread, delta float64) float64 {
	start := math.Log(sigma * sigma)
	f := func(x float64) float64 {
		e := math.Exp(x)
		return e*(delta*delta-spread-e)/(2*square(spread+e)) - (x-start)/(tau*tau)
	}
	a, b := start, start-tau
	if delta*delta > spread {
		b = math.Log(delta*delta - spread)
	} else {
		for f(b) < 0 {
			b -= tau
		}
	}
	for fa, fb := f(a), f(b); math.Abs(b-a) > tolerance; {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}

func square(x float64) float64 { return x * x }
