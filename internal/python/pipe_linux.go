package python

import (
	"os"

	"golang.org/x/sys/unix"
)

// widen gives a pipe the most room that any user may ask for, so that its ends seldom wait for each other.
func widen(pipe *os.File) { _, _ = unix.FcntlInt(pipe.Fd(), unix.F_SETPIPE_SZ, 1<<20) }
