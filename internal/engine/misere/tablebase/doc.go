// Package tablebase finds the misère outcome of every position up to a weight,
// at one bit for each. It shares nothing between positions, so its cost is known
// before it starts, and it beats a decision diagram where a game has little order.
//
// # The layout
//
// Heaps come in kinds, each with a weight that no move raises. Kind 0 is the star,
// which weighs nothing, and of which only the parity counts. The next few kinds are
// small, and the rest are large. The large heaps of a position give its row, and
// the small heaps and the parity give its column.
//
// Both are numbered in one way: by weight, then by the number of heaps from the
// most to the fewest, and then in lexicographic order from the largest heap. So:
//
//   - A move leads to an earlier row, or to an earlier column of the same row.
//   - A row has just the columns that its weight leaves room for, and they come first.
//   - Adding a heap keeps the order. So the positions that hold a given heap are, in
//     order, all the positions with that heap added, and no rank is ever computed (order.go).
//
// The rows of one weight and one number of heaps form a block. They have one length,
// and no move leads from one of them to another.
//
// # The sweep
//
// A bit is set once its position is known to have a winning move. The blocks are
// finished in order, each in two phases.
//
// First the rows are solved: their P-positions are found, and written once for each
// union of shifts. The shift by T, for some small heaps T, has a bit for X if X + T is a
// P-position. A union has the shifts by all that one heap can leave beside the same
// large heaps. There are two ways.
//
//   - Most rows go in bundles of 256 (bundle.go). They are transposed, so that a lane
//     holds one position of small heaps beside each of the 256. A column is won where
//     the lane of one of its options is lost. Each shift is a choice of lanes,
//     and each union of them is transposed back.
//   - The lightest blocks have a few very long rows, which are solved singly
//     (single.go). The columns that hold a kind form a mask. Taking a heap of that
//     kind away is to extract the bits in the mask, and adding one is to deposit them.
//
// Then the block is pushed. For the moves from a large heap h to large heaps A and
// any small ones, the union of each row X + A is ORed into the row X + h.
// After that nothing needs the block, and it is dropped.
//
// Threads share out the rows in the first phase, and in the second the rows that
// are pushed to, a cacheful at a time. Bits are only ever set, and each that is set is true. So a sweep
// that is stopped anywhere can go on from its unfinished blocks as they stand.
//
// # Kernels
//
// The inner loops are the methods of the kernels interface. kernels.go has them in
// Go, and kernels_amd64.s for AVX2 and BMI2. The steps do not depend on which runs.
package tablebase
