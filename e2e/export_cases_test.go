package e2e

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// An exportCase is a model, and rows on which every export must agree with predict.
type exportCase struct {
	name        string // of the exported files too
	train, test string // the text of the files; test defaults to train
	flags       string
	edit        func(model map[string]any)
	refusedBy   string // a target that cannot express the model

	// What prepare finds.
	model   string // the path
	sparse  bool
	first   int // the lowest index of a sparse model
	inputs  int
	several bool
	columns []exportColumn
	rows    []exportRow
	want    []string // see resultLine
}

type exportColumn struct {
	Name       string
	Categories []string
}

type exportRow struct {
	numbers []float64
	texts   []string
	indices []int // of the numbers, in a sparse row
}

var hostileNames = []string{
	`say "hi"`, `it's`, `back\slash\`, `*/ int x; /*`, `/*/`, `what??/`, `???)`, "two\nlines", "%d 100% %s", "%{", "}; ...",
	"苹果", "Ünï 😀", "`tick` ''x''", "{{.Name}}", "a\u202eb", "a\u2028b", `[^a-z]+\E$`, "tab\tbed", "label_", "Reshape_2",
}

func exportCases(t *testing.T) []*exportCase {
	file := func(path ...string) string {
		text, err := os.ReadFile(filepath.Join(append([]string{root}, path...)...))
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	iris, cancer := file("testdata", "goldens", "iris.csv"), file("testdata", "goldens", "breast_cancer.csv")
	rng := rand.New(rand.NewPCG(1, 2))
	pick := func(cells ...string) func() string { return func() string { return cells[rng.IntN(len(cells))] } }
	decimal := func() string { return fmt.Sprintf("%.2f", rng.NormFloat64()) }
	gappy := func() string { return pick(decimal(), decimal(), decimal(), "", "NA", "?")() }
	far := func() string { return pick(append(slices.Repeat([]string{gappy()}, 15), "-999")...)() }
	heavy := func() string { return fmt.Sprintf("%.4g", math.Exp(2*rng.NormFloat64())) }
	table := func(rows int, header []string, columns ...func() string) string {
		records := [][]string{header}
		for range rows {
			var record []string
			for _, cell := range columns {
				record = append(record, cell())
			}
			records = append(records, record)
		}
		var b strings.Builder
		_ = csv.NewWriter(&b).WriteAll(records)
		return b.String()
	}
	// On paper many of these rows have n = 0, so that the last bit decides.
	tenths := func(name string, inputs int, classes ...string) *exportCase {
		var header []string
		for j := range inputs {
			header = append(header, fmt.Sprint("x", j))
		}
		columns := append(slices.Repeat([]func() string{pick("-3", "-1", "0", "0", "1", "3")}, inputs), pick(classes...))
		return &exportCase{name: name, train: table(200, append(header, "label"), columns...), edit: func(model map[string]any) {
			for k, row := range model["weights"].([]any) {
				for j := range row.([]any) {
					row.([]any)[j] = float64(rng.IntN(7)-3) / 10
				}
				model["bias"].([]any)[k] = 0.1
			}
		}}
	}
	// The indices are first, first+step and so on, below end.
	libsvm := func(first, step, end int, classes ...string) (text string) {
		for range 60 {
			text += pick(classes...)()
			for j := first; j < end; j += step {
				if rng.IntN(3) > 0 {
					text += fmt.Sprintf(" %d:%s", j, decimal())
				}
			}
			text += "\n"
		}
		return text
	}
	weighUnseen := func(model map[string]any) {
		for _, row := range model["weights"].([]any) {
			for j := range row.([]any) {
				row.([]any)[j] = rng.NormFloat64()
			}
		}
	}

	shop := []string{"size", "colour", "price", "city", "label"}
	shopTrain := table(120, shop, gappy, pick("red", "Green.", "dark blue", "etc..", ""), gappy, pick("北京", "Zürich", "ΟΔΟΣ", "NA"), pick("buy", "pass", "wait"))
	shopTest := table(200, shop, gappy,
		pick("red", " RED ", "ｒｅｄ", "green", "Dark  Blue", "dark\u00a0blue", "darkblue", "dar\u212a blue", "re\u200bd", "\ufeffred", "reds", "re", "", "n/a", "pink", "red.", "dark blue．", "Dark blue。 ", "red..", "red .", "red。.", ".", "etc..", "etc.", "etc...",
			strings.Repeat("red", 99)),
		gappy, pick("北京", "\u3000北京", "北", "北京。", "北京。。", "。", "ZÜRICH", "Zurich", "οδος", "οδοσ", "null"), pick("buy"))
	codes := []string{"code", "grade", "label"}
	hostile := append(slices.Clone(hostileNames), "label")
	hostileColumns := append(slices.Repeat([]func() string{decimal}, len(hostileNames)-2), pick(hostileNames...), pick(hostileNames...), pick(hostileNames...))

	return []*exportCase{
		{name: "tie", train: file("examples", "or.csv"), test: "p1,p2\n-1,0\n0,-1\n-0.5,-0.5\n-1,-1\n1,1\n", flags: "--transfer hardlims"},
		{name: "strict", train: file("examples", "or.csv"), test: "p1,p2\n0,0\n1,-1\n0,1\n-1,0\n", flags: "--strict"},
		{name: "strict_labels", train: file("examples", "fruit.csv"), flags: "--label a1,a0 --strict --epochs 0"},
		{name: "fruit", train: file("examples", "fruit.csv"), flags: "--label a1,a0 --rule online"},
		{name: "iris", train: iris},
		{name: "lifted_xor", train: file("examples", "xor.csv"), flags: "--lift poly:2"},
		{name: "cubic", train: iris, flags: "--lift poly:3"},
		{name: "fourier", train: iris, flags: "--lift fourier:50"},
		{name: "fourier_short", train: file("examples", "xor.csv"), test: "p1,p2\n0,1\n1,1\n1e9,-1e12\n1e300,3\n", flags: "--lift fourier:9"},
		{name: "fourier_wide", train: cancer, flags: "--lift fourier:20"},
		{name: "one_input", train: "x,label\n1,no\n2,no\n3,yes\n", test: "x\n2.5\n"},
		// In float64 some of these rows have n = ±1e-17, and the model of an exact run rounds that to 0.
		{name: "exact", train: "a,b,y\n0,0,0\n0,1,0\n1,0,0\n1,1,1\n", flags: "--rule online --rate 0.1",
			test: "a,b\n1.4,0.2\n-0.7,4.4\n4.1,-5.2\n1.4,0.199999\n1,1\n-3.3,0.7\n1e300,1\n"},
		{name: "exact_argmax", train: table(60, []string{"a", "b", "label"}, pick("0.1", "0.3", "-0.7"), pick("0.2", "-0.1"), pick("x", "y", "z")),
			flags: "--rule margin --multiclass argmax --rate 0.1 --epochs 5"},
		tenths("ties_16", 16, "0", "1"),
		tenths("ties_17", 17, "+1", "-1"),
		tenths("ties_50", 50, "0.5", "1"),
		tenths("ties_argmax", 3, "1", "2", "3", "4"),
		{name: "gaps", train: table(80, []string{"a", "b", "label"}, gappy, gappy, pick("x", "y"))},
		{name: "far", train: table(120, []string{"colour", "a", "b", "c", "label"}, pick("red", "green"), far, decimal, heavy, pick("x", "y", "z")),
			test: table(200, []string{"colour", "a", "b", "c"}, pick("red"), far, gappy, pick(heavy(), heavy(), "0", "1e4", ""))},
		{name: "categories", train: shopTrain, test: shopTest},
		{name: "categories_lifted", train: shopTrain, test: shopTest, flags: "--lift poly:3"},
		{name: "fern", train: shopTrain, test: shopTest, flags: "--lift ferns:1"},
		{name: "ferns_slanted", train: iris, flags: "--lift ferns:30"},
		{name: "ferns_wide", train: cancer, flags: "--lift ferns:9 --ignore 1,2,3,4"},
		{name: "ferns_sparse", train: libsvm(1, 2, 20, "1", "2"), test: libsvm(1, 1, 24, "1"), flags: "--format libsvm --lift ferns:10"},
		{name: "positive", train: shopTrain, test: shopTest, flags: "--positive wait --lift fourier:30"},
		{name: "many_categories", flags: "--categorical 1",
			train: table(400, []string{"town", "label"}, func() string { return fmt.Sprint("Town ", rng.IntN(300)) }, pick("a", "b"))},
		{name: "several", train: table(50, []string{"x", "甲", "b", "c"}, decimal, pick("是", "否"), pick("on", "off"), pick("1", "2")),
			test: "x\n0.3\n", flags: "--label 2,3,4"},
		{name: "codes", flags: "--categorical code,grade --case keep",
			train: table(200, codes, pick("1", "2.50", "0", "-3", "1000000", "12345678901234567890", "x1", "７.０"), pick("a", "A", "Bb", "5", "５", "6"), pick("007", "8")),
			test: table(300, codes, pick("1", "1.0", "+01", " 1 ", "１", "１.０", "1e0", "2.5", "25E-1", "2.500000000000000000e+00", "-0", ".0", "-3.", "3", "1e6",
				"12345678901234567890", "12345678901234567891", "0x1", "1_0", "1 1", "1e", "1e999", "inf", "X1", "", "7.0", "７.0"),
				pick("a", "A", "bB", "c", "5", "５", "5.0", "6.0"), pick("8"))},
		{name: "sparse_long", train: libsvm(1, 2, 60, "+1", "-1"), test: libsvm(0, 1, 70, "+1"), flags: "--format libsvm", edit: weighUnseen},
		{name: "sparse_short", train: libsvm(0, 2, 9, "1", "2", "3"), test: libsvm(0, 1, 5, "1"), flags: "--format libsvm"},
		{name: "sparse_poly", train: libsvm(1, 2, 8, "1", "2"), test: libsvm(1, 1, 12, "1"), flags: "--format libsvm --lift poly:2", edit: weighUnseen},
		{name: "sparse_fourier", train: libsvm(1, 2, 20, "1", "2"), test: libsvm(1, 1, 24, "1"), flags: "--format libsvm --lift fourier:8"},
		{name: "hostile", train: table(300, hostile, hostileColumns...), flags: "--delimiter , --header --label label"},
		{name: "controls", train: shopTrain, refusedBy: "c", edit: func(model map[string]any) {
			label := model["labels"].([]any)[0].(map[string]any)
			label["name"], label["classes"] = "a\x00b", []string{"a\x00b", "\ufeffc", "\x7f\x1b"}
		}},
	}
}

// prepare trains the model in dir, and has predict say what the exports must.
func (c *exportCase) prepare(t *testing.T, dir string) {
	if c.test == "" {
		c.test = c.train
	}
	c.model = filepath.Join(dir, c.name+".json")
	putFile(t, dir, c.name+".train", c.train)
	putFile(t, dir, c.name+".test", c.test)
	run(t, dir, binary, append([]string{"train", c.name + ".train", "--epochs", "5", "-o", c.model}, strings.Fields(c.flags)...)...)
	if c.edit != nil {
		var model map[string]any
		readJSONFile(t, c.model, &model)
		c.edit(model)
		text, _ := json.Marshal(model)
		putFile(t, dir, c.name+".json", string(text))
	}
	var model struct {
		Labels []any
		Inputs struct {
			Columns []exportColumn
			Indexed *struct{ First, Count int }
		}
	}
	readJSONFile(t, c.model, &model)
	c.columns, c.several = model.Inputs.Columns, len(model.Labels) > 1
	format := []string{"--delimiter", ",", "--header"}
	if in := model.Inputs.Indexed; in != nil {
		c.sparse, c.first, c.inputs, format = true, in.First, in.Count, []string{"--format", "libsvm"}
		c.readSparseRows()
	} else {
		c.readRows(t)
	}
	predicted := run(t, dir, binary, append([]string{"predict", c.model, c.name + ".test", "--scores", "--force"}, format...)...)
	for _, record := range csvRecords(t, predicted)[1:] {
		c.want = append(c.want, resultLine(record[:len(model.Labels)], record[len(model.Labels):]))
	}
	if len(c.want) != len(c.rows) || len(c.rows) == 0 {
		t.Fatalf("%s: %d predictions for %d rows", c.name, len(c.want), len(c.rows))
	}
}

func (c *exportCase) readRows(t *testing.T) {
	records := csvRecords(t, c.test)
	for _, record := range records[1:] {
		var row exportRow
		for _, column := range c.columns {
			// The reader may tidy the spaces in a name.
			cell := record[slices.IndexFunc(records[0], func(name string) bool { return slices.Equal(strings.Fields(name), strings.Fields(column.Name)) })]
			if column.Categories != nil {
				row.texts = append(row.texts, cell)
			} else if value, err := strconv.ParseFloat(cell, 64); err == nil {
				row.numbers = append(row.numbers, value)
			} else {
				row.numbers = append(row.numbers, math.NaN())
			}
		}
		c.rows = append(c.rows, row)
	}
}

func (c *exportCase) readSparseRows() {
	for line := range strings.Lines(c.test) {
		var row exportRow
		for _, pair := range strings.Fields(line)[1:] {
			index, value := 0, 0.0
			_, _ = fmt.Sscanf(pair, "%d:%g", &index, &value)
			row.indices, row.numbers = append(row.indices, index), append(row.numbers, value)
		}
		c.rows = append(c.rows, row)
	}
}

// dense returns the numbers of a row, and for a sparse one its first width inputs.
func (c *exportCase) dense(row exportRow, width int) []float64 {
	if !c.sparse {
		return row.numbers
	}
	values := make([]float64, width)
	for k, index := range row.indices {
		if j := index - c.first; 0 <= j && j < width {
			values[j] = row.numbers[k]
		}
	}
	return values
}

// resultLine is what every driver prints for a row: the bytes of each label, then the bits of each score, in hexadecimal.
func resultLine(labels, scores []string) (line string) {
	for _, label := range labels {
		line += fmt.Sprintf("%x ", label)
	}
	for _, score := range scores {
		value, _ := strconv.ParseFloat(score, 64)
		line += fmt.Sprintf("%016x ", math.Float64bits(value))
	}
	return line
}

func csvRecords(t *testing.T, text string) [][]string {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return records
}

func putFile(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func readJSONFile(t *testing.T, path string, v any) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, v)
	}
	if err != nil {
		t.Fatal(err)
	}
}
