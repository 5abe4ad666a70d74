// The kernels interface in kernels.go says what each of these must do.

#include "textflag.h"

// func signature() uint32
TEXT ·signature(SB), NOSPLIT, $0-4
	MOVL $1, AX
	XORL CX, CX
	CPUID
	MOVL AX, ret+0(FP)
	RET

#define SPREAD(word, x, y) \
	MOVQ         word, AX; \
	VMOVQ        AX, x;    \
	VPBROADCASTQ x, y

// The loops of orRows256 are written once for each of these pairs, which do or do not add a star.
#define KEEP_WORD(w)
#define KEEP(v, spare, even)

#define FLIP_WORD(w) \
	MOVQ w, R13;   \
	SHRQ $1, R13;  \
	ANDQ R12, w;   \
	ANDQ R12, R13; \
	LEAQ (R13)(w*2), w

#define FLIP(v, spare, even) \
	VPSRLQ $1, v, spare;       \
	VPAND  even, v, v;         \
	VPAND  even, spare, spare; \
	VPADDQ v, v, v;            \
	VPOR   spare, v, v

// ROWS points at the rows of won and lost that come so many bytes later in the lists.
#define ROWS(later, won, lost) \
	MOVL  later(R10)(CX*4), won;  \
	MOVL  later(R11)(CX*4), lost; \
	IMULQ R8, won;                \
	IMULQ R9, lost;               \
	ADDQ  DI, won;                \
	ADDQ  SI, lost

#define NEXT(loop) \
	INCQ CX;   \
	JNE  loop; \
	JMP  done

#define OR_ONE(loop, STAR) \
loop:                              \
	MOVL       124(R10)(CX*4), AX; \
	PREFETCHT0 (DI)(AX*8);         \
	MOVL       (R11)(CX*4), BX;    \
	MOVL       (R10)(CX*4), AX;    \
	IMULQ      R9, BX;             \
	MOVQ       (SI)(BX*1), BX;     \
	STAR(BX);                      \
	ORQ        BX, (DI)(AX*8);     \
	NEXT(loop)

// ENDS unites the first and the last vector of a row, which may overlap. DX is where the last starts.
#define ENDS(STAR, a, b, spare, even) \
	ROWS(0, AX, BX);       \
	VMOVDQU (BX), a;       \
	VMOVDQU (BX)(DX*1), b; \
	STAR(a, spare, even);  \
	STAR(b, spare, even);  \
	VPOR    (AX), a, a;    \
	VPOR    (AX)(DX*1), b, b

#define OR_ENDS(loop, STAR, a, b, spare, even) \
loop:                              \
	ROWS(48, AX, BX);              \
	PREFETCHT0 (AX)(DX*1);         \
	PREFETCHT0 (BX)(DX*1);         \
	ENDS(STAR, a, b, spare, even); \
	VMOVDQU    a, (AX);            \
	VMOVDQU    b, (AX)(DX*1);      \
	NEXT(loop)

// OR_LONG aligns the vectors between the ends. It stores the ends last, since a
// load that overlaps a recent store must wait for it.
#define OR_LONG(loop, vector, STAR) \
loop:                               \
	ROWS(12, R14, R15);             \
	PREFETCHT0 31(R14)(DX*1);       \
	PREFETCHT0 31(R15)(DX*1);       \
	ENDS(STAR, Y3, Y1, Y2, Y15);    \
	MOVQ       AX, R13;             \
	NEGQ       R13;                 \
	ANDQ       $31, R13;            \
vector:                             \
	PREFETCHT0 (R14)(R13*1);        \
	PREFETCHT0 (R15)(R13*1);        \
	VMOVDQU    (BX)(R13*1), Y0;     \
	STAR(Y0, Y2, Y15);              \
	VPOR       (AX)(R13*1), Y0, Y0; \
	VMOVDQU    Y0, (AX)(R13*1);     \
	ADDQ       $32, R13;            \
	CMPQ       R13, DX;             \
	JLT        vector;              \
	VMOVDQU    Y3, (AX);            \
	VMOVDQU    Y1, (AX)(DX*1);      \
	NEXT(loop)

