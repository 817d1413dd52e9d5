package xlsx

import (
	"archive/zip"
	"cmp"
	"encoding/xml"
	"io"
	"math"
	"path"
	"strings"
	"time"

	"github.com/klauspost/compress/flate"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/spelling"
)

// maxHeld is the most bytes in a part that is held whole, such as the styles.
const maxHeld = 64 << 20

// A workbook is what the sheets of a file share.
type workbook struct {
	source  string
	archive *zip.Reader
	sheets  []sheet
	strings []string
	isDate  []bool // by style
	in1904  bool
	stale   bool // whether it tells of no calculation, or asks for one when it is opened
}

type sheet struct {
	Name  string `xml:"name,attr"`
	State string `xml:"state,attr"`
	ID    string `xml:"id,attr"`
	part  string
}

// openWorkbook finds the parts by their relationships: their names are only a custom.
func openWorkbook(source string, r *io.SectionReader, opt format.Options) (*workbook, error) {
	archive, err := zip.NewReader(r, r.Size())
	if err != nil {
		return nil, err
	}
	archive.RegisterDecompressor(zip.Deflate, flate.NewReader)
	var total int64
	for _, f := range archive.File {
		total += int64(min(f.UncompressedSize64, format.MaxUnpacked+1))
	}
	if err := cmp.Or(format.CheckUnpacked(source, total), format.CheckPacking(source, r.Size(), total)); err != nil {
		return nil, err
	}
	w := &workbook{source: source, archive: archive}
	root, err := w.links("")
	if err != nil {
		return nil, err
	}
	var book struct {
		Sheets     []sheet `xml:"sheets>sheet"`
		Properties struct {
			In1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Calculation *struct {
			OnLoad bool `xml:"fullCalcOnLoad,attr"`
		} `xml:"calcPr"`
	}
	links, err := w.links(root["officeDocument"])
	if err := cmp.Or(err, w.unmarshal(root["officeDocument"], &book)); err != nil {
		return nil, err
	}
	w.sheets, w.in1904 = book.Sheets, book.Properties.In1904
	w.stale = book.Calculation == nil || book.Calculation.OnLoad
	for k, s := range w.sheets {
		w.sheets[k].Name, w.sheets[k].part = unescape(s.Name), links["#"+s.ID]
	}
	return w, cmp.Or(w.readStyles(links["styles"]), w.readStrings(links["sharedStrings"], opt))
}

// links returns the parts that a part refers to, by the last word of their type and by # and their id.
func (w *workbook) links(part string) (map[string]string, error) {
	var file struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:",attr"`
			Target string `xml:",attr"`
		}
	}
	folder, name := path.Split(part)
	err := w.unmarshal(folder+"_rels/"+name+".rels", &file)
	links := map[string]string{}
	for _, link := range file.Relationship {
		target, absolute := strings.CutPrefix(link.Target, "/")
		if !absolute {
			target = path.Join(folder, target)
		}
		links["#"+link.ID], links[path.Base(link.Type)] = target, target
	}
	return links, err
}

func (w *workbook) find(part string) *zip.File {
	for _, f := range w.archive.File {
		if strings.EqualFold(strings.ReplaceAll(f.Name, `\`, "/"), part) {
			return f
		}
	}
	return nil
}

func (w *workbook) open(part string) (io.ReadCloser, error) {
	if f := w.find(part); f != nil {
		return f.Open()
	}
	return nil, io.ErrUnexpectedEOF
}

func (w *workbook) unmarshal(part string, v any) error {
	if f := w.find(part); f != nil && f.UncompressedSize64 > maxHeld {
		return format.Fault(w.source, 0, "xlsx:parts_too_large", "most", maxHeld>>20)
	}
	r, err := w.open(part)
	if err != nil {
		return err
	}
	defer r.Close()
	return xml.NewDecoder(r).Decode(v)
}

var (
	literals  = spelling.Pattern(`"[^"]*"|[\\_*].|\[[^\]]*\]|(?i:general|G/\S*)`)
	dateParts = spelling.Pattern(`(?i)[ymdhs]`)
)

// readStyles finds the styles that show a number as a date or a time.
func (w *workbook) readStyles(part string) error {
	if w.find(part) == nil {
		return nil
	}
	type numberFormat struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var styles struct {
		Custom []numberFormat `xml:"numFmts>numFmt"`
		Cells  []numberFormat `xml:"cellXfs>xf"`
	}
	err := w.unmarshal(part, &styles)
	isDate := map[int]bool{}
	// Of the formats that are built in, those past 22 are times, and the dates of East Asia and Thailand.
	for _, span := range [][2]int{{14, 22}, {27, 36}, {45, 47}, {50, 58}, {71, 81}} {
		for id := span[0]; id <= span[1]; id++ {
			isDate[id] = true
		}
	}
	for _, f := range styles.Custom {
		isDate[f.ID] = dateParts().MatchString(literals().ReplaceAllString(f.Code, ""))
	}
	for _, style := range styles.Cells {
		w.isDate = append(w.isDate, isDate[style.ID])
	}
	return err
}

func (w *workbook) readStrings(part string, opt format.Options) error {
	if w.find(part) == nil {
		return nil
	}
	r, err := w.open(part)
	if err != nil {
		return err
	}
	defer r.Close()
	var text []byte
	size := int64(0)
	for s := (&scanner{r: r}); err == nil && !s.ends("sst"); {
		if err = s.next(); err == nil && s.opens("si") {
			text, err = s.richText(text[:0], "si")
			w.strings, size = append(w.strings, unescape(string(text))), size+int64(len(text))+32
			if opt.Memory > 0 && size > max(opt.Memory, 1<<20) {
				return format.Fault(w.source, 0, "xlsx:parts_too_large", "most", opt.Memory>>20)
			}
		}
	}
	return err
}

// date writes a number of days as a date, a time or both.
func (w *workbook) date(days float64) string {
	start := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	switch {
	case w.in1904:
		start = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	case days < 60: // Excel counts 29 February 1900, which never was.
		start = start.AddDate(0, 0, 1)
	}
	t := time.Unix(start.Unix()+int64(math.Round(days*24*60*60)), 0).UTC()
	if days < 1 {
		return t.Format(time.TimeOnly)
	}
	return strings.TrimSuffix(t.Format(time.DateTime), " 00:00:00")
}
