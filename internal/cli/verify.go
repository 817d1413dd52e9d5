package cli

import (
	"errors"

	"github.com/perceptron/perceptron/certificate"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/request"
	"github.com/perceptron/perceptron/pipeline"
)

func (c *call) verify() error {
	path := c.args[0]
	file, err := c.open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	proofs, err := certificate.Read(file)
	if err != nil {
		return message.At(path, err)
	}
	d, err := pipeline.Verify(c.ctx, proofs, c.dataSource())
	switch {
	case errors.Is(err, certificate.ErrOtherData):
		return message.WithHint(message.At(path, err), message.New("cli:name_checked_file"))
	case errors.Is(err, certificate.ErrAltered), err != nil && d != nil:
		return message.WithHint(message.At(path, err), message.New("cli:remake_certificate"))
	case err != nil:
		return err
	}
	c.note(request.Caveat(d))
	return c.print(c.Verified(path, proofs, d))
}
