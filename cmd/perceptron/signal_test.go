//go:build unix

package main

import (
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

func TestASignalLeavesNoFileHalfWritten(t *testing.T) {
	// A signal that this process catches is not ignored by its children, even under nohup.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	defer signal.Reset(syscall.SIGHUP)
	model := filepath.Join(t.TempDir(), "model.json")
	if err := exec.CommandContext(t.Context(), "perceptron", "train", "../../examples/and.csv", "-o", model).Run(); err != nil {
		t.Fatal(err)
	}
	for _, sent := range []os.Signal{syscall.SIGTERM, syscall.SIGHUP} {
		folder := t.TempDir()
		files := func() int {
			entries, _ := os.ReadDir(folder)
			return len(entries)
		}
		cmd := exec.CommandContext(t.Context(), "perceptron", "predict", model, "-", "-o", filepath.Join(folder, "out.csv"))
		if _, err := cmd.StdinPipe(); err != nil { // It stays silent.
			t.Fatal(err)
		}
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		for end := time.Now().Add(time.Minute); files() == 0; time.Sleep(10 * time.Millisecond) {
			if time.Now().After(end) {
				t.Fatal("the command began no file")
			}
		}
		_ = cmd.Process.Signal(sent)
		_ = cmd.Wait()
		if status := cmd.ProcessState.ExitCode(); status != 130 || files() > 0 {
			t.Errorf("%v: exit status %d, and %d files left", sent, status, files())
		}
	}
}
