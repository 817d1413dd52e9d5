package e2e

import (
	"debug/elf"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

// kernelTests builds the tests of the kernels for arm64.
func kernelTests(t *testing.T, tags string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "kernel.test")
	run(t, root, "env", "CGO_ENABLED=0", "GOOS=linux", "GOARCH=arm64", "go", "test", "-c", "-tags", tags, "-o", path, "./internal/kernel")
	return path
}

func TestNEONMatchesTheNaiveLoops(t *testing.T) {
	if got := run(t, root, "qemu-aarch64", kernelTests(t, ""), "-test.v"); !strings.Contains(got, "--- PASS: TestDots") {
		t.Errorf("the tests did not run:\n%s", got)
	}
}

// kernelAddresses returns the addresses of package kernel's code in a program, in the form that qemu takes.
func kernelAddresses(t *testing.T, program string) string {
	t.Helper()
	file, err := elf.Open(program)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	symbols, err := file.Symbols()
	if err != nil {
		t.Fatal(err)
	}
	var ranges []string
	for _, s := range symbols {
		if elf.ST_TYPE(s.Info) == elf.STT_FUNC && strings.Contains(s.Name, "/internal/kernel.") {
			ranges = append(ranges, fmt.Sprintf("%#x+%#x", s.Value, s.Size))
		}
	}
	return strings.Join(ranges, ",")
}

// instructionsARow counts what one turn of a benchmark executes, less its setting up.
func instructionsARow(t *testing.T, program, benchmark string) int {
	t.Helper()
	const rows = 16
	count := func(turns string) int {
		return strings.Count(run(t, root, "env", "QEMU_SINGLESTEP=1", "QEMU_ONE_INSN_PER_TB=1", "qemu-aarch64",
			"-d", "exec,nochain", "-D", "/dev/stdout", "-dfilter", kernelAddresses(t, program),
			program, "-test.run=^$", "-test.bench=Row/^"+benchmark+"$", "-test.benchtime="+turns), "Trace ")
	}
	return (count("2x") - count("1x")) / rows
}

// With -v this prints the table in docs/benchmarks.md. Unlike times, the counts are the same on every machine.
func TestNEONTakesFewerInstructions(t *testing.T) {
	neon, twins := kernelTests(t, ""), kernelTests(t, "purego")
	for _, benchmark := range []string{
		"Next-10", "Next-100", "Next-784", "NextSparse-100", "Dots-784", "Axpy-100", "Scale-100", "Rescale-100",
	} {
		fast, plain := instructionsARow(t, neon, benchmark), instructionsARow(t, twins, benchmark)
		t.Logf("| %s | %d | %d | %.1f× |", benchmark, fast, plain, float64(plain)/float64(fast))
		if fast <= 0 || fast >= plain {
			t.Errorf("%s takes %d instructions a row, and its twin %d", benchmark, fast, plain)
		}
	}
}
