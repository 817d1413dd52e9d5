package pipeline

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"html"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"golang.org/x/text/unicode/norm"

	"github.com/perceptron/perceptron"
)

// A grid is a table whose cells are float64, string or nil, and whose label is last.
type grid struct {
	names   []string
	rows    [][]any
	numeric []bool
}

var awkwardTexts = []string{
	"# heading", "#1", "% off", "// note", `"quoted"`, `"open`, `5" pipe`, "it's", "'tis", "a,b", "a;b", "a|b", "a\tb",
	"two\nlines", "end\n# more", `back\slash`, "{brace}", "[1]", "<b>&amp;", "@data", "=1+1", "Zürich", "서울", "太慢了，不好", "1:2 3:4",
}

func randomGrid(rng *rand.Rand, texts bool) *grid {
	g := &grid{}
	var kinds [][]string // nil for numbers
	for j := range 2 + rng.IntN(4) {
		var values []string
		if texts && rng.IntN(2) == 0 {
			for _, k := range rng.Perm(len(awkwardTexts))[:3] {
				values = append(values, awkwardTexts[k])
			}
		}
		g.names, kinds = append(g.names, fmt.Sprint("c", j)), append(kinds, values)
	}
	g.names, kinds = append(g.names, "label"), append(kinds, []string{"no", "yes"})
	if texts && rng.IntN(2) == 0 {
		kinds[len(kinds)-1][0] = awkwardTexts[rng.IntN(len(awkwardTexts))]
	}
	for range 30 + rng.IntN(30) {
		row := make([]any, len(kinds))
		for j, values := range kinds {
			switch {
			case texts && j < len(kinds)-1 && rng.IntN(15) == 0:
			case values == nil:
				row[j] = float64(rng.IntN(4000)-2000) / 16
			default:
				row[j] = values[rng.IntN(len(values))]
			}
		}
		g.rows = append(g.rows, row)
	}
	for _, values := range kinds {
		g.numeric = append(g.numeric, values == nil)
	}
	return g
}

// lines writes each row with a function for its cells.
func (g *grid) lines(cell func(j int, value any) string) (lines [][]string) {
	for _, row := range g.rows {
		var cells []string
		for j, value := range row {
			cells = append(cells, cell(j, value))
		}
		lines = append(lines, cells)
	}
	return lines
}

func (g *grid) texts() [][]string {
	return append([][]string{g.names}, g.lines(func(_ int, value any) string {
		return strings.TrimSuffix(fmt.Sprint(value), "<nil>")
	})...)
}

func (g *grid) delimited(comma rune) string {
	var out strings.Builder
	w := csv.NewWriter(&out)
	w.Comma = comma
	_ = w.WriteAll(g.texts())
	return out.String()
}

func (g *grid) records(between string) string {
	var records []string
	for _, cells := range g.lines(func(j int, value any) string {
		text, _ := json.Marshal(value)
		return fmt.Sprintf("%q:%s", g.names[j], text)
	}) {
		records = append(records, "{"+strings.Join(cells, ",")+"}")
	}
	return strings.Join(records, between)
}