// BY_WIDTH chooses a loop.
#define BY_WIDTH(one, small, middle, long) \
	CMPQ R8, $8;      \
	JEQ  one;         \
	LEAQ -16(R8), DX; \
	CMPQ R8, $32;     \
	JLE  small;       \
	LEAQ -32(R8), DX; \
	CMPQ R8, $64;     \
	JLE  middle;      \
	JMP  long

// func orRows256(won *uint64, width int, lost *uint64, stride int, to, from []uint32, star bool)
TEXT ·orRows256(SB), NOSPLIT, $0-81
	MOVQ won+0(FP), DI
	MOVQ width+8(FP), R8
	MOVQ lost+16(FP), SI
	MOVQ stride+24(FP), R9
	MOVQ to_base+32(FP), R10
	MOVQ to_len+40(FP), CX
	MOVQ from_base+56(FP), R11
	SHLQ $3, R8
	SHLQ $3, R9
	LEAQ (R10)(CX*4), R10
	LEAQ (R11)(CX*4), R11
	NEGQ CX                    // It counts up to 0.
	JEQ  done
	CMPB star+80(FP), $0
	JNE  starred
	BY_WIDTH(one, small, middle, long)
	OR_ONE(one, KEEP_WORD)
	OR_ENDS(small, KEEP, X0, X1, X2, X15)
	OR_ENDS(middle, KEEP, Y0, Y1, Y2, Y15)
	OR_LONG(long, vector, KEEP)

starred:
	SPREAD($0x5555555555555555, X15, Y15)
	MOVQ AX, R12
	BY_WIDTH(starredOne, starredSmall, starredMiddle, starredLong)
	OR_ONE(starredOne, FLIP_WORD)
	OR_ENDS(starredSmall, FLIP, X0, X1, X2, X15)
	OR_ENDS(starredMiddle, FLIP, Y0, Y1, Y2, Y15)
	OR_LONG(starredLong, starredVector, FLIP)

done:
	VZEROUPPER
	RET

// SWAP is the function swap.
#define SWAP(a, b, half, low) \
	VPSRLQ half, a, Y8;  \
	VPXOR  b, Y8, Y8;    \
	VPAND  low, Y8, Y8;  \
	VPXOR  Y8, b, b;     \
	VPSLLQ half, Y8, Y8; \
	VPXOR  Y8, a, a

#define COLUMN(offset, even, odd) \
	MOVL    offset(BX), AX;   \
	SHLQ    $6, AX;           \
	VMOVDQU (SI)(AX*1), even; \
	VMOVDQU 32(SI)(AX*1), odd

// WEAVE interleaves the vectors a and b into c and d.
#define WEAVE(LOW, HIGH, a, b, c, d) \
	LOW  b, a, c; \
	HIGH b, a, d

// func transpose256(to *tile, lanes *lane, columns []uint32)
// The first pass transposes squares of 8 by 8 bits, and the second squares of 8 by 8 bytes.
TEXT ·transpose256(SB), NOSPLIT, $0-40
	MOVQ to+0(FP), DI
	MOVQ lanes+8(FP), SI
	MOVQ columns_base+16(FP), BX
	MOVQ columns_len+24(FP), CX
	SPREAD($0x0f0f0f0f0f0f0f0f, X13, Y13)
	SPREAD($0x3333333333333333, X14, Y14)
	SPREAD($0x5555555555555555, X15, Y15)
	MOVQ DI, DX

bits:
	COLUMN(0, Y0, Y1)
	COLUMN(4, Y2, Y3)
	COLUMN(8, Y4, Y5)
	COLUMN(12, Y6, Y7)
	SWAP(Y0, Y4, $4, Y13)
	SWAP(Y1, Y5, $4, Y13)
	SWAP(Y2, Y6, $4, Y13)
	SWAP(Y3, Y7, $4, Y13)
	SWAP(Y0, Y2, $2, Y14)
	SWAP(Y1, Y3, $2, Y14)
	SWAP(Y4, Y6, $2, Y14)
	SWAP(Y5, Y7, $2, Y14)
	SWAP(Y0, Y1, $1, Y15)
	SWAP(Y2, Y3, $1, Y15)
	SWAP(Y4, Y5, $1, Y15)
	SWAP(Y6, Y7, $1, Y15)
	VMOVDQU Y0, (DX)
	VMOVDQU Y1, 32(DX)
	VMOVDQU Y2, 64(DX)
	VMOVDQU Y3, 96(DX)
	VMOVDQU Y4, 128(DX)
	VMOVDQU Y5, 160(DX)
	VMOVDQU Y6, 192(DX)
	VMOVDQU Y7, 224(DX)
	ADDQ    $256, DX
	ADDQ    $16, BX
	SUBQ    $4, CX
	JGT     bits
	MOVQ    $8, CX

