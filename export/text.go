package export

import (
	"encoding/base64"
	"encoding/binary"
	"math"
	"strings"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/text"
)

// checkText refuses a model of free text, unless it is for Go and has no lift that needs a dense row.
func (p *plan) checkText(to Target) error {
	switch {
	case !p.FreeText():
	case to != Go:
		var names []string
		for _, c := range p.model.Encoder.Columns {
			if c.Vocabulary != nil {
				names = append(names, c.Name)
			}
		}
		return message.New("text:export_go_only", "option", message.Option{Name: "ignore", Value: strings.Join(names, ",")})
	case p.Inputs > p.FirstFourier():
		return message.New("text:export_lift")
	}
	return nil
}

// FreeText reports whether some column holds free text.
func (p *plan) FreeText() bool { return p.model.Encoder.HasText() }

// TextSource returns the code that turns a text into inputs, which is the library's own.
func (*plan) TextSource() string { return text.Source() }

// PackedWeights returns, in base64, the weights that are not 0. For each input it has a uvarint that counts them,
// and for each of those a uvarint for the neuron and the little-endian bits.
func (p *plan) PackedWeights() string {
	var packed, own []byte
	for j := range p.Inputs {
		n := 0
		own = own[:0]
		for k, w := range p.Weights {
			if w[j] != 0 {
				own = binary.LittleEndian.AppendUint64(binary.AppendUvarint(own, uint64(k)), math.Float64bits(w[j]))
				n++
			}
		}
		packed = append(binary.AppendUvarint(packed, uint64(n)), own...)
	}
	return base64.StdEncoding.EncodeToString(packed)
}
