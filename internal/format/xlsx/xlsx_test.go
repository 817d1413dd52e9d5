package xlsx

import (
	"archive/zip"
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/table"
)

// pairedRows returns a workbook of rows i, i, in which the first column is merged over each two. It is not packed.
func pairedRows(t *testing.T, rows int) []byte {
	var sheet, merges strings.Builder
	for i := 1; i <= rows; i += 2 {
		fmt.Fprintf(&sheet, `<row><c><v>%d</v></c><c><v>%[1]d</v></c></row><row><c/><c><v>%d</v></c></row>`, i, i+1)
		fmt.Fprintf(&merges, `<mergeCell ref="A%d:A%d"/>`, i, i+1)
	}
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, text := range map[string]string{
		"_rels/.rels":         `<r><Relationship Type="x/officeDocument" Target="book.xml"/></r>`,
		"_rels/book.xml.rels": `<r><Relationship Id="1" Type="x/worksheet" Target="sheet.xml"/></r>`,
		"book.xml":            `<workbook><sheets><sheet name="a" id="1"/></sheets></workbook>`,
		"sheet.xml":           fmt.Sprintf(`<worksheet><sheetData>%s</sheetData><mergeCells>%s</mergeCells></worksheet>`, &sheet, &merges),
	} {
		part, err := archive.CreateHeader(&zip.FileHeader{Name: name})
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprint(part, text)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func open(data []byte) (table.Reader, error) {
	return New("a.xlsx", io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), format.Options{})
}

func TestMergedCellsCountForEachRow(t *testing.T) {
	for _, rows := range []int{4, 200_000} {
		r, err := open(pairedRows(t, rows))
		if err != nil {
			t.Fatal(err)
		}
		defer r.Close()
		got, err := r.Read(t.Context(), []table.Kind{table.Number, table.Number}, 0)
		if err != nil || got.Rows != rows {
			t.Fatalf("%d rows were not all read: %v", rows, err)
		}
		for i := range rows {
			if row, _ := got.Numbers.Row(i); row[0] != float64(i/2*2+1) || row[1] != float64(i+1) {
				t.Fatalf("row %d of %d is %v", i+1, rows, row)
			}
		}
	}
}

func TestChangedDigitIsDamage(t *testing.T) {
	data := bytes.Replace(pairedRows(t, 2000), []byte("<v>1500</v>"), []byte("<v>1600</v>"), 1)
	if _, err := open(data); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("got %v", err)
	}
}

func TestSkipToFindsAWordAcrossBlocks(t *testing.T) {
	for before := range 40 {
		text := bufio.NewReaderSize(strings.NewReader(strings.Repeat(".", before)+"word!"), 16)
		found, err := skipTo(text, "word")
		if rest, _ := io.ReadAll(text); !found || err != nil || string(rest) != "word!" {
			t.Errorf("after %d bytes: %v, %v, %q", before, found, err, rest)
		}
	}
}
