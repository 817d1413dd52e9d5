package file

import (
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/format/arrays"
	"github.com/perceptron/perceptron/internal/format/dialect"
	"github.com/perceptron/perceptron/internal/format/matlab"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/schema/layout"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

var (
	textReaders = map[string]func(string, io.Reader, format.Options) (table.Reader, error){
		"csv": format.NewDelimited, "libsvm": format.NewLIBSVM, "arff": format.NewARFF,
		"json": format.NewJSON, "fasttext": format.NewFastText, "text": format.NewProse,
	}
	textListers = map[string]func(string, io.Reader) (*arrays.Set, error){"m": matlab.ListCode, "octave": matlab.ListOctave}

	// formats gives the format of an extension, or of Options.Format.
	formats = map[string]string{
		"csv": "csv", "tsv": "csv", "libsvm": "libsvm", "svm": "libsvm", "svmlight": "libsvm", "arff": "arff",
		"xlsx": "xlsx", "xlsm": "xlsx", "parquet": "parquet", "pq": "parquet", "mat": "mat",
		"m": "m", "npy": "npy", "npz": "npz", "idx": "idx",
		"json": "json", "jsonl": "json", "ndjson": "json", "fasttext": "fasttext", "text": "text",
	}
)

func isBinary(name string) bool { return binaryReaders[name] != nil || binaryListers[name] != nil }

func namedFormat(name string) (string, error) {
	kind, known := formats[strings.ToLower(name)]
	if !known && name != "" {
		return "", format.Fault("", 0, "table:bad_format", "name", name)
	}
	return kind, nil
}

// extensionFormat returns the format that the file's name suggests, or "".
func (in *input) extensionFormat() string {
	return formats[strings.TrimPrefix(filepath.Ext(withoutPacking(strings.ToLower(in.name))), ".")]
}

func withoutPacking(name string) string {
	return strings.TrimSuffix(strings.TrimSuffix(name, ".gz"), ".bz2")
}

// signatures are how the binary formats start, and the kin of MAT that its reader explains.
var signatures = map[string]string{
	"PK\x03\x04": "xlsx", "PAR1": "parquet", "\x93NUMPY": "npy",
	"MATLAB 5.0 MAT-file": "mat", "MATLAB 7.3 MAT-file": "mat", "\x89HDF": "mat", "Octave-1-": "mat",
}

// foreign are the formats that are not read: how each starts, and the message that says how to convert it.
var foreign = []struct{ signature, id string }{
	{"\xd0\xcf\x11\xe0", "foreign:xls"},
	{"\xfd7zXZ\x00", "foreign:xz"},
	{"\x28\xb5\x2f\xfd", "foreign:zstd"},
	{"7z\xbc\xaf", "foreign:archive"},
	{"Rar!\x1a", "foreign:archive"},
	{"ARROW1", "foreign:arrow"},
	{"RDX3\n", "foreign:r"},
	{"X\n\x00\x00", "foreign:r"},
	{"SQLite format 3", "foreign:sqlite"},
	{"%PDF-", "foreign:pdf"},
	{"version https://git-lfs", "foreign:lfs"},
}

// binaryFormat returns the format of a file that is not text, or "".
// Its first bytes count for more than its name, which people change.
func (in *input) binaryFormat() (string, error) {
	head, err := in.head(128)
	if err != nil {
		return "", err
	}
	for signature, kind := range signatures {
		if strings.HasPrefix(head, signature) {
			return kind, nil
		}
	}
	if arrays.IsIDX(head) {
		return "idx", nil
	}
	for _, s := range foreign {
		if strings.HasPrefix(head, s.signature) {
			return "", format.Fault(in.name, 0, s.id)
		}
	}
	if named := in.extensionFormat(); isBinary(named) && strings.Contains(head, "\x00") {
		return named, nil
	}
	return "", nil
}

var (
	octaveStart   = spelling.Pattern(`^(# Created by Octave|# name: .*\s+# type: )`)
	arffStart     = spelling.Pattern(`^(\s*%[^\r\n]*[\r\n])*\s*(?i:@relation|@attribute)\s`)
	pageStart     = spelling.Pattern(`^\s*<(?i:!doctype|html|\?xml|table)`)
	jsonStart     = spelling.Pattern(`^(\s*(#|//|\x60{3}).*\n)*\s*(\[\s*)?\{\s*"[^"]*"\s*:`)
	fastTextStart = spelling.Pattern(`^\s*([^\r\n]*\s)?__label__[^\s,;]+,?\s`)
	// A label, perhaps with a weight and a tag, then a bar and either name:value or a namespace.
	vwStart = spelling.Pattern(`^\s*([-+]?\d[\d.:]*( [^\s|]+){0,3} ?)?\|[^\r\n|]*\pL[\w.]*:[-\d.]|` +
		`^\s*[-+]?\d[\d.]*( [^\s|]+){0,3} \|\pL\S* [^\s|]`)
	libsvmLine = spelling.Pattern(`^([^\s:;"]+\s+)?(qid:\d+\s+)?\d+:[^\s:,;]*(\s+-?\d+:\S*)*$`)
)

// textFormat returns the format of a text file.
func (in *input) textFormat() (string, error) {
	head, err := in.head(headSize)
	named := in.extensionFormat()
	guess := in.opt.Delimiter == "" && !in.opt.KnownText // A text may start as any format does.
	// A pattern is compiled only for a file that has its sign.
	starts := func(sign string, start func() *regexp.Regexp) bool {
		return strings.Contains(head, sign) && start().MatchString(head)
	}
	isJSON, isFastText := starts("{", jsonStart), starts("__label__", fastTextStart)
	mostlyNULs := 4*strings.Count(head, "\x00") > len(head) // The reader of delimited text tells of that.
	switch {
	case err != nil:
		return "", err
	case starts("<", pageStart):
		return "", format.Fault(in.name, 0, "foreign:web_page")
	case starts("# ", octaveStart):
		return "octave", nil
	case named == "m" || guess && !isJSON && !isFastText && matlab.LooksLikeListing(head, named != ""):
		return "m", nil
	case isJSON:
		return "json", nil
	case in.opt.Delimiter == "" && isFastText:
		return "fasttext", nil
	case guess && starts("|", vwStart), strings.HasSuffix(in.name, ".vw"):
		return "", format.Fault(in.name, 0, "foreign:vw")
	case named == "arff" || starts("@", arffStart):
		return "arff", nil
	case named == "libsvm" || guess && in.opt.Header == nil && looksLIBSVM(head, named == "csv"):
		return "libsvm", nil
	case in.opt.Delimiter != "" || in.opt.Samples == table.InColumns || mostlyNULs:
		return "csv", nil
	}
	lines, hints := wholeLines(head), in.opt.Hints()
	if layout.ShapeOf(lines, hints) != layout.RaggedWords {
		return "csv", nil
	}
	if column, ok := layout.AsColumn(lines, len(head) < headSize, named == "csv", hints); ok {
		in.opt.Delimiter, in.opt.Header, in.opt.Quote = string(dialect.OneColumn), column.Header, column.Quote
		return "csv", nil
	}
	return "text", nil
}

// wholeLines returns the head of a file without a line that is cut short, and with LF at the end of each.
func wholeLines(head string) string {
	if !strings.Contains(head, "\n") {
		head = strings.ReplaceAll(head, "\r", "\n")
	}
	if end := strings.LastIndexByte(head, '\n'); end >= 0 && len(head) == headSize {
		head = head[:end]
	}
	return strings.TrimSuffix(head, "\n") + "\n"
}

// looksLIBSVM reports whether the first line of head that is more than a label has index:value pairs.
// In a file that is named as delimited text, a single pair is more likely a time of day.
func looksLIBSVM(head string, doubted bool) bool {
	if len(head) == headSize {
		head = head[:strings.LastIndexAny(head, " \t\r\n")+1]
	}
	head = head[len(format.SizeLine().FindString(head)):]
	for line := range strings.FieldsFuncSeq(head, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line, _, _ = strings.Cut(line, "#")
		if line = strings.TrimSpace(line); strings.ContainsAny(line, " \t:,;") {
			return strings.Contains(line, ":") && libsvmLine().MatchString(line) && (!doubted || strings.Count(line, ":") > 2)
		}
	}
	return false
}

// checkUsed refuses an option that the file's format does not use.
func (in *input) checkUsed() error {
	const matrices = "mat octave m npy npz idx"
	opt := in.opt
	for _, option := range []struct {
		name    string
		given   bool
		formats string
	}{
		{"header", opt.Header != nil, "csv xlsx text"},
		{"delimiter", opt.Delimiter != "", "csv"},
		{"quote", opt.Quote != "", "csv text"},
		{"decimal", opt.Decimal == ",", "csv xlsx parquet"},
		{"encoding", opt.Encoding != "", "csv libsvm arff json fasttext text octave m"},
		{"sheet", opt.Sheet != "", "xlsx"},
		{"samples", opt.Samples == table.InColumns, "csv xlsx " + matrices},
		{"targets", opt.Targets != "", matrices},
		{"inputs", opt.Inputs != "", matrices},
	} {
		if !opt.Strict || !option.given || slices.Contains(strings.Fields(option.formats), in.format) {
			continue
		}
		fault := format.Fault(in.name, 0, "table:unused", "option", message.Option{Name: option.name}, "format", in.format)
		if option.formats == matrices {
			fault.Cause = message.WithHint(fault.Cause, message.New("table:apart"))
		}
		return fault
	}
	return nil
}
