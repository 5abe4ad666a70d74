package tablebase

import "unsafe"

// A strip is the tiles of one cache line of each row in a bundle.
type strip [stripWords]tile

const stripWords = 8

// words are those of a strip whose tiles are not lanes.
func (s *strip) words() *[stripWords * bundleRows]uint64 {
	return (*[stripWords * bundleRows]uint64)(unsafe.Pointer(s))
}

// load takes so many words of so many rows, from the start of a matrix.
func (s *strip) load(m matrix, rows, count int) {
	if m.width == 1 {
		copy(s.words()[:rows], m.words)
		return
	}
	for j := range count {
		words, from := s.words()[j*bundleRows:][:rows], m.words[j:]
		for r := range words {
			words[r] = from[r*m.width]
		}
	}
}

// store is the inverse of load, where a row's words lie span apart in the strip.
func (s *strip) store(m matrix, rows, count, span int) {
	words := s.words()
	switch {
	case m.width == 1:
		copy(m.words, words[:rows])
	case count == stripWords:
		for r := range rows {
			word := func(j int) uint64 { return words[uint(r+j*span)%uint(len(words))] }
			to := (*[stripWords]uint64)(m.words[r*m.width:])
			to[0], to[1], to[2], to[3] = word(0), word(1), word(2), word(3)
			to[4], to[5], to[6], to[7] = word(4), word(5), word(6), word(7)
		}
	default:
		for j := range count {
			to := m.words[j:]
			for r, word := range words[j*span:][:rows] {
				to[r*m.width] = word
			}
		}
	}
}
