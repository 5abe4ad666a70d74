package tablebase

import "math/bits"

// A lane holds one bit of each row of a bundle. That of row 4j + i is bit j of word i.
type lane = [4]uint64

// A tile is 64 lanes, or their transpose, which is one word of each row in order.
type tile = [64]lane

const tileColumns = 32

// lookAhead is how far past the end of its lists orRows may read, to fetch rows before it needs them.
const lookAhead = 32

// kernels are the inner loops. Every set gives the same results as [portable].
type kernels interface {
	// orRows ORs row from[i] of lost into row to[i] of won, which is no wider. With
	// a star, the two bits of each column change places. No row is in to twice.
	orRows(won *matrix, to []uint32, lost *matrix, from []uint32, star bool)

	// transpose takes the two lanes of each of 4 to 32 columns, a multiple of four.
	// The bits of the result that no column gives may be anything.
	transpose(to *tile, lanes []lane, columns []uint32)

	// gather ORs the two lanes of each of 1 to 256 columns into the tiles in turn; with a star, they
	// change places. It takes so many low bits of each word: 8, 16, 32 or 64. If those
	// do not fill a word, the next 32 columns go above them in the same tile.
	gather(to *strip, lanes []lane, columns []uint32, bits int, star bool)

	// solve turns the lanes of each column in turn from positions that are known to
	// be won into P-positions. For each column the options give their number, and
	// then the lane of each that goes with an even number of stars.
	solve(lanes []lane, options []uint32)

	// extract writes the bits of from that are in the mask, in order, from a bit
	// of to on. It keeps the bits below, and clears the rest of the last word.
	extract(to []uint64, at int, from, mask []uint64)

	// deposit ORs the bits of from, from one on, into the bits of to that are in the mask.
	// It may read one word more than it needs.
	deposit(to, mask, from []uint64, at int)
}

// portable are the kernels in plain Go.
type portable struct{}

const evenBits = 0x5555555555555555

// flip adds a star to each position of a word.
func flip(word uint64) uint64 { return word&evenBits<<1 | word>>1&evenBits }

func (portable) orRows(won *matrix, to []uint32, lost *matrix, from []uint32, star bool) {
	from = from[:len(to)]
	dst, width, src, stride := won.words, won.width, lost.words, lost.width
	switch {
	case width == 1 && !star:
		for i, r := range to {
			dst[r] |= src[int(from[i])*stride]
		}
	case width == 1:
		for i, r := range to {
			dst[r] |= flip(src[int(from[i])*stride])
		}
	case !star:
		for i, r := range to {
			row := dst[int(r)*width:][:width]
			for j, word := range src[int(from[i])*stride:][:width] {
				row[j] |= word
			}
		}
	default:
		for i, r := range to {
			row := dst[int(r)*width:][:width]
			for j, word := range src[int(from[i])*stride:][:width] {
				row[j] |= flip(word)
			}
		}
	}
}

