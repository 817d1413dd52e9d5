package kernel

import "github.com/perceptron/perceptron/internal/memory"

// Columns hold the weights of many neurons input by input, so that a sparse row reads one run of memory
// for each value, not one place for each value and neuron. Rows must be longer than 16, as only those are summed in lanes.
type Columns struct {
	neurons int
	columns []column
	dense   []float64 // the dense columns, end to end
	lanes   []float64 // for each lane, every neuron's sum
}

// A column is one cache line. A rare input has few weights that are not 0, and lists them; any other is dense.
type column struct {
	listed  int32 // how many; or less than 0, for the complement of where it starts in dense
	neurons [5]int32
	weights [5]float64
}

// NewColumns copies w, which has a row for each neuron.
func NewColumns(w [][]float64) *Columns {
	c := &Columns{neurons: len(w), columns: make([]column, len(w[0]))}
	const together = 512 // columns, which stay in the cache
	for from := 0; from < len(c.columns); from += together {
		for k, row := range w {
			for j, v := range row[from:min(from+together, len(row))] {
				if v != 0 {
					c.set(int32(from+j), int32(k), v)
				}
			}
		}
	}
	return c.Share()
}

// Share returns a reader of the same weights for another goroutine.
func (c *Columns) Share() *Columns {
	shared := *c
	shared.lanes = make([]float64, lanes*c.neurons)
	return &shared
}

func (c *Columns) set(j, neuron int32, v float64) {
	col := &c.columns[j]
	if col.listed < 0 {
		c.denseOf(col)[neuron] = v
		return
	}
	at := int32(0)
	for at < col.listed && col.neurons[at] != neuron {
		at++
	}
	if int(at) < len(col.neurons) {
		col.neurons[at], col.weights[at], col.listed = neuron, v, max(col.listed, at+1)
		return
	}
	col.listed = ^int32(len(c.dense))
	c.growDense()
	all := c.denseOf(col)
	for at, k := range col.neurons {
		all[k] = col.weights[at]
	}
	all[neuron] = v
}

// growDense adds a dense column of zeros. The room is large from the first, as huge pages make it quicker to read.
func (c *Columns) growDense() {
	const leastRoom = 1 << 20
	length := len(c.dense) + c.neurons
	if old := c.dense; length > cap(old) {
		c.dense = memory.Floats(min(max(2*length, leastRoom), len(c.columns)*c.neurons))
		copy(c.dense, old)
		memory.Release(old)
	}
	c.dense = c.dense[:length]
}

func (c *Columns) denseOf(col *column) []float64 { return c.dense[^col.listed:][:c.neurons] }

// Dots sets dst[k] to the [SparseDot] of neuron k and the row.
func (c *Columns) Dots(dst, x []float64, index []int32) {
	const ahead = 3
	n := c.neurons
	clear(c.lanes)
	for _, j := range index {
		Prefetch(c.columns[j : j+1])
	}
	for k, j := range index {
		if later := &c.columns[index[min(k+ahead, len(index)-1)]]; later.listed < 0 {
			Prefetch(c.denseOf(later))
		}
		col, lane, v := &c.columns[j], c.lanes[int(j&(lanes-1))*n:][:n], x[k]
		if col.listed < 0 {
			Axpy(lane, v, c.denseOf(col))
			continue
		}
		// A spare place has the weight 0, which is quicker to add than a list's end is to guess.
		for at, neuron := range &col.neurons {
			lane[neuron] += float64(v * col.weights[at])
		}
	}
	// The additions of sumLanes, for all neurons at once: so many lanes, from one place to another.
	for _, add := range [...]struct{ to, from, lanes int }{{0, 4, 4}, {8, 12, 4}, {0, 8, 4}, {0, 2, 2}, {0, 1, 1}} {
		Axpy(c.lanes[add.to*n:][:add.lanes*n], 1, c.lanes[add.from*n:])
	}
	copy(dst, c.lanes[:n])
}

// Copy takes over the weights w of one neuron, at the given inputs.
func (c *Columns) Copy(neuron int, w []float64, index []int32) {
	for _, j := range index {
		c.set(j, int32(neuron), w[j])
	}
}