bytes:
	VMOVDQU (DI), Y0
	VMOVDQU 512(DI), Y2
	VMOVDQU 1024(DI), Y4
	VMOVDQU 1536(DI), Y6
	WEAVE(VPUNPCKLBW, VPUNPCKHBW, Y0, 256(DI), Y8, Y12)
	WEAVE(VPUNPCKLBW, VPUNPCKHBW, Y2, 768(DI), Y9, Y13)
	WEAVE(VPUNPCKLBW, VPUNPCKHBW, Y4, 1280(DI), Y10, Y14)
	WEAVE(VPUNPCKLBW, VPUNPCKHBW, Y6, 1792(DI), Y11, Y15)
	WEAVE(VPUNPCKLWD, VPUNPCKHWD, Y8, Y9, Y0, Y2)
	WEAVE(VPUNPCKLWD, VPUNPCKHWD, Y10, Y11, Y1, Y3)
	WEAVE(VPUNPCKLWD, VPUNPCKHWD, Y12, Y13, Y4, Y6)
	WEAVE(VPUNPCKLWD, VPUNPCKHWD, Y14, Y15, Y5, Y7)
	WEAVE(VPUNPCKLDQ, VPUNPCKHDQ, Y0, Y1, Y8, Y9)
	WEAVE(VPUNPCKLDQ, VPUNPCKHDQ, Y2, Y3, Y10, Y11)
	WEAVE(VPUNPCKLDQ, VPUNPCKHDQ, Y4, Y5, Y12, Y13)
	WEAVE(VPUNPCKLDQ, VPUNPCKHDQ, Y6, Y7, Y14, Y15)
	WEAVE(VPUNPCKLQDQ, VPUNPCKHQDQ, Y8, Y12, Y0, Y1)
	WEAVE(VPUNPCKLQDQ, VPUNPCKHQDQ, Y9, Y13, Y2, Y3)
	WEAVE(VPUNPCKLQDQ, VPUNPCKHQDQ, Y10, Y14, Y4, Y5)
	WEAVE(VPUNPCKLQDQ, VPUNPCKHQDQ, Y11, Y15, Y6, Y7)
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 256(DI)
	VMOVDQU Y2, 512(DI)
	VMOVDQU Y3, 768(DI)
	VMOVDQU Y4, 1024(DI)
	VMOVDQU Y5, 1280(DI)
	VMOVDQU Y6, 1536(DI)
	VMOVDQU Y7, 1792(DI)
	ADDQ    $32, DI
	DECQ    CX
	JNE     bytes
	VZEROUPPER
	RET

// func gather256(to *strip, lanes *lane, columns []uint32, bits int, star bool)
// SI and R8 point at the lanes that become even and odd, and R10 is how far they are moved up.
TEXT ·gather256(SB), NOSPLIT, $0-49
	MOVQ    to+0(FP), DI
	MOVQ    lanes+8(FP), SI
	MOVQ    columns_base+16(FP), BX
	MOVQ    columns_len+24(FP), R11
	MOVQ    bits+40(FP), R9
	MOVBQZX star+48(FP), AX
	SHLQ    $5, AX
	LEAQ    32(SI), R8
	ADDQ    AX, SI
	SUBQ    AX, R8
	MOVQ    $-1, DX
	BZHIQ   R9, DX, DX
	SPREAD(DX, X15, Y15)
	XORL    R10, R10

word:
	SPREAD(R10, X14, Y14)
	MOVQ    DI, DX
	MOVQ    $32, CX
	CMPQ    R11, CX
	CMOVQLT R11, CX

