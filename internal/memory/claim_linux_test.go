//go:build !race

package memory

import (
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

// inCappedProcess runs the test again in a steered process with 256 MB to spare, and reports whether this is that one.
func inCappedProcess(t *testing.T) bool {
	t.Helper()
	if os.Getenv("CAPPED") == "" {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "CAPPED=1", "GOMAXPROCS=2")
		if out, err := child.CombinedOutput(); err != nil {
			t.Errorf("%v: %.600s", err, out)
		}
		return false
	}
	size := uint64(entry(read(os.DirFS("/"), "proc/self/status"), "VmData")<<10 + 256<<20)
	if err := unix.Setrlimit(unix.RLIMIT_DATA, &unix.Rlimit{Cur: size, Max: size}); err != nil {
		t.Fatal(err)
	}
	Steer()
	return true
}

func TestFreedSpaceInPiecesIsNoRoomForALargerOne(t *testing.T) {
	if !inCappedProcess(t) {
		return
	}
	var pieces [][]byte
	for unusedSpace() > 24<<20 {
		pieces = append(pieces, Make[byte](8<<20))
	}
	for k := 0; k < len(pieces); k += 2 {
		pieces[k] = nil
	}
	runtime.GC()
	size := unusedSpace() + 5*8<<20
	if err := Reserve(Bytes(size), UseMore, nil); err != nil {
		t.Fatal("the total should fit:", err)
	}
	made := make(chan []byte)
	go func() { made <- Make[byte](int(size)) }()
	select {
	case <-made:
		t.Error("the slice was made without room that is sure")
	case err := <-Exhausted():
		if !strings.Contains(err.Error(), "can be spared") {
			t.Error(err)
		}
	}
	runtime.KeepAlive(pieces)
}

func TestGarbageLeavesRoomForLargeSlices(t *testing.T) {
	if !inCappedProcess(t) {
		return
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		for range 50 {
			Make[byte](40 << 20)
		}
	}()
	select {
	case <-done:
	case err := <-Exhausted():
		t.Error(err)
	}
}
