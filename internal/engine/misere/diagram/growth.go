package diagram

import (
	"math"
	"slices"
)

// A Cost is the job's steps for a question of some size.
type Cost struct {
	Size  int
	Steps float64
}

// Growth is the costs of some questions that differ only in size, from the smallest up.
type Growth []Cost

// with is the growth with one more cost.
func (g Growth) with(c Cost) Growth {
	i, found := slices.BinarySearchFunc(g, c.Size, func(c Cost, size int) int { return c.Size - size })
	if found {
		return slices.Concat(g[:i], Growth{c}, g[i+1:])
	}
	return slices.Concat(g[:i], Growth{c}, g[i:])
}

// At forecasts the steps for a size from those of the largest. It takes them to go
// as a power of the size, and that power to go on rising if it has risen. So it fits a
// polynomial, an exponential, and the partition numbers between the two.
func (g Growth) At(size int) float64 {
	if len(g) == 0 {
		return math.Inf(1)
	}
	last, power, rise := g[len(g)-1], 4.0, 0.0
	if latest, middle, earlier := g.power(); len(earlier) > 0 {
		if before, start, rest := earlier.power(); len(rest) > 0 {
			rise = min(max(math.Log(latest/before)/math.Log(middle/start), 0), 1)
		}
		power = latest * math.Pow(float64(last.Size)/middle, rise)
	}
	way := math.Log(float64(size) / float64(last.Size))
	if rise > 0 {
		way = math.Expm1(rise*way) / rise
	}
	return (last.Steps + 1) * math.Exp(power*way)
}

// isFlat says whether the last cost grew by less than its size did, as it does once every list closes.
func (g Growth) isFlat() bool {
	before, last := g[len(g)-2], g[len(g)-1]
	return last.Steps*float64(before.Size) < before.Steps*float64(last.Size)
}

// power is that of the last stretch of sizes that is long enough to tell. It also gives
// the middle of the stretch, and the costs up to its start, which are none if there is no such stretch.
func (g Growth) power() (power, middle float64, earlier Growth) {
	last := g[len(g)-1]
	for i, c := range slices.Backward(g) {
		if stretch := float64(last.Size) / float64(c.Size); stretch > 1.05 {
			power = math.Log((last.Steps+1)/(c.Steps+1)) / math.Log(stretch)
			return max(2, power), float64(c.Size) * math.Sqrt(stretch), g[:i+1]
		}
	}
	return 0, 0, nil
}
