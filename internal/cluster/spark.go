package cluster

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	_ "embed"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/perceptron/perceptron/internal/message"
)

//go:embed driver.py
var driver []byte

// A Submission says how to start Spark.
type Submission struct {
	Master  string    // "": as Spark is configured
	Options []string  // more for spark-submit
	Worker  string    // the binary for the executors; "": this one
	Log     io.Writer // gets all that Spark prints; may be nil
	Notify  func(*message.Message)
}

// Validate returns a [*perceptron.OptionError] for options of spark-submit that would part the driver from this process.
func (s *Submission) Validate() error {
	words := " " + strings.ReplaceAll(strings.Join(s.Options, " "), "=", " ") + " "
	switch {
	case strings.Contains(words, " --master "):
		return optionError("spark:master_after_dash")
	case strings.Contains(words, " --deploy-mode cluster ") || strings.Contains(words, "spark.submit.deployMode cluster "):
		return optionError("spark:deploy_mode")
	case len(s.Options) > 0 && !strings.HasPrefix(s.Options[0], "-"):
		return optionError("spark:not_option", "word", s.Options[0])
	}
	return nil
}

// Spark is the [Engine] that a running spark-submit gives.
type Spark struct {
	local bool // whether the master is known to be this machine
	dir   string
	log   *sparkLog
	stop  context.CancelFunc
	ended chan struct{} // closed when spark-submit has
	state *os.ProcessState

	link net.Conn
	in   *bufio.Reader
}

func findSubmit() (string, error) {
	program, why := "spark-submit", message.New("spark:not_on_path")
	if home := os.Getenv("SPARK_HOME"); home != "" {
		program, why = filepath.Join(home, "bin", program), message.New("spark:not_in_home", "home", home)
	}
	path, err := exec.LookPath(program)
	if err != nil {
		return "", message.New("spark:not_found", "why", why)
	}
	return path, nil
}

// Submit starts the driver, and waits for it to call back on the loopback interface. The caller must close the result.
func Submit(ctx context.Context, sub Submission) (_ *Spark, err error) {
	program, err := findSubmit()
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	defer listener.Close()
	s := &Spark{
		local: strings.HasPrefix(sub.Master, "local"),
		log:   &sparkLog{copy: sub.Log, notify: sub.Notify},
		ended: make(chan struct{}),
	}
	if s.dir, err = os.MkdirTemp("", "perceptron-spark-"); err != nil {
		return nil, err
	}
	secret := rand.Text()
	if err = s.furnish(sub.Worker, listener.Addr().(*net.TCPAddr).Port, secret); err == nil {
		err = s.launch(ctx, program, sub)
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(s.dir))
	}
	go func() {
		<-s.ended
		listener.Close()
	}()
	if s.link, err = accept(listener, secret); err != nil {
		s.Close()
		return nil, cmp.Or(ctx.Err(), s.failure("spark:did_not_start"))
	}
	s.in = bufio.NewReader(s.link)
	return s, nil
}

// furnish writes the driver's files. Its folder is private, as its arguments would not be.
func (s *Spark) furnish(worker string, port int, secret string) (err error) {
	if worker == "" {
		if worker, err = os.Executable(); err != nil {
			return err
		}
	}
	binary, err := os.ReadFile(worker)
	if err != nil {
		return message.New("spark:cannot_ship", "cause", err)
	}
	worker = filepath.Join(s.dir, "perceptron")
	call, err := json.Marshal(map[string]any{"port": port, "secret": secret, "worker": worker})
	return errors.Join(err,
		os.WriteFile(worker, binary, 0o700),
		os.WriteFile(filepath.Join(s.dir, "driver.py"), driver, 0o600),
		os.WriteFile(filepath.Join(s.dir, "call.json"), call, 0o600))
}

// patience is how long Spark gets to stop before it is made to.
const patience = 20 * time.Second

func (s *Spark) launch(ctx context.Context, program string, sub Submission) error {
	args := []string{"--name", "perceptron", "--deploy-mode", "client"}
	if sub.Master != "" {
		args = append(args, "--master", sub.Master)
	}
	args = append(append(args, sub.Options...), filepath.Join(s.dir, "driver.py"), filepath.Join(s.dir, "call.json"))
	ctx, s.stop = context.WithCancel(ctx)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = s.log, s.log, patience
	if runtime.GOOS != "windows" {
		cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) } // Spark then frees its executors.
	}
	if s.local {
		// The user's own settings come later, and so win.
		// Spark 4 is built with Scala 2.13, and its local cluster must be told so.
		cmd.Env = append([]string{"SPARK_LOCAL_IP=127.0.0.1", "SPARK_SCALA_VERSION=2.13"}, os.Environ()...)
	}
	if err := cmd.Start(); err != nil {
		s.stop()
		return err
	}
	go func() {
		_ = cmd.Wait() // The state and the log say more.
		s.state = cmd.ProcessState
		close(s.ended)
	}()
	return nil
}