column:
	MOVL    (BX), AX
	SHLQ    $6, AX
	VPAND   (SI)(AX*1), Y15, Y0
	VPAND   (R8)(AX*1), Y15, Y1
	VPSLLVQ Y14, Y0, Y0
	VPSLLVQ Y14, Y1, Y1
	VPOR    (DX), Y0, Y0
	VPOR    32(DX), Y1, Y1
	VMOVDQU Y0, (DX)
	VMOVDQU Y1, 32(DX)
	ADDQ    $64, DX
	ADDQ    $4, BX
	DECQ    CX
	JNE     column
	ADDQ    R9, R10
	ANDQ    $63, R10
	CMOVQEQ DX, DI
	SUBQ    $32, R11
	JGT     word
	VZEROUPPER
	RET

// func solve256(lanes []lane, options *uint32)
TEXT ·solve256(SB), NOSPLIT, $0-32
	MOVQ     lanes_base+0(FP), SI
	MOVQ     lanes_len+8(FP), DX
	MOVQ     options+24(FP), BX
	MOVQ     SI, DI
	VPCMPEQB Y2, Y2, Y2

column:
	VMOVDQU (DI), Y0
	VMOVDQU 32(DI), Y1
	MOVL    (BX), CX
	LEAQ    4(BX)(CX*4), BX
	NEGQ    CX
	JEQ     known

option:
	MOVL (BX)(CX*4), AX
	SHLQ $5, AX
	VPOR (SI)(AX*1), Y0, Y0
	XORQ $32, AX
	VPOR (SI)(AX*1), Y1, Y1
	INCQ CX
	JNE  option

known:
	VPANDN  Y0, Y1, Y1
	VPXOR   Y2, Y0, Y0
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	ADDQ    $64, DI
	SUBQ    $2, DX
	JGT     column
	VZEROUPPER
	RET

// func extract64(to *uint64, at int, from, mask []uint64)
// R8 is the word that is being filled, and CX counts bits from the start of to.
TEXT ·extract64(SB), NOSPLIT, $0-64
	MOVQ  to+0(FP), DI
	MOVQ  at+8(FP), CX
	MOVQ  from_base+16(FP), SI
	MOVQ  mask_base+40(FP), BX
	MOVQ  mask_len+48(FP), DX
	BZHIQ CX, (DI), R8
	XORL  R11, R11
	LEAQ  (SI)(DX*8), SI
	LEAQ  (BX)(DX*8), BX
	NEGQ  DX
	JEQ   done

word:
	MOVQ    (BX)(DX*8), R9
	MOVQ    (SI)(DX*8), AX
	PEXTQ   R9, AX, AX
	POPCNTQ R9, R9
	SHLXQ   CX, AX, R10
	ORQ     R10, R8
	MOVQ    R8, (DI)(R11*8)
	ROLQ    CX, AX
	XORQ    R10, AX          // the bits that did not fit
	ADDQ    R9, CX
	MOVQ    CX, R12
	SHRQ    $6, R12
	CMPQ    R11, R12
	CMOVQNE AX, R8
	MOVQ    R12, R11
	INCQ    DX
	JNE     word

done:
	MOVQ R8, (DI)(R11*8)
	RET

// func deposit64(to, mask []uint64, from *uint64, at int)
TEXT ·deposit64(SB), NOSPLIT, $0-64
	MOVQ to_base+0(FP), DI
	MOVQ mask_base+24(FP), BX
	MOVQ mask_len+32(FP), DX
	MOVQ from+48(FP), SI
	MOVQ at+56(FP), CX
	LEAQ (DI)(DX*8), DI
	LEAQ (BX)(DX*8), BX
	NEGQ DX
	JEQ  done

word:
	MOVQ    CX, R11
	SHRQ    $6, R11
	SHRXQ   CX, (SI)(R11*8), AX
	MOVQ    8(SI)(R11*8), R10
	ADDQ    R10, R10
	MOVQ    CX, R12
	NOTQ    R12
	SHLXQ   R12, R10, R10
	ORQ     R10, AX
	MOVQ    (BX)(DX*8), R9
	PDEPQ   R9, AX, AX
	ORQ     AX, (DI)(DX*8)
	POPCNTQ R9, R9
	ADDQ    R9, CX
	INCQ    DX
	JNE     word

done:
	RET
