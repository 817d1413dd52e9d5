package certificate_test

import (
	"bytes"
	"errors"
	"math/big"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/perceptron/perceptron/certificate"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/matrix"
)

// threeClasses is the data of the saved sample: -1,a / 0,b / 1,c, after a row with no label.
func threeClasses() certificate.Data {
	return certificate.Data{
		X:      &matrix.Matrix{Rows: 3, Cols: 1, Values: []float64{-1, 0, 1}},
		Labels: []feature.Label{{Classes: []string{"a", "b", "c"}}}, Y: [][]int32{{0, 1, 2}}, Numbers: []int{2, 3, 4},
	}
}

func sample(t testing.TB) ([]byte, *certificate.Certificate) {
	t.Helper()
	text, err := os.ReadFile("../testdata/saved/certificate-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	c, err := certificate.Read(bytes.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return text, c
}

func TestSavedSample(t *testing.T) {
	text, c := sample(t)
	if err := c.Verify(t.Context(), threeClasses()); err != nil {
		t.Error(err)
	}
	var again bytes.Buffer
	text = bytes.Replace(text, []byte(`"version": 1`), []byte(`"version": 3`), 1)
	if err := c.Write(&again); err != nil || !bytes.Equal(again.Bytes(), text) {
		t.Errorf("%v; written again it is\n%s", err, &again)
	}
}

// Each is sealed again, so it is the proofs that must fail.
func TestFalseProofs(t *testing.T) {
	type cert = certificate.Certificate
	for want, alter := range map[string]func(*cert){
		"neuron 1: the weights get row 3 wrong": func(c *cert) { c.Neurons[0].Planes[0].Bias = "0" },
		"argmax: the weights get row 2 wrong":   func(c *cert) { c.Argmax.Planes[1].Bias = "2" },
		"do not balance":                        func(c *cert) { c.Neurons[1].Witness[0].Share = "0.5000000000000000000000001" },
		"neuron 2: the rows of the witness":     func(c *cert) { c.Neurons[1].Witness = c.Neurons[1].Witness[1:] },
		"row 1 of the proof is not among":       func(c *cert) { c.Neurons[1].Witness[0].Row = 1 },
		"a positive share":                      func(c *cert) { c.Neurons[1].Witness[0].Share = "-1/2" },
		"another class as its rival":            func(c *cert) { c.Neurons[1].Witness[0].Rival = 0 },
		"is not a decimal":                      func(c *cert) { c.Neurons[1].Witness[0].Share = "1/0" },
		"the witness has no rows":               func(c *cert) { c.Neurons[0].Separable = false },
		"there are 0 planes":                    func(c *cert) { c.Neurons[1].Separable = true },
		"has 0 weights":                         func(c *cert) { c.Neurons[0].Planes[0].Weights = nil },
		"has 1 weights":                         func(c *cert) { c.Neurons[0].Planes[0].Inputs = []int{2} },
		"has 2 weights": func(c *cert) {
			c.Neurons[0].Planes[0].Inputs, c.Neurons[0].Planes[0].Weights = []int{1, 1}, []string{"5", "-2"}
		},
		"none is allowed":          func(c *cert) { c.NoBias = true },
		"the verdict is not":       func(c *cert) { c.Separable = false },
		"do not match the classes": func(c *cert) { c.Argmax = nil },
		`is for class "a"`:         func(c *cert) { c.Neurons[0].Positive = "b" },
	} {
		_, c := sample(t)
		alter(c)
		c.Seal()
		if err := c.Verify(t.Context(), threeClasses()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAnEditThatLeavesTheProofTrue(t *testing.T) {
	_, c := sample(t)
	c.Neurons[0].Planes[0].Weights[0] = "-3"
	if err := c.Verify(t.Context(), threeClasses()); !errors.Is(err, certificate.ErrAltered) {
		t.Error(err)
	}
}

func TestOtherData(t *testing.T) {
	_, c := sample(t)
	for name, alter := range map[string]func(*certificate.Data){
		"value":  func(d *certificate.Data) { d.X.Values[2] = 1.0000000000000002 },
		"label":  func(d *certificate.Data) { d.Y[0][0] = 1 },
		"class":  func(d *certificate.Data) { d.Labels[0].Classes[2] = "d" },
		"number": func(d *certificate.Data) { d.Numbers[0] = 1 },
	} {
		d := threeClasses()
		alter(&d)
		err := c.Verify(t.Context(), d)
		if !errors.Is(err, certificate.ErrOtherData) || !strings.Contains(err.Error(), "earlier release") {
			t.Errorf("another %s: %v", name, err)
		}
	}
}

// The floating filter and the sums by power of ten are held to one plain loop over fractions.
func TestPlanesAgainstFractions(t *testing.T) {
	values := []float64{0, 1, -1, 0.1, 0.2, -0.3, 0.30000000000000004, 1e150, -1e150, 1e-200, 5e-324, 1.7e308}
	weights := []string{"0", "1", "-1", "1/3", "-10/3", "0.1", "-0.3", "1e-150", "1e200", "-2.5e+3", "1e-400", "1e400"}
	rat := func(s string) *big.Rat { r, _ := new(big.Rat).SetString(s); return r }
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		reach := 3 + random.IntN(len(values)-2)
		x, plane := &matrix.Matrix{Rows: 1, Cols: 3}, certificate.Plane{Bias: weights[random.IntN(reach)]}
		net := rat(plane.Bias)
		for range x.Cols {
			v, w := values[random.IntN(reach)], weights[random.IntN(reach)]
			x.Values, plane.Weights = append(x.Values, v), append(plane.Weights, w)
			net.Add(net, new(big.Rat).Mul(rat(w), rat(strconv.FormatFloat(v, 'g', -1, 64))))
		}
		class := random.IntN(2)
		err := certificate.Proof{Separable: true, Planes: []certificate.Plane{plane}}.Check(t.Context(), x, []int{class}, 2, true)
		if (err == nil) != (net.Sign() == 2*class-1) {
			t.Fatalf("%v on %v of class %d: %v", plane, x.Values, class, err)
		}
	}
}

// Whatever is read, and however it is sealed, only the true verdicts may pass.
func FuzzVerify(f *testing.F) {
	text, _ := sample(f)
	f.Add(text)
	f.Add(bytes.Join(bytes.Fields(text), nil))
	f.Fuzz(func(t *testing.T, text []byte) {
		c, err := certificate.Read(bytes.NewReader(text))
		if err != nil {
			return
		}
		d := threeClasses()
		c.Data, c.NoBias = d.Fingerprint(), false
		if c.Seal(); c.Verify(t.Context(), d) != nil {
			return
		}
		if !c.Separable || !c.Argmax.Separable || !c.Neurons[0].Separable || c.Neurons[1].Separable || !c.Neurons[2].Separable {
			t.Errorf("a false verdict passed: %s", text)
		}
	})
}
