package pipeline_test

import (
	"errors"
	"os"
	"slices"
	"testing"

	"github.com/perceptron/perceptron/certificate"
	"github.com/perceptron/perceptron/pipeline"
	"github.com/perceptron/perceptron/separate"
)

var certified = pipeline.Source{Name: "../testdata/saved/certificate.csv"}

func savedCertificate(t *testing.T, name string) *certificate.Certificate {
	t.Helper()
	file, err := os.Open("../testdata/saved/certificate-" + name + ".json")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	c, err := certificate.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestSavedCertificatesVerify(t *testing.T) {
	for _, name := range []string{"v2", "v3", "v3-cells"} {
		if _, err := pipeline.Verify(t.Context(), savedCertificate(t, name), certified); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// Each is sealed again, so it is the proof that must fail.
func TestDamagedProofsOfTheFewestErrors(t *testing.T) {
	for _, name := range []string{"v3", "v3-cells"} {
		for damage, alter := range map[string]func(*certificate.Fewest){
			"one more":     func(f *certificate.Fewest) { f.AtLeast++ },
			"both more":    func(f *certificate.Fewest) { f.AtLeast, f.AtMost = f.AtLeast+1, f.AtMost+1 },
			"one fewer":    func(f *certificate.Fewest) { f.AtLeast, f.AtMost, f.Wrong = 1, f.AtMost-1, f.Wrong[1:] },
			"another row":  func(f *certificate.Fewest) { f.Wrong[0]++ },
			"another bias": func(f *certificate.Fewest) { f.Bias = "1000000" },
			"no tree":      func(f *certificate.Fewest) { f.Tree = nil },
			"cut short":    func(f *certificate.Fewest) { f.Tree = f.Tree[:len(f.Tree)-1] },
			"too long":     func(f *certificate.Fewest) { f.Tree = append(f.Tree, 0) },
			"other rows": func(f *certificate.Fewest) {
				for k, b := range f.Tree {
					if b > 10 && b < 30 {
						f.Tree[k]++
					}
				}
			},
		} {
			c := savedCertificate(t, name)
			alter(c.Neurons[0].Fewest)
			c.Seal()
			if _, err := pipeline.Verify(t.Context(), c, certified); err == nil || errors.Is(err, certificate.ErrAltered) {
				t.Errorf("%s, %s: got %v", name, damage, err)
			}
		}
	}
}

func TestFewestErrorsHaveTheRowsOfTheFile(t *testing.T) {
	found := checkRows(t.Context(), t, "x,y/7,/0,a/1,a/2,b/3,a/4,a/8,c/9,c", separate.Options{FewestErrors: true})
	for k, want := range []int{1, 1, 0} {
		if f := found.Neurons[k].Fewest(); f.AtLeast != want || f.AtMost != want || !slices.Equal(f.Wrong, []int{4}[:want]) {
			t.Errorf("neuron %d: %+v", k, f)
		}
	}
}
