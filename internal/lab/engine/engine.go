// Package engine answers the calls of the lab's page, behind a server or as WebAssembly in the page's own workers.
//
// The page holds the whole set-up and sends it with every call. The engine hands its points to package pipeline as a
// table, and its settings to package request as options. It keeps only a cache of runs, and opens no file.
package engine

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/perceptron/perceptron/internal/message"
)

// An Engine answers calls, also several at once. The zero value is ready.
type Engine struct{ runs cache }

// Call answers one call of the page. The request and the answer are JSON.
func (e *Engine) Call(ctx context.Context, name string, request []byte) ([]byte, error) {
	answer, err := e.dispatch(ctx, name, request)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, ErrTooSlow
	}
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(answer)
	if err != nil {
		return nil, message.New("lab:overflow")
	}
	return text, nil
}

func (e *Engine) dispatch(ctx context.Context, name string, request []byte) (any, error) {
	switch name {
	case "read":
		return decoded(ctx, request, read)
	case "verdict":
		return decoded(ctx, request, verdict)
	case "best":
		return decoded(ctx, request, best)
	case "steps":
		return decoded(ctx, request, e.steps)
	case "task":
		return decoded(ctx, request, e.task)
	case "mark":
		return decoded(ctx, request, e.mark)
	case "exercise":
		return decoded(ctx, request, freshExercise)
	case "look":
		return decoded(ctx, request, lookAt)
	case "frame":
		return decoded(ctx, request, e.frame)
	case "evaluate":
		return decoded(ctx, request, evaluate)
	case "download":
		return decoded(ctx, request, e.download)
	}
	return nil, errUnreadable
}

var errUnreadable = message.New("lab:unreadable")

func decoded[Request any](ctx context.Context, text []byte, answer func(context.Context, *Request) (any, error)) (any, error) {
	request := new(Request)
	if err := json.Unmarshal(text, request); err != nil {
		return nil, errUnreadable
	}
	return answer(ctx, request)
}