func (g *grid) arff() string {
	text := "@relation r\n"
	for j, name := range g.names {
		text += "@attribute " + name + map[bool]string{true: " numeric\n", false: " string\n"}[g.numeric[j]]
	}
	text += "@data\n"
	for _, cells := range g.lines(func(_ int, value any) string {
		if s, ok := value.(string); ok {
			return "'" + strings.NewReplacer(`\`, `\\`, "'", `\'`, "\n", `\n`, "\t", `\t`, "%", `\%`).Replace(s) + "'"
		}
		return strings.Replace(fmt.Sprint(value), "<nil>", "?", 1)
	}) {
		text += strings.Join(cells, ",") + "\n"
	}
	return text
}

func archive(files ...string) string {
	var out strings.Builder
	w := zip.NewWriter(&out)
	for file := range slices.Chunk(files, 2) {
		f, _ := w.Create(file[0])
		_, _ = f.Write([]byte(file[1]))
	}
	_ = w.Close()
	return out.String()
}

func (g *grid) xlsx() string {
	var sheet strings.Builder
	for i, cells := range g.texts() {
		fmt.Fprintf(&sheet, `<row r="%d">`, i+1)
		for j, cell := range cells {
			form := `<c r="%c%d" t="inlineStr"><is><t>%s</t></is></c>`
			if i > 0 && g.numeric[j] {
				form = `<c r="%c%d"><v>%s</v></c>`
			}
			if cell != "" {
				fmt.Fprintf(&sheet, form, 'A'+j, i+1, html.EscapeString(cell))
			}
		}
		sheet.WriteString("</row>")
	}
	const types = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	link := func(kind, to string) string {
		return `<Relationships><Relationship Id="a" Type="` + types + "/" + kind + `" Target="` + to + `"/></Relationships>`
	}
	return archive("[Content_Types].xml", "<Types/>", "_rels/.rels", link("officeDocument", "xl/workbook.xml"),
		"xl/workbook.xml", `<workbook xmlns:r="`+types+`"><sheets><sheet name="s" sheetId="1" r:id="a"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/s.xml"),
		"xl/worksheets/s.xml", "<worksheet><sheetData>"+sheet.String()+"</sheetData></worksheet>")
}

func (g *grid) parquet(t *testing.T, version int) string {
	group := parquet.Group{}
	for j, name := range g.names { // A group sorts its fields, and the names are in order.
		if group[name] = parquet.Optional(parquet.Encoded(parquet.String(), &parquet.RLEDictionary)); g.numeric[j] {
			group[name] = parquet.Optional(parquet.Leaf(parquet.DoubleType))
		}
	}
	var out bytes.Buffer
	w := parquet.NewWriter(&out, parquet.NewSchema("", group), parquet.DataPageVersion(version),
		parquet.Compression(&parquet.Snappy), parquet.MaxRowsPerRowGroup(20))
	for _, cells := range g.rows {
		var row parquet.Row
		for j, value := range cells {
			row = append(row, parquet.ValueOf(value).Level(0, map[bool]int{true: 1}[value != nil], j))
		}
		if _, err := w.WriteRows([]parquet.Row{row}); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func (g *grid) table() *Table {
	t := &Table{}
	for j, name := range g.names {
		c := Column{Name: name}
		for i, cells := range g.texts()[1:] {
			if value, ok := g.rows[i][j].(float64); ok {
				c.Numbers = append(c.Numbers, value)
			} else if g.numeric[j] {
				c.Numbers = append(c.Numbers, math.NaN())
			} else {
				c.Texts = append(c.Texts, cells[j])
			}
		}
		t.Columns = append(t.Columns, c)
	}
	return t
}

// matrices writes a grid of numbers in the formats that hold nothing else.
func (g *grid) matrices() map[string]string {
	rows, width := len(g.rows), len(g.names)-1
	var x, y []float64
	for _, row := range g.rows {
		for _, value := range row[:width] {
			x = append(x, value.(float64))
		}
		y = append(y, map[any]float64{"yes": 1}[row[width]])
	}
	npy := func(values []float64, width int) string {
		dict := fmt.Sprintf("{'descr': '<f8', 'fortran_order': False, 'shape': (%d, %d)}", rows, width)
		data, _ := binary.Append([]byte("\x93NUMPY\x01\x00"+string([]byte{byte(len(dict)), 0})+dict), binary.LittleEndian, values)
		return string(data)
	}
	typed := func(values []float64, width int) (text string) {
		for row := range slices.Chunk(values, width) {
			text += strings.Trim(fmt.Sprint(row), "[]") + "\n"
		}
		return text
	}
	const section = "# name: %s\n# type: matrix\n# rows: %d\n# columns: %d\n%s\n"
	return map[string]string{
		"a.npz": archive("X.npy", npy(x, width), "y.npy", npy(y, 1)),
		"a.m":   "X = [" + typed(x, width) + "];\ny = [" + typed(y, 1) + "];\n",
		"a.mat": fmt.Sprintf(section+section, "X", rows, width, typed(x, width), "y", rows, 1, typed(y, 1)),
	}
}

// values lists the categories and classes of a model.
func values(m *perceptron.Model) string {
	all := [][]string{m.Labels[0].Classes}
	for _, c := range m.Encoder.Columns {
		all = append(all, append([]string{c.Name}, c.Categories...))
	}
	return fmt.Sprintf("%q", all)
}

func TestEveryFormatGivesTheSameModelAndAPredictionForEachRow(t *testing.T) {
	for seed := range uint64(24) {
		texts := seed%8 > 0
		g := randomGrid(rand.New(rand.NewPCG(seed, 23)), texts)
		files := map[string]string{
			"a.csv": g.delimited(','), "a.tsv": g.delimited('\t'), "semicolons.csv": g.delimited(';'),
			"decomposed.csv": norm.NFD.String(g.delimited(',')), "a.arff": g.arff(), "a.xlsx": g.xlsx(),
			"a.jsonl": g.records("\n"), "a.json": "[" + g.records(",\n") + "]", "wrapped.json": `{"rows":[` + g.records(",") + "]}",
			"1.parquet": g.parquet(t, 1), "2.parquet": g.parquet(t, 2),
		}
		if !texts {
			maps.Copy(files, g.matrices())
		}
		job := Job{Options: perceptron.Options{Epochs: 2}}
		want := mustTrain(t, Source{Table: g.table()}, job).Model
		predict := func(src Source) (classes []int, err error) {
			err = Classify(t.Context(), want, src, Output{}, func(p *Predictions) error {
				classes = append(classes, p.Classes...)
				return nil
			})
			return classes, err
		}
		wantClasses, err := predict(Source{Table: g.table()})
		if err != nil || len(wantClasses) != len(g.rows) {
			t.Fatalf("seed %d: %d predictions for %d rows: %v", seed, len(wantClasses), len(g.rows), err)
		}
		for name, text := range files {
			run, err := Train(t.Context(), textSource(name, text), job)
			switch {
			case err != nil:
				t.Errorf("seed %d, %s: %v", seed, name, err)
			case !reflect.DeepEqual(run.Model.Layer, want.Layer),
				texts && !reflect.DeepEqual(run.Model.Encoder.Columns, want.Encoder.Columns),
				texts && !reflect.DeepEqual(run.Model.Labels, want.Labels):
				t.Errorf("seed %d, %s: another model\n got %s\nwant %s", seed, name, values(run.Model), values(want))
			}
			if classes, err := predict(textSource(name, text)); err != nil || !slices.Equal(classes, wantClasses) {
				t.Errorf("seed %d, %s: %d predictions for %d rows, or other ones: %v", seed, name, len(classes), len(g.rows), err)
			}
		}
	}
}
