package engine

import (
	"slices"
	"testing"
)

func TestProblemsAreReadAsBooksPrintThem(t *testing.T) {
	c := newClient(t)
	for _, problem := range []string{
		"(0.5, 1.5) 1\n(1, -2) 0\n(3, 4) 1\n",
		"(1/2, 3/2), 1\n(1, −2), 0\n(3, 4), 1",
		"x y t\n（0.5，1.5） 1\n（1，-2） 0\n（3，4） 1\n",
		"x1 = (0.5, 1.5)ᵀ, y1 = 1\nx2 = (1, -2)ᵀ, y2 = 0\nx3 = (3, 4)ᵀ, y3 = 1\n",
		"(0.5, 1.5) → yes\n(1, -2) → no\n(3, 4) → yes\n",
		"p1 = [0.5; 1.5], t1 = 1\np2 = [1; -2], t2 = 0\np3 = [3; 4], t3 = 1",
		"1. (0.5, 1.5) 1\n2. (1, -2) 0\n3. (3, 4) 1",
		"1/2 1.5 -> 1\n1 -2 -> 0\n3 4 -> 1",
		"x1 x2 | y\n0.5 1.5 | 1\n1 -2 | 0\n3 4 | 1",
		"first input\tb\tt\n1/2\t1.5\t1\n1\t-4/2\t0\n3\t4\t1\n",
		"P = [1/2 1 3; 3/2 -2 4];\nT = [1 0 1];",
	} {
		got := ask[Reading](c, "read", File{Name: "problem", Bytes: []byte(problem), Typed: true})
		if got.Failure != nil {
			t.Errorf("%q: %v", problem, got.Failure.Error["en"])
		} else if rows := string(text(got.Data.Rows)); rows != "[[0.5,1.5],[1,-2],[3,4]]" || !slices.Equal(got.Data.Y, []int{1, 0, 1}) {
			t.Errorf("%q gives %s of the classes %v", problem, rows, got.Data.Y)
		}
	}
}

func TestAScriptBringsItsSettings(t *testing.T) {
	got := newClient(t).read("a.m", "P = [0 0 1; 0 1 1];\nT = [-1 -1 1];\nW = [1 -0.5]; b = 2;\nfor i = 1:3\n a = hardlims(W*P(:,i) + b);\nend\n", nil)
	const want = `{"start":{"bias":[2],"weights":[[1,-0.5]]},"transfer":"hardlims"}`
	if settings := string(text(got.Settings)); settings != want || got.Origin != nil {
		t.Errorf("the settings are %s, and the origin is %v", settings, got.Origin)
	}
}
