// Package engine answers the calls of the lab's page, behind a server or as WebAssembly in the page's own workers.
//
// The page holds the whole set-up and sends it with every call. The engine hands its points to package pipeline as a
// table, and its settings to package request as options. It keeps only the latest run, and opens no file.
package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"sync/atomic"

	"github.com/perceptron/perceptron/internal/message"
)

// An Engine answers calls, also several at once. The zero value is ready.
type Engine struct {
	latest atomic.Pointer[recording] // so that a step costs no training
}

// Call answers one call of the page. The request and the answer are JSON.
func (e *Engine) Call(ctx context.Context, name string, request []byte) ([]byte, error) {
	act, found := map[string]action{
		"read": decoding(read), "evaluate": decoding(evaluate), "download": decoding(e.download),
		"verdict": decoding(verdict), "look": decoding(lookAt),
		"frame": decoding(e.frame), "steps": decoding(e.steps),
		"task": decoding(e.task), "mark": decoding(e.mark), "exercise": decoding(freshExercise),
	}[name]
	if !found {
		return nil, errUnreadable
	}
	answer, err := act(ctx, request)
	switch err = cmp.Or(ctx.Err(), err); {
	case errors.Is(err, context.DeadlineExceeded):
		return nil, ErrTooSlow
	case err != nil:
		return nil, err
	}
	text, err := json.Marshal(answer)
	if err != nil {
		return nil, message.New("lab:overflow")
	}
	return text, nil
}

// A runRequest is that of any call about a run. Each call reads the fields that it needs.
type runRequest struct {
	Setup    json.RawMessage  `json:"setup"`
	View     view             `json:"view"`
	Step     int              `json:"step"` // any that the run lacks means its last
	Language message.Language `json:"language"`

	What   string `json:"what"`   // to download: data, command, model, or the format of a trace or a figure
	Titles []Text `json:"titles"` // for a figure: of the points that the view asks about
	Bytes  []byte `json:"bytes"`  // for a model: those of the set-up's origin
}

var errUnreadable = message.New("lab:unreadable")

type action func(ctx context.Context, request []byte) (any, error)

func decoding[Request, Answer any](answer func(context.Context, *Request) (Answer, error)) action {
	return func(ctx context.Context, text []byte) (any, error) {
		request := new(Request)
		if json.Unmarshal(text, request) != nil {
			return nil, errUnreadable
		}
		return answer(ctx, request)
	}
}
