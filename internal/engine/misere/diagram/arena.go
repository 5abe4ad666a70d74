package diagram

import (
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/lastbean/lastbean/internal/base/run"
)

// A ref is the address of a record in an arena: its chunk, then its word.
type ref uint32

const (
	chunkBits  = 22
	firstChunk = 1 << 10 // words; small, so that tiny questions stay cheap
)

// An arena holds records that never move and are never freed. Each worker
// fills a chunk of its own, so only taking a chunk needs the lock.
type arena struct {
	chunks [1 << (32 - chunkBits)]unsafe.Pointer
	mu     sync.Mutex
	count  int
	words  int
}

// A cursor is the unused end of a worker's chunk.
type cursor struct {
	next ref
	left int
}

func (a *arena) at(r ref) unsafe.Pointer {
	return unsafe.Add(a.chunks[r>>chunkBits], r%(1<<chunkBits)*4)
}

// room makes sure that a record of this many words fits at the cursor.
func (a *arena) room(job *run.Job, c *cursor, words int) error {
	if words < c.left {
		return nil
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	size := max(words+1, min(max(firstChunk, a.words/4), 1<<chunkBits))
	if size > 1<<chunkBits || a.count == len(a.chunks) {
		return run.ErrMemory
	}
	chunk, err := run.Table[uint32](job, size)
	if err != nil {
		return err
	}
	a.chunks[a.count] = unsafe.Pointer(&chunk[0])
	*c = cursor{ref(a.count << chunkBits), size}
	a.count++
	a.words += size
	return nil
}

func (a *arena) bytes() int64 {
	a.mu.Lock()
	defer a.mu.Unlock()
	return 4 * int64(a.words)
}

func (c *cursor) advance(words int) {
	c.next += ref(words)
	c.left -= words
}

// A head is the start of a node's record. The children follow it.
type head struct {
	split  depth // the first depth at which the set differs from parent
	parent node  // the oldest node that agrees with this one below split
	elder  node  // its oldest ancestor whose split is in the same band, or else itself
	mirror depth // the first depth at which the set differs from its flip
	level  int32
	start  uint16 // the children from here on repeat for ever
	width  uint16
}

const headWords = int(unsafe.Sizeof(head{}) / 4)

// recordWords is the room for a node, rounded so that addresses leave the marks free.
func recordWords(width int) int { return (headWords + width + int(marks)) &^ int(marks) }

func (e *engine) head(n node) *head { return (*head)(e.nodes.at(ref(n &^ marks))) }

func (h *head) kids() []node {
	return unsafe.Slice((*node)(unsafe.Add(unsafe.Pointer(h), 4*headWords)), h.width)
}

// A stack lends scratch space to a recursion. Setting used back to an earlier
// value frees all that was taken since.
type stack[T any] struct {
	items []T
	used  int
}

// take gives n items of any content, or nil if the memory limit forbids it.
// Slices that were taken earlier keep the old buffer, so nothing is copied.
func (s *stack[T]) take(w *worker, n int) []T {
	for s.used+n > len(s.items) {
		if items, err := run.Table[T](w.job, 2*(s.used+n)+64); err == nil {
			s.items = items
		} else if w.forget(err); w.done.Load() {
			return nil
		}
	}
	s.used += n
	return s.items[s.used-n : s.used : s.used]
}

// plainWords is for filling a table that no other worker can see yet.
func plainWords(words []atomic.Uint64) []uint64 {
	return unsafe.Slice((*uint64)(unsafe.Pointer(&words[0])), len(words))
}
