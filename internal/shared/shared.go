// Package shared gives tests their data: the public files that may not be copied into the project, and a made-up table.
package shared

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// start is the folder of the package under test, noted before any test can leave it.
var start, _ = os.Getwd()

// Data returns the path of a file in ../shared/data, beside the checkout.
// It skips the test where that folder is absent.
func Data(t testing.TB, name string) string {
	t.Helper()
	for dir := start; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		data := filepath.Join(filepath.Dir(dir), "shared", "data")
		if _, err := os.Stat(data); err == nil {
			return filepath.Join(data, name)
		}
	}
	t.Skip("the public data files are not in ../shared/data")
	return ""
}

// Claims returns a CSV table of that many trips, about 1% of which end in a claim. No kind of trip is more likely
// to than not, so accuracy alone gives no reason to rank them. The agency and the plan give an AUC of about 0.87.
// The numbers add nothing to that, and the premium can serve as a sample weight.
func Claims(rows int, seed uint64) string {
	rng := rand.New(rand.NewPCG(seed, 24))
	var text strings.Builder
	text.WriteString("agency,plan,days,sales,fee,premium,claim\n")
	for range rows {
		agency, plan, claim := rng.IntN(6), rng.IntN(5), 0
		logit := -7 + []float64{0, 3.5, 0, 2, 0, 0}[agency] + []float64{1.2, 1.2, 0, 0, 0}[plan]
		if rng.Float64() < 1/(1+math.Exp(-logit)) {
			claim = 1
		}
		days, sales := math.Exp(3+rng.NormFloat64()), math.Exp(3+rng.NormFloat64())
		if agency == 1 {
			sales *= 5
		}
		fee, premium := sales*rng.Float64(), 500+rng.IntN(1000)
		fmt.Fprintf(&text, "a%d,p%d,%.0f,%.0f,%.0f,%d,%d\n", agency, plan, days, sales, fee, premium, claim)
	}
	return text.String()
}
