// Package bitset holds sets of inputs, at a bit for each. A pass over millions of them takes time for those in the set.
package bitset

import (
	"iter"
	"math/bits"
)

// A Set has j if bit j%64 of word j/64 is set.
type Set []uint64

// New returns an empty set with room for the numbers below n.
func New(n int) Set { return make(Set, (n+63)/64) }

// Grown returns s with room for the numbers below n.
func (s Set) Grown(n int) Set { return append(s, New(max(0, n-64*len(s)))...) }

// Has reports whether s has j, for which it must have room.
func (s Set) Has(j int) bool { return s[j>>6]>>(j&63)&1 == 1 }

// Add adds numbers that s has room for.
func (s Set) Add(members []int32) {
	for _, j := range members {
		s[j>>6] |= 1 << (j & 63)
	}
}

// AddRange adds the numbers from one up to another.
func (s Set) AddRange(from, to int) {
	for j := from; j < to; j = (j/64 + 1) * 64 {
		s[j/64] |= (1<<(to-j) - 1) << (j % 64)
	}
}

// Union returns s with the members of other.
func (s Set) Union(other Set) Set {
	s = s.Grown(64 * len(other))
	for k, word := range other {
		s[k] |= word
	}
	return s
}

// Len counts the members.
func (s Set) Len() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// All yields the members in order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for k, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(64*k + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// List returns the members in order.
func (s Set) List() []int32 {
	members := make([]int32, 0, s.Len())
	for j := range s.All() {
		members = append(members, int32(j))
	}
	return members
}

// Ranks returns the place in [Set.List] of each of some members.
func (s Set) Ranks(members []int32) []int32 {
	before, ranks := make([]int32, len(s)+1), make([]int32, len(members))
	for k, word := range s {
		before[k+1] = before[k] + int32(bits.OnesCount64(word))
	}
	for k, j := range members {
		ranks[k] = before[j>>6] + int32(bits.OnesCount64(s[j>>6]&(1<<(j&63)-1)))
	}
	return ranks
}
