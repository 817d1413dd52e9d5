package pipeline

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/perceptron/perceptron/certificate"
)

// Version 1 took this file's row numbers for an input, which today's rules leave out.
func TestVersion1CertificateFindsItsColumns(t *testing.T) {
	const stem = "../testdata/saved/certificate-v1-counter"
	saved, _ := os.ReadFile(stem + ".json")
	c, err := certificate.Read(strings.NewReader(string(saved)))
	if err != nil {
		t.Fatal(err)
	}
	d, err := Verify(t.Context(), c, Source{Name: stem + ".csv"})
	if err != nil || !slices.Equal(d.Encoder.Names(), []string{"case", "x", "z"}) {
		t.Fatalf("got %v", err)
	}

	rows, _ := os.ReadFile(stem + ".csv")
	other := filepath.Join(t.TempDir(), "other.csv")
	if err := os.WriteFile(other, []byte(strings.Replace(string(rows), ",a", ",b", 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Verify(t.Context(), c, Source{Name: other}); !errors.Is(err, certificate.ErrOtherData) {
		t.Errorf("with one label changed, got %v", err)
	}
}

// Version 2 read every column here but the first otherwise: the genes, booleans, sentences, twin and signs.
func TestVersion2CertificateOutlivesItsGuesses(t *testing.T) {
	const stem = "../testdata/saved/certificate-v2-guesses"
	saved, _ := os.ReadFile(stem + ".json")
	c, err := certificate.Read(strings.NewReader(string(saved)))
	if err != nil {
		t.Fatal(err)
	}
	rows, _ := os.ReadFile(stem + ".csv")
	for _, src := range []Source{{Name: stem + ".csv"}, textSource("piped.csv", string(rows))} {
		if _, err := Verify(t.Context(), c, src); err != nil {
			t.Errorf("%s: %v", src.Name, err)
		}
	}
}
