package engine

import (
	"time"

	"github.com/perceptron/perceptron/internal/message"
)

// The limits on a call, which whatever carries it must apply.
const (
	MaxUpload = 32 << 20 // bytes of a file
	MaxTime   = 20 * time.Second
)

// The limits that docs/lab.md states.
const (
	maxTable   = 256 << 20 // bytes of a file once it is read
	maxRows    = 5000
	maxColumns = 1000
	maxCells   = 300_000 // rows × columns
	maxClasses = 30
	maxAsked   = 20
	maxName    = 1000 // bytes of a column's or class's name

	maxInputs   = 4000      // after the lift
	maxLifted   = 2_000_000 // rows × inputs after the lift
	maxEpochs   = 1000
	maxRecorded = 16_000_000    // numbers that one run may have to record
	maxProof    = 2_000_000_000 // multiply-adds for the verdict
	maxBest     = 500_000_000   // multiply-adds for the fewest errors
	quickBest   = 5_000_000     // for those that come with the verdict
	maxGram     = 8             // rows whose whole Gram matrix the page shows
)

// Limits are those that the page applies itself.
var Limits = map[string]int{
	"upload": MaxUpload, "rows": maxRows, "cells": maxCells, "classes": maxClasses, "epochs": maxEpochs,
	"asked": maxAsked, "byHand": byHand, "seconds": int(MaxTime.Seconds()),
}

// ErrTooSlow is the error of a call that has passed [MaxTime].
var ErrTooSlow = message.New("lab:too_slow", "seconds", MaxTime.Seconds())

// TooLarge returns the error for data of more than limit bytes.
func TooLarge(limit int64) error { return message.New("lab:too_large", "limit", limit>>20) }

// atMost refuses a count above its limit.
func atMost(limit, count int, what string) error {
	if count <= limit {
		return nil
	}
	return message.New("lab:too_many."+what, "n", count, "limit", limit, "hint", message.New("lab:too_large.hint"))
}
