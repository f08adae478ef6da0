// Package rating works out Glicko-2 ratings from results. It knows no chess and stores nothing.
//
// The steps and their numbers are those of Mark Glickman's "Example of the Glicko-2 system".
package rating

import "math"

const (
	startRating, startDeviation, startVolatility = 1500, 350, 0.06
	// tau limits how fast the volatility changes.
	tau = 0.5
	// scale divides a rating or a deviation to give the unit in which the steps work.
	scale     = 173.7178
	tolerance = 0.000001
)

// Strength is what is known of how well somebody plays.
type Strength struct{ Rating, Deviation, Volatility float64 }

// Unrated is a player before their first game.
var Unrated = Strength{startRating, startDeviation, startVolatility}

// idle returns the strength after some periods without a game. Nobody becomes less known than a newcomer.
func (s Strength) idle(periods int) Strength {
	growth := s.Volatility * scale
	s.Deviation = min(math.Sqrt(s.Deviation*s.Deviation+float64(periods)*growth*growth), startDeviation)
	return s
}

// evidence adds up one player's games in a period.
type evidence struct {
	// information is the inverse of step 3's variance, and surprise is the sum in step 4.
	information, surprise float64
}

func (e *evidence) add(own, opponent Strength, score float64) {
	phi := opponent.Deviation / scale
	weight := 1 / math.Sqrt(1+3*phi*phi/(math.Pi*math.Pi))
	expected := 1 / (1 + math.Exp(-weight*(own.Rating-opponent.Rating)/scale))
	e.information += weight * weight * expected * (1 - expected)
	e.surprise += weight * (score - expected)
}

// after returns the strength at the end of a period that had games: steps 5 to 8.
func (s Strength) after(e evidence) Strength {
	phi, sigma := s.Deviation/scale, s.volatilityAfter(e)
	variance := 1 / (1/(phi*phi+sigma*sigma) + e.information)
	return Strength{s.Rating + scale*variance*e.surprise, min(scale*math.Sqrt(variance), startDeviation), sigma}
}

// volatilityAfter is step 5, which finds a root by the Illinois algorithm.
func (s Strength) volatilityAfter(e evidence) float64 {
	if e.information == 0 { // the ratings were so far apart that a float holds no doubt
		return s.Volatility
	}
	phi, delta := s.Deviation/scale, e.surprise/e.information
	spread, start := phi*phi+1/e.information, 2*math.Log(s.Volatility)
	f := func(x float64) float64 {
		ex := math.Exp(x)
		return ex*(delta*delta-spread-ex)/(2*(spread+ex)*(spread+ex)) - (x-start)/(tau*tau)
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
	// A period adds at most a newcomer's uncertainty. Without a limit, hundreds of upsets a month would overflow.
	return min(math.Exp(a/2), startDeviation/scale)
}
