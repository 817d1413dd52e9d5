// Package lab serves the browser lab: one embedded page, and the calls that package engine answers.
// [Page] gives the same page to a static site.
package lab

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"path"
	"strings"
	"sync"

	"github.com/perceptron/perceptron/internal/lab/engine"
	"github.com/perceptron/perceptron/internal/message"
)

const (
	maxRequest  = 8 << 20                           // bytes of a call
	maxWithFile = maxRequest + engine.MaxUpload/3*4 // of one that may hold a file, in base 64
	maxAtWork   = 4
)

// Config is what the command line says of a lab.
type Config struct {
	Hosts []string // names that the lab answers to, besides loopback and its own address

	// Given returns the file to open with, as it is now. It may be nil.
	Given func() (*Given, error)
}

// Given is the file that the command names.
type Given struct {
	engine.File
	Lift  string `json:"lift"`
	Piped bool   `json:"piped"` // whether no command could read it again
}

type server struct {
	Config
	engine engine.Engine
	slots  chan struct{} // one for each call at work
}

// New returns the lab's handler.
func New(c Config) http.Handler {
	s := &server{Config: c, slots: make(chan struct{}, maxAtWork)}
	mux := http.NewServeMux()
	mux.Handle("GET /", pageFiles(Host{Given: c.Given != nil}))
	mux.Handle("POST /api/given", s.call(maxRequest, s.given))
	mux.Handle("POST /api/read", s.call(maxWithFile, s.engine.Call))
	mux.Handle("POST /api/download", s.call(maxWithFile, s.engine.Call))
	for _, name := range []string{"verdict", "look", "frame", "steps", "task", "mark", "exercise", "evaluate"} {
		mux.Handle("POST /api/"+name, s.call(maxRequest, s.engine.Call))
	}
	return s.guard(mux)
}

// pageTypes are fixed, since the system's own table may be wrong and browsers run no mistyped module.
var pageTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8",
	".svg": "image/svg+xml", ".bin": "application/octet-stream",
}

func pageFiles(host Host) http.Handler {
	page := sync.OnceValues(func() (map[string][]byte, error) { return Page(context.Background(), host) })
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/")
		if name == "" {
			name = "index.html"
		}
		switch files, err := page(); {
		case err != nil:
			refuse(w, http.StatusInternalServerError, err)
		case files[name] == nil:
			http.NotFound(w, r)
		default:
			w.Header().Set("Content-Type", pageTypes[path.Ext(name)])
			_, _ = w.Write(files[name])
		}
	})
}

// An action answers the call of that name. The request and the answer are JSON.
type action func(ctx context.Context, name string, request []byte) ([]byte, error)

func (s *server) given(context.Context, string, []byte) ([]byte, error) {
	if s.Given == nil {
		return nil, message.New("lab:no_file")
	}
	file, err := s.Given()
	if err != nil {
		return nil, err
	}
	return json.Marshal(file)
}

// call runs an action within the limits on size, time and calls at work.
func (s *server) call(limit int64, act action) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength > limit {
			refuse(w, http.StatusRequestEntityTooLarge, engine.TooLarge(limit))
			return
		}
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
		if errors.As(err, new(*http.MaxBytesError)) {
			refuse(w, http.StatusRequestEntityTooLarge, engine.TooLarge(limit))
			return
		}
		if err == nil {
			body, err = s.work(r, act, body)
		}
		if err != nil {
			refuse(w, http.StatusUnprocessableEntity, err)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(body)
	})
}

func (s *server) work(r *http.Request, act action, body []byte) ([]byte, error) {
	ctx, cancel := context.WithTimeout(r.Context(), engine.MaxTime)
	defer cancel()
	select {
	case s.slots <- struct{}{}:
		defer func() { <-s.slots }()
		return act(ctx, path.Base(r.URL.Path), body)
	case <-ctx.Done():
		return nil, engine.ErrTooSlow
	}
}

func refuse(w http.ResponseWriter, status int, err error) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(engine.Refusal(err))
}
