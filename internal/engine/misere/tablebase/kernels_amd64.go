package tablebase

import "golang.org/x/sys/cpu"

// availableKernels lists the kernels that this CPU can run, the fastest first.
func availableKernels() []kernels {
	if x := &cpu.X86; !x.HasAVX2 || !x.HasBMI1 || !x.HasBMI2 || !x.HasPOPCNT {
		return []kernels{portable{}}
	}
	// Before Zen 3, which is family 0x19, AMD's PEXT and PDEP take some cycles for each bit.
	if id := signature(); id>>8&0xf == 0xf && 0xf+id>>20&0xff < 0x19 {
		return []kernels{avx2{}, portable{}}
	}
	return []kernels{bmi2{}, avx2{}, portable{}}
}

// avx2 are the kernels for 256-bit vectors.
type avx2 struct{ portable }

func (avx2) orRows(won *matrix, to []uint32, lost *matrix, from []uint32, star bool) {
	orRows256(&won.words[0], won.width, &lost.words[0], lost.width, to, from[:len(to)], star)
}

func (avx2) transpose(to *tile, lanes []lane, columns []uint32) { transpose256(to, &lanes[0], columns) }

func (avx2) gather(to *strip, lanes []lane, columns []uint32, bits int, star bool) {
	gather256(to, &lanes[0], columns, bits, star)
}

func (avx2) solve(lanes []lane, options []uint32) { solve256(lanes, &options[0]) }

// bmi2 are those, and kernels for a CPU on which PEXT and PDEP are quick.
type bmi2 struct{ avx2 }

func (bmi2) extract(to []uint64, at int, from, mask []uint64) {
	extract64(&to[at/64], at%64, from[:len(mask)], mask)
}

func (bmi2) deposit(to, mask, from []uint64, at int) { deposit64(to[:len(mask)], mask, &from[0], at) }

// signature is what CPUID says of the processor's family and model.
func signature() uint32

//go:noescape
func orRows256(won *uint64, width int, lost *uint64, stride int, to, from []uint32, star bool)

//go:noescape
func transpose256(to *tile, lanes *lane, columns []uint32)

//go:noescape
func gather256(to *strip, lanes *lane, columns []uint32, bits int, star bool)

//go:noescape
func solve256(lanes []lane, options *uint32)

//go:noescape
func extract64(to *uint64, at int, from, mask []uint64)

//go:noescape
func deposit64(to, mask []uint64, from *uint64, at int)