// A square of bits is transposed in six rounds, each of which swaps the corners of
// squares of one size. Three are done on each eight words while they are in registers.
func (portable) transpose(to *tile, lanes []lane, columns []uint32) {
	for i := range len(lane{}) {
		var t [64]uint64
		for k := range len(columns) / 4 {
			const low4, low2, low1 = 0x0F0F0F0F0F0F0F0F, 0x3333333333333333, evenBits
			var w [8]uint64
			for j, c := range columns[4*k:][:4] {
				w[2*j], w[2*j+1] = lanes[2*c][i], lanes[2*c+1][i]
			}
			a, e := swap(w[0], w[4], 4, low4)
			b, f := swap(w[1], w[5], 4, low4)
			c, g := swap(w[2], w[6], 4, low4)
			d, h := swap(w[3], w[7], 4, low4)
			a, c = swap(a, c, 2, low2)
			b, d = swap(b, d, 2, low2)
			e, g = swap(e, g, 2, low2)
			f, h = swap(f, h, 2, low2)
			out := (*[8]uint64)(t[8*k:])
			out[0], out[1] = swap(a, b, 1, low1)
			out[2], out[3] = swap(c, d, 1, low1)
			out[4], out[5] = swap(e, f, 1, low1)
			out[6], out[7] = swap(g, h, 1, low1)
		}
		for k := range 8 {
			const low32, low16, low8 = 0x00000000FFFFFFFF, 0x0000FFFF0000FFFF, 0x00FF00FF00FF00FF
			a, e := swap(t[k], t[k+32], 32, low32)
			b, f := swap(t[k+8], t[k+40], 32, low32)
			c, g := swap(t[k+16], t[k+48], 32, low32)
			d, h := swap(t[k+24], t[k+56], 32, low32)
			a, c = swap(a, c, 16, low16)
			b, d = swap(b, d, 16, low16)
			e, g = swap(e, g, 16, low16)
			f, h = swap(f, h, 16, low16)
			to[k][i], to[k+8][i] = swap(a, b, 8, low8)
			to[k+16][i], to[k+24][i] = swap(c, d, 8, low8)
			to[k+32][i], to[k+40][i] = swap(e, f, 8, low8)
			to[k+48][i], to[k+56][i] = swap(g, h, 8, low8)
		}
	}
}

func swap(a, b uint64, half uint, low uint64) (uint64, uint64) {
	differ := (a>>half ^ b) & low
	return a ^ differ<<half, b ^ differ
}

func (portable) gather(to *strip, lanes []lane, columns []uint32, bits int, star bool) {
	low := ^uint64(0) >> (64 - bits)
	for j, c := range columns {
		even, odd := &lanes[2*c], &lanes[2*c+1]
		if star {
			even, odd = odd, even
		}
		at := j / tileColumns * bits
		pair := to[at/64][j%tileColumns*2:]
		for i := range even {
			pair[0][i] |= even[i] & low << (at % 64)
			pair[1][i] |= odd[i] & low << (at % 64)
		}
	}
}

func (portable) solve(lanes []lane, options []uint32) {
	for bit := 0; bit+1 < len(lanes); bit += 2 {
		even, odd, count := lanes[bit], lanes[bit+1], options[0]
		for _, option := range options[1:][:count] {
			a, b := &lanes[option], &lanes[option^1]
			even = lane{even[0] | a[0], even[1] | a[1], even[2] | a[2], even[3] | a[3]}
			odd = lane{odd[0] | b[0], odd[1] | b[1], odd[2] | b[2], odd[3] | b[3]}
		}
		for i := range even { // An odd number of stars has a move to an even number.
			lanes[bit][i], lanes[bit+1][i] = ^even[i], even[i]&^odd[i]
		}
		options = options[1+count:]
	}
}

// firstRun gives the lowest run of ones in a mask, where it starts, and its length.
func firstRun(mask uint64) (run uint64, start, length int) {
	run = mask &^ (mask + mask&-mask)
	return run, bits.TrailingZeros64(run), bits.OnesCount64(run)
}

func (portable) extract(to []uint64, at int, from, mask []uint64) {
	to[at/64] &= 1<<(at%64) - 1
	for i, m := range mask {
		word, count := uint64(0), 0
		for m != 0 {
			run, start, length := firstRun(m)
			word |= from[i] & run >> start << count
			m, count = m^run, count+length
		}
		to[at/64] |= word << (at % 64)
		if at%64+count >= 64 {
			to[at/64+1] = word >> (64 - at%64)
		}
		at += count
	}
}

func (portable) deposit(to, mask, from []uint64, at int) {
	for i, m := range mask {
		word := from[at/64]>>(at%64) | from[at/64+1]<<(64-at%64)
		for m != 0 {
			run, start, length := firstRun(m)
			to[i] |= word << start & run
			m, word, at = m^run, word>>length, at+length
		}
	}
}
