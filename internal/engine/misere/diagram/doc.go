// Package diagram finds the exact outcomes of misère positions. It builds the
// set of all the P-positions that a question can come to, as a decision diagram.
// [Progress.Lines] and [Outcomes] need no set, so they put each [Question] to a
// [Chooser], which may answer it by a table instead.
//
// # Sets
//
// A position is a vector of counts: how many heaps of each size. Each heap that
// has a move gets a level, the largest on top; the others count for nothing. A
// node at a level lists a child for 0, 1, 2, … heaps of that size, as a prefix
// and a cycle, both as short as they can be. A set that does not depend on a
// level has no node there.
//
// The least heap that has a move is a star: its only move ends it. Two stars are
// as none in any company, so the bottom level keeps only their parity. Adding a
// star to each position of a set gives its flip, and a mark on a node's address
// stands for that, so a set and its flip share one record and one memo.
//
// A heap that Conway's rule proves equal to a sum of smaller ones gets no level,
// if the question is about whole positions. In 0.07 that is 13 of the first 20.
//
// # The recurrence
//
// There are four memoised operations.
//
//	shift(S, h)  the positions X with X + h in S
//	unite(S, …)  the union of any number of sets, taken at once
//	reach(S, h)  the union, over the options Y of h, of S shifted by each part of Y
//	solve(W, h)  the P-positions with heaps up to h, given the set W of
//	             those that some other move already wins
//
// At the bottom, an even number of stars is a P-position unless W has it, and
// otherwise an odd number is, unless W has that too. At level h, with W_k and P_k
// the children for k heaps of size h,
//
//	P_0 = solve(W_0, h−1)
//	P_k = solve(W_k ∪ reach(P_(k−1), h), h−1)
//
// and the list closes into a cycle when P_k and the phase of W_k repeat together.
// The answer is solve of the set that holds only the empty position, since in
// misère play a player with no move has won.
//
// # Budgets
//
// Where the misère quotient is infinite, some list never closes, so the
// positions must be bounded. A plan gives each heap a weight that no move
// raises: its beans and a toll, the least that a move takes for each heap that
// it adds. The budget is the weight of the question's position.
//
// Moves only make heaps smaller, so for each h the weight in heaps of h and more
// never grows either. The weight that the question has in heaps below h is thus
// the reserve of level h: budget that this level cannot use. The depth of a
// position is the least budget that holds it:
//
//	depth(k heaps of h, beside X) = k·weight(h) + max(reserve(h), depth(X))   for k > 0
//
// No move raises the depth. Every operation takes a budget, cuts a list at the
// first child that the budget does not hold, and passes what is left of the
// budget down to each child.
//
// If the weights would overflow, as they may when moves add beans, the plan is
// exact: the budget is so large that no list is cut, and every list must close.
//
// # One node for every budget
//
// A node has no budget. It is a set of positions of every size, and a list that
// was cut goes on by a guess. What has a budget is a result: a node, and the
// depth up to which it is right. A memo holds results, so it answers any later
// call with that budget or a smaller one.
//
// Nodes that agree within a budget must then be recognised as one. They form a
// trie, like words whose letter d is the set's positions of depth d. Each node
// has a split, and a parent: the oldest node that agrees with it at all depths
// below the split. So:
//
//   - The oldest node that agrees with a node within a budget is its first
//     ancestor with a split in that budget. Operands are replaced by these
//     before a memo is read.
//   - Two nodes first differ at the least split on the path between them.
//   - A list and a node first differ at a depth that follows from where their
//     children do.
//
// In a game with much order these paths are long. So the depths are cut into bands,
// and each node also points to its oldest ancestor in its own band.
//
// To intern a list, start from its first child. While the two first differ at a
// depth d within the budget, move to the node that branches off at d and agrees
// with the list there. A hash of the level, d and the oldest forms of the
// children finds the candidate, and comparing the list with it decides. If there
// is none, the list becomes a node with split d. This keeps about a tenth of the
// sets that exact budgets would. Cover automata rest on the same idea.
//
// # Memory
//
// Nodes are records in an arena with 32-bit addresses, and hold no pointers. The
// memos are open-addressed tables; a union's operands lie in a second arena, and
// are compared in full. Shifts and unions take most of the memory, and form a
// cache that is dropped whole when the job's limit is reached. Nodes and solves
// are kept until the end, when the nodes under the root are copied to a [Set].
//
// # Workers
//
// Each solve needs the one before, so solves cannot be shared out, but they are
// only about a hundredth of the operations. Every worker therefore runs the whole
// computation, on the same tables, and marks each shift and union as begun in its
// memo. A worker that meets such a mark turns to the other children first, and
// when it comes back either finds the result or joins in further down. No worker
// waits for another's result, and the first to finish ends the run.
//
// Workers that collide lose only time. A lost memo entry is worked out again. A lost branch of
// the trie gives twin nodes, whose first difference is then put too early, and
// that can only lower the depth up to which a result is taken to be right.
//
// # Stages
//
// Lines and [Binary] solve a series of growing questions, so that a stopped run
// keeps most of what it could have had. Each stage starts afresh, because nodes
// that were guessed for a small budget get in the way of a larger one. That also
// lets one worker begin the last stage while the others are on the one before.
// Sizes are planned by a forecast from the steps so far (growth.go).
//
// A [Progress] holds the finished stages of Lines, and the work so far on the next.
//
// # Counted steps
//
// Workers repeat some of each other's steps, so a diagram whose own steps are counted
// has only one. A large diagram of [Outcomes], and the last stage of a series, are
// charged a price instead (trial.go), and so may have them all. It is set by smaller
// diagrams with one worker, and so is the same with any number of threads.
package diagram
