package e2e

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// Each formula gives the matrix that Octave does. It is read as the start weights of a run that takes no step.
func TestConstantMatricesAreOctaves(t *testing.T) {
	const variables = "u = [1 -2 3]; v = u'; k = 2; u = -u;\n"
	formulas := []string{
		"[1 -2, 3 - 4, 5 -  6, 7-8]", "[1 - -2 +3 + 4]", "[u' v]", "[u; v']", "[u (k) -k]", "[k' k']",
		"[1/2 -3/4; 1 / 8, 1/3]", "1:4", "(1:3)'", "[1:3; 6:-2:1]", "[0:0.1:0.3, 5:4, 1 : 2]", "-0.3:.1:.3", "1:k+1",
		"-k:k", "eye(3)", "eye(2, 3)", "2*ones(k)-eye(k)", "[zeros(1,2) ones(1, 2)]", "-ones([2 3])'", "ones(k,3)/4",
		"1./u", "u.*u./2", "u.'", "v''", "(1+2)*3-4/8", "8/2/2-1-1", "[(1 -2) 3]", "[[1;2] [3;4]; 5 6]", "[[] 1e-3 2.E1]",
		"[true false]*-2", "[zeros(0,3); u]", "1:2:2.9",
	}
	dir, code := t.TempDir(), variables
	for _, formula := range formulas {
		code += "A = " + formula + `; printf("%d %d", size(A)); printf(" %.17g", A'); printf("\n");` + "\n"
	}
	answers := strings.Split(strings.TrimSpace(run(t, dir, "octave", "--no-gui", "--quiet", "--eval", code)), "\n")
	for k, formula := range formulas {
		want := strings.Fields(answers[k])
		script := fmt.Sprintf("%sA = %s;\nP = ones(%s, 9); T = [eye(%s, 9)];\n", variables, formula, want[1], want[0])
		if err := os.WriteFile(filepath.Join(dir, "a.m"), []byte(script), 0o600); err != nil {
			t.Fatal(err)
		}
		var got struct{ Weights [][]float64 }
		report := run(t, dir, binary, "train", "a.m", "--weights", "A", "--epochs", "0", "--json")
		if err := json.Unmarshal([]byte(report), &got); err != nil {
			t.Fatal(err)
		}
		for place, text := range want[2:] {
			value, _ := strconv.ParseFloat(text, 64)
			if columns := len(got.Weights[0]); math.Abs(got.Weights[place/columns][place%columns]-value) > 1e-15 {
				t.Errorf("%s = %v, but Octave has %v", formula, got.Weights, want[2:])
			}
		}
	}
}
