package pipeline

import (
	"context"

	"github.com/perceptron/perceptron/table"
)

// An aheadReader reads the next part of a file while the one before is in use.
type aheadReader struct {
	table.Reader
	reading chan struct{} // closed once next and err are set; nil if no read was begun
	next    *table.Table
	err     error
}

func (r *aheadReader) Read(ctx context.Context, kinds []table.Kind, limit int) (t *table.Table, err error) {
	if r.reading == nil {
		t, err = r.Reader.Read(ctx, kinds, limit)
	} else {
		r.wait()
		t, err, r.next, r.reading = r.next, r.err, nil, nil
	}
	if err == nil && limit > 0 {
		r.reading = make(chan struct{})
		go func() {
			defer close(r.reading)
			r.next, r.err = r.Reader.Read(ctx, kinds, limit)
		}()
	}
	return t, err
}

func (r *aheadReader) wait() {
	if r.reading != nil {
		<-r.reading
	}
}

func (r *aheadReader) Notices() []*Message {
	r.wait()
	return r.Reader.Notices()
}

func (r *aheadReader) Close() error {
	r.wait()
	return r.Reader.Close()
}
