//go:build light

package engine

import (
	"context"
	"errors"
)

// figureFile is left out of the engine that a static site loads first.
func (*recording) figureFile(context.Context, *runRequest) (*download, error) {
	return nil, errors.ErrUnsupported
}
