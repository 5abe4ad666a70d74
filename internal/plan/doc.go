// Package plan is the planner: it chooses the method that answers a question, and holds
// what a game remembers.
//
// # Solutions
//
// A solution is something known about a game: a theorem, nim-values, a quotient, a table. It
// says which needs it covers. A judge is a solution that says who wins a position, and a valuer
// gives its nim-value too (judge.go). That is enough for winning moves, sums, tables, sequences,
// binary games and counts. A solution may also offer a quicker way to one of these, or answer
// what winners cannot, such as a claim. Each such ability is a small interface, in the file of
// the question that asks for it.
//
// # Methods
//
// methods.go lists the three ways to come by a solution. A theorem needs no work. A search
// tries to produce one within an allowance of steps. An engine fills a table, at a cost that is
// known beforehand.
//
// A question states its need and calls find (planner.go), which returns the first known
// solution that covers the need and has the ability. If there is none, the searches compete
// with each other, and with the question's plain computation if it has one, such as the exact
// misère engine. Where an engine could answer, they have a small share of its cost first
// (engine.go), and so has the plain search of a user's rules (memo.go). The planner keeps what
// was found, and remembers which searches failed with how many steps.
//
// # Draws and remoteness
//
// A game with draws has one method, the backward search (backward.go), and its planner knows no
// other. What it is to find is a goal (backward_goal.go), for which it tries wider and wider
// horizons (backward_horizon.go). The same search gives the remoteness of any game.
//
// # Steps decide
//
// Searches count their work in steps (see [run.Meter]). The one that needs the fewest wins,
// whichever finishes first by the clock (competition.go). So the answer and its method are the
// same at any speed and with any number of threads. Only a stop, which the result reports, or a
// memory limit that the competitors must share, can make it otherwise.
package plan
