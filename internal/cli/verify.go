package cli

import (
	"errors"
	"os"

	"github.com/perceptron/perceptron/certificate"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/request"
	"github.com/perceptron/perceptron/pipeline"
)

func (c *call) verify() error {
	path := c.args[0]
	proofs, err := loadCertificate(path)
	if err != nil {
		return err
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

func loadCertificate(path string) (*certificate.Certificate, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	c, err := certificate.Read(file)
	if err != nil {
		return nil, message.At(path, err)
	}
	return c, nil
}
