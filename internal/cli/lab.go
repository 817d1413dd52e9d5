package cli

import (
	"cmp"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"sync"

	"github.com/perceptron/perceptron/internal/lab"
	"github.com/perceptron/perceptron/internal/lab/engine"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/option"
	"github.com/perceptron/perceptron/internal/request"
)

func (c *call) lab() error {
	labHost, labPort, _ := net.SplitHostPort(option.Find("addr").Default)
	host, port, err := net.SplitHostPort(c.Value("addr"))
	if _, notPort := strconv.ParseUint(port, 10, 16); err != nil || notPort != nil {
		return request.Usage("cli:bad_addr", "value", c.Value("addr"))
	}
	host = cmp.Or(host, labHost)
	config := lab.Config{Hosts: []string{host}}
	if len(c.args) > 0 {
		if config.Given, err = c.labFile(c.args[0]); err != nil {
			return err
		}
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil && !c.Given("addr") {
		c.note(message.New("cli:port_taken", "port", labPort))
		listener, err = net.Listen("tcp", net.JoinHostPort(labHost, "0"))
	}
	if err != nil {
		return message.WithHint(err, message.New("cli:other_addr"))
	}
	at := *listener.Addr().(*net.TCPAddr)
	if !at.IP.IsLoopback() {
		c.note(message.New("cli:no_password"))
		if name, err := os.Hostname(); err == nil {
			config.Hosts = append(config.Hosts, name)
		}
	}
	if at.IP.IsUnspecified() {
		at.IP = net.ParseIP(labHost)
	}
	url := "http://" + at.String() + "/"
	fmt.Fprintln(c.stdout, c.Text("cli:lab_is_at", "url", url))
	if !c.On("no-open") {
		go func() {
			if browser(url).Run() != nil {
				c.note(message.New("cli:no_browser"))
			}
		}()
	}
	return lab.Serve(c.ctx, listener, config)
}

// labFile returns a function that reads the file, so that no request names a path. A pipe is read only once.
func (c *call) labFile(path string) (func() (*lab.Given, error), error) {
	if _, err := c.Encoding(); err != nil {
		return nil, err
	}
	piped := path == "-" || isSpecial(path)
	read := func() (*lab.Given, error) {
		file := &lab.Given{File: engine.File{Name: c.nameOf(path), Flags: c.fileFlags()}, Lift: c.Value("lift"), Piped: piped}
		r, err := c.open(path)
		if err != nil {
			return nil, err
		}
		defer r.Close()
		file.Bytes, err = io.ReadAll(io.LimitReader(r, engine.MaxUpload+1))
		return file, err
	}
	if piped {
		read = sync.OnceValues(read)
	}
	file, err := read()
	if err == nil {
		_, err = file.Read(c.ctx)
	}
	return read, err
}

// fileFlags returns the flags on the command line that say how to read the file.
func (c *call) fileFlags() engine.Flags {
	flags := engine.Flags{}
	for _, o := range option.Table {
		if c.Given(o.Name) && o.ConcernsData() && o.Name != "lift" && o.Name != "threads" {
			flags[o.Name] = c.Values[o.Name]
		}
	}
	return flags
}

func browser(url string) *exec.Cmd {
	switch runtime.GOOS {
	case "darwin":
		return exec.Command("open", url)
	case "windows":
		return exec.Command("rundll32", "url.dll,FileProtocolHandler", url)
	}
	return exec.Command("xdg-open", url)
}
