package chart

import (
	"compress/zlib"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func TestPDFLeadsToItsParts(t *testing.T) {
	d := xorRows()
	out, _ := written(t, must(Boundary(modelOf(d, [][]float64{{1, 1}}, -0.5), d, Options{})), PDF)
	file := out.String()
	number := func(pattern string) int {
		return must(strconv.Atoi(regexp.MustCompile(pattern).FindStringSubmatch(file)[1]))
	}
	index, found := strings.CutPrefix(file[number(`startxref\n(\d+)\n%%EOF\n$`):], "xref\n0 5\n")
	for object := 1; object < 5; object++ {
		const entry = 20 // bytes
		if !found || !strings.HasPrefix(file[must(strconv.Atoi(index[object*entry:][:10])):], fmt.Sprint(object, " 0 obj")) {
			t.Fatalf("the index misses object %d:\n%s", object, index)
		}
	}

	_, stream, _ := strings.Cut(file, "\nstream\n")
	length := number(`/Length (\d+)`)
	content := string(must(io.ReadAll(must(zlib.NewReader(strings.NewReader(stream[:length]))))))
	if !strings.HasPrefix(stream[length:], "\nendstream") || !strings.Contains(content, "/A204 gs") {
		t.Errorf("the stream has another length, or no translucent label")
	}
	for _, state := range regexp.MustCompile(`(/A\d+) gs`).FindAllStringSubmatch(content, -1) {
		if !strings.Contains(file, state[1]+"<</ca") {
			t.Fatalf("the page does not declare %s", state[1])
		}
	}
}
