package cluster

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"runtime"
	"strings"

	"github.com/perceptron/perceptron/internal/message"
)

// A sparkLog keeps the end of what spark-submit prints.
type sparkLog struct {
	copy   io.Writer // may be nil
	notify func(*message.Message)
	tail   []byte
	waited bool
}

func (l *sparkLog) Write(p []byte) (int, error) {
	const kept = 32 << 10
	l.tail = append(l.tail[max(0, len(l.tail)-kept):], p...)
	if !l.waited && bytes.Contains(l.tail, []byte("has not accepted any resources")) {
		l.waited = true
		l.notify(message.New("spark:waiting"))
	}
	if l.copy != nil {
		_, _ = l.copy.Write(p) // A log that cannot be shown must not stop the job.
	}
	return len(p), nil
}

// explain boils a log or a stack trace down to its deepest cause. The id says what went wrong.
// The texts that it looks for are Spark's, Java's and the driver's, which are never translated.
func explain(id, trace string) error {
	var (
		workerError = regexp.MustCompile(`RuntimeError: (the worker [^{\n]*)\n`)
		thrown      = regexp.MustCompile(`(?m)^(?:Caused by: |: |Exception in thread "[^"]*" )?[\w.$]*(?:Exception|Error): (.+)`)
		routine     = regexp.MustCompile(`^\s|^\d\d/\d\d/\d\d \S+ (INFO|WARN) |^WARNING: |^Using |^(NOTE: )?Picked up |^$`)
		sqlMarks    = regexp.MustCompile(`^\[[A-Z_.]+\] | ?SQLSTATE: \w+`)
		fileRead    = regexp.MustCompile(`while reading file (\S+?)\.?\s`)
	)
	what, cause, next := message.New(id), "", message.New("spark:see_log")
	for line := range strings.Lines(trace) {
		line = strings.TrimRight(line, "\r\n")
		if match := thrown.FindStringSubmatch(line); match != nil && !strings.Contains(line, "User application exited") {
			cause = match[1]
		} else if cause == "" && !routine.MatchString(line) {
			cause = line
		}
	}
	if match := workerError.FindStringSubmatch(trace + "\n"); match != nil {
		cause = strings.TrimRight(match[1], ": ")
	} else if match := fileRead.FindStringSubmatch(trace); match != nil {
		what = message.New("spark:failed_to_read", "file", (&piece{File: match[1]}).name())
	}
	switch {
	case strings.HasPrefix(cause, "the worker cannot start"), strings.Contains(cause, errOtherRelease.Error()):
		next = message.New("spark:build_worker", "platform", runtime.GOOS+"/"+runtime.GOARCH)
	case strings.HasPrefix(cause, "the worker ended with status -9"), strings.Contains(cause, "out of memory"),
		strings.Contains(trace, "OutOfMemoryError"):
		next = message.New("spark:out_of_memory")
	case strings.Contains(cause, "JAVA_HOME"), strings.Contains(trace, "UnsupportedClassVersionError"):
		next = message.New("spark:needs_java")
	case strings.Contains(cause, "PATH_NOT_FOUND"):
		next = message.New("spark:check_path")
	}
	var why any = message.New("spark:no_cause")
	if cause = sqlMarks.ReplaceAllString(cause, ""); cause != "" {
		why = fmt.Sprintf("%.500s", cause)
	}
	return message.WithHint(message.At(what, why), next)
}
