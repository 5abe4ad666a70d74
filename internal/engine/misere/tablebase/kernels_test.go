package tablebase

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func randomWords(random *rand.Rand, n int) []uint64 {
	words := make([]uint64, n)
	for i := range words {
		words[i] = []uint64{0, ^uint64(0), random.Uint64(), random.Uint64(), random.Uint64()}[random.IntN(5)]
	}
	return words
}

func bit(words []uint64, i int) uint64 { return words[i/64] >> (i % 64) & 1 }

func TestRowsAreUnitedAtEveryWidth(t *testing.T) {
	const rows = 9
	random := rand.New(rand.NewPCG(1, 1))
	for trial := range 200 {
		width, star := 1+trial/2%25, trial%2
		lost := matrix{width: width + random.IntN(3)}
		lost.words = randomWords(random, rows*lost.width)
		given := randomWords(random, rows*width)
		to, from, want := make([]uint32, 0, rows+lookAhead), make([]uint32, 0, rows+lookAhead), slices.Clone(given)
		for _, r := range random.Perm(rows)[:random.IntN(rows)] {
			source := random.IntN(rows)
			to, from = append(to, uint32(r)), append(from, uint32(source))
			for i := range 64 * width {
				want[r*width+i/64] |= bit(lost.row(source), i^star) << (i % 64)
			}
		}
		for _, k := range availableKernels() {
			won := matrix{slices.Clone(given), width}
			if k.orRows(&won, to, &lost, from, star == 1); !slices.Equal(won.words, want) {
				t.Fatalf("%T, width %d, star %d: got %x, want %x", k, width, star, won.words, want)
			}
		}
	}
}

func TestTilesTransposeAtEverySize(t *testing.T) {
	random, lanes := rand.New(rand.NewPCG(1, 2)), make([]lane, 200)
	for i := range lanes {
		lanes[i] = lane(randomWords(random, 4))
	}
	var columns []uint32
	for len(columns) < 32 {
		for range 4 {
			columns = append(columns, random.Uint32N(100))
		}
		for _, k := range availableKernels() {
			var got strip
			k.transpose(&got[0], lanes, columns)
			for row := range bundleRows {
				for i := range 2 * len(columns) {
					if want := lanes[2*int(columns[i/2])+i%2][row%4] >> (row / 4) & 1; got.words()[row]>>i&1 != want {
						t.Fatalf("%T, %d columns: bit %d of row %d is not %d", k, len(columns), i, row, want)
					}
				}
			}
		}
	}
}

func TestLanesAreGatheredAtEveryFold(t *testing.T) {
	random, lanes := rand.New(rand.NewPCG(1, 4)), make([]lane, 200)
	for i := range lanes {
		lanes[i] = lane(randomWords(random, 4))
	}
	for trial := range 160 {
		bits, star := 8<<(trial%4), trial/4%2
		columns := make([]uint32, []int{1, 32, 256, 1 + random.IntN(256)}[trial/8%4])
		var given strip
		copy(given.words()[:], randomWords(random, len(given.words())))
		want := given
		for j := range columns {
			columns[j] = random.Uint32N(100)
			for parity := range 2 {
				for row := range 4 * bits {
					set := lanes[2*int(columns[j])+(parity^star)][row%4] >> (row / 4) & 1
					at := j/32*4*bits + row
					want[at/bundleRows][j%32*2+parity][at%4] |= set << (at % bundleRows / 4)
				}
			}
		}
		for _, k := range availableKernels() {
			got := given
			if k.gather(&got, lanes, columns, bits, star == 1); got != want {
				t.Fatalf("%T, %d columns, %d bits, star %d: the tiles are wrong", k, len(columns), bits, star)
			}
		}
	}
}

func TestBitsAreExtractedAndDeposited(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	for trial := range 500 {
		mask, at := randomWords(random, trial%7), random.IntN(130)
		wide, packed := randomWords(random, len(mask)), randomWords(random, len(mask)+4)
		extracted, deposited, end := slices.Clone(packed), slices.Clone(wide), at
		for i := range 64 * len(mask) {
			if bit(mask, i) == 1 {
				extracted[end/64] ^= (bit(packed, end) ^ bit(wide, i)) << (end % 64)
				deposited[i/64] |= bit(packed, end) << (i % 64)
				end++
			}
		}
		extracted[end/64] &= 1<<(end%64) - 1
		for _, k := range availableKernels() {
			got := slices.Clone(packed)
			if k.extract(got, at, wide, mask); !slices.Equal(got, extracted) {
				t.Fatalf("%T, mask %x, from bit %d: extracted %x, want %x", k, mask, at, got, extracted)
			}
			got = slices.Clone(wide)
			if k.deposit(got, mask, packed, at); !slices.Equal(got, deposited) {
				t.Fatalf("%T, mask %x, from bit %d: deposited %x, want %x", k, mask, at, got, deposited)
			}
		}
	}
}