// accept returns the first caller that knows the secret.
func accept(listener net.Listener, secret string) (net.Conn, error) {
	for {
		link, err := listener.Accept()
		if err != nil {
			return nil, err
		}
		said := make([]byte, len(secret))
		_ = link.SetReadDeadline(time.Now().Add(patience))
		if _, err := io.ReadFull(link, said); err == nil && subtle.ConstantTimeCompare(said, []byte(secret)) == 1 {
			return link, link.SetReadDeadline(time.Time{})
		}
		link.Close()
	}
}

// Close ends the driver, and waits for spark-submit.
func (s *Spark) Close() {
	if s.link != nil {
		s.link.Close()
		select {
		case <-s.ended:
		case <-time.After(patience):
		}
	}
	s.stop()
	<-s.ended
	_ = os.RemoveAll(s.dir)
}

// failure explains why spark-submit, which has ended, did so. If a signal ended it, its log holds no cause.
func (s *Spark) failure(what string) error {
	const bySignal = 128 // Java exits with this plus the number of the signal.
	if s.state != nil && (!s.state.Exited() || s.state.ExitCode() > bySignal && s.state.ExitCode() < 255) {
		return explain(what, s.state.String())
	}
	return explain(what, string(s.log.tail))
}

// order has the driver do something, and decodes what it found into result.
func (s *Spark) order(ctx context.Context, order map[string]any, request []byte, result any) (replies [][]byte, _ error) {
	defer context.AfterFunc(ctx, func() { s.link.Close() })()
	body, err := json.Marshal(order)
	if err != nil {
		return nil, err
	}
	err = errors.Join(writeFrame(s.link, 0, body), writeFrame(s.link, 0, request))
	for key := replyKey; err == nil && key == replyKey; {
		if key, body, err = readFrame(s.in); key == replyKey {
			replies = append(replies, body)
		}
	}
	var outcome struct{ Error string }
	if err == nil {
		err = errors.Join(json.Unmarshal(body, &outcome), json.Unmarshal(body, &result))
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		s.Close()
		return nil, s.failure("spark:driver_stopped")
	case outcome.Error != "":
		return nil, explain("spark:failed", outcome.Error)
	}
	return replies, nil
}

// Open implements [Engine]. Under a local master, a path that exists is not a pattern, nor on another file system.
func (s *Spark) Open(ctx context.Context, in Input) (*Opened, error) {
	data, patternSign := in.Data, regexp.MustCompile(`[][{}*?\\]`)
	// Spark takes the characters of a URL as they stand.
	if u, err := url.Parse(data); err == nil && u.Scheme == "file" && u.Host == "" {
		if _, err := os.Stat(u.Path); err == nil {
			data = "file://" + patternSign.ReplaceAllString(u.Path, `\$0`)
		}
	} else if path, err := filepath.Abs(data); err == nil && s.local {
		if _, err := os.Stat(data); err == nil {
			data = "file:///" + patternSign.ReplaceAllString(strings.TrimPrefix(filepath.ToSlash(path), "/"), `\$0`)
		}
	}
	opened := new(Opened)
	order := map[string]any{"do": "open", "data": data, "format": in.Format, "whole": in.Whole, "as_version_1": in.AsVersion1}
	_, err := s.order(ctx, order, nil, opened)
	return opened, err
}

// Start implements [Engine].
func (s *Spark) Start(ctx context.Context, request []byte, keep bool) error {
	_, err := s.order(ctx, map[string]any{"do": "start", "keep": keep}, request, nil)
	return err
}

// Collect implements [Engine].
func (s *Spark) Collect(ctx context.Context, partitions []int) ([][]byte, error) {
	return s.order(ctx, map[string]any{"do": "collect", "partitions": partitions}, nil, nil)
}

// Advance implements [Engine].
func (s *Spark) Advance(ctx context.Context, partitions int) error {
	_, err := s.order(ctx, map[string]any{"do": "advance", "partitions": partitions}, nil, nil)
	return err
}
