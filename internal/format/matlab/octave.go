package matlab

import (
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/format/arrays"
	"github.com/perceptron/perceptron/internal/spelling"
)

// ListOctave returns the variables in the text that Octave's save writes by default.
func ListOctave(source string, r io.Reader) (_ *arrays.Set, err error) {
	defer format.Explain(source, "Octave", &err)
	text, err := readText(source, r)
	if err != nil {
		return nil, err
	}
	s := &arrays.Set{Source: source, Format: "mat"}
	var sections []section
	for _, text := range strings.Split("\n"+text, "\n# name: ")[1:] {
		sections = append(sections, newSection(text))
	}
	for len(sections) > 0 && err == nil {
		sections, err = addSection(s, "", sections, 0)
	}
	return s, err
}

// addSection adds the first of sections to s, as a MAT file's variable would be, and returns those after all its parts.
// S is nil within a variable that is not a single struct.
func addSection(s *arrays.Set, prefix string, sections []section, depth int) (rest []section, err error) {
	const deepest = 100
	if len(sections) == 0 || depth > deepest {
		return nil, errDamaged
	}
	at, rest := sections[0], sections[1:]
	v, fields := &arrays.Variable{Name: prefix + at.name, Dims: at.dims}, s
	if at.fields["type"] != "scalar struct" && s != nil {
		err, fields = at.set(v, rest), nil
		if v.Kind == arrays.Other {
			v.Type = at.fields["type"]
			v.Refusal = format.Fault(s.Source, 0, "arrays:not_real", "variable", v, "hint", saveAgain)
		}
		err = cmp.Or(err, s.Add(v))
	}
	for n := at.parts(); n > 0 && err == nil; n-- {
		rest, err = addSection(fields, v.Name+".", rest, depth+1)
	}
	return rest, err
}

var partCount = spelling.Pattern(`(?m)^# length: (\d+)`)

// parts returns how many of the following sections are the elements or the fields of s.
func (s section) parts() int {
	switch s.fields["type"] {
	case "cell":
		n := 1
		for _, size := range s.dims {
			n = int(min(int64(n)*int64(size), format.MaxRows))
		}
		return n
	case "scalar struct", "struct", "class", "function handle":
		count := s.fields["length"]
		if found := partCount().FindStringSubmatch(s.body); found != nil {
			count = found[1]
		}
		n, _ := strconv.Atoi(count)
		return n
	}
	return 0
}

const cellElement = "<cell-element>"

// A section is one variable: lines such as "# rows: 2", then the values.
type section struct {
	name      string
	fields    map[string]string
	dims      []int
	byColumns bool
	body      string
}

func newSection(text string) section {
	s := section{fields: map[string]string{}}
	s.name, s.body, _ = strings.Cut(text, "\n")
	for s.fields["length"] == "" && strings.HasPrefix(s.body, "# ") {
		var line string
		line, s.body, _ = strings.Cut(s.body[2:], "\n")
		key, value, _ := strings.Cut(line, ": ")
		s.fields[key] = strings.TrimPrefix(value, "global ")
	}
	size := cmp.Or(s.fields["rows"], s.fields["elements"], "1") + " " + cmp.Or(s.fields["columns"], "1")
	if s.byColumns = s.fields["ndims"] != ""; s.byColumns {
		size, s.body, _ = strings.Cut(s.body, "\n")
	}
	for word := range strings.FieldsSeq(size) {
		n, _ := strconv.ParseUint(word, 10, 31) // What is no size then matches no values.
		s.dims = append(s.dims, int(n))
	}
	return s
}

var numericType = spelling.Pattern(`^(?:bool|(?:(?:float|bool|u?int\d+) )?(?:matrix|scalar))$`)

// set gives v the section's values, if they are of a type that is read. The elements of a cell array follow it.
func (s section) set(v *arrays.Variable, following []section) error {
	if len(s.dims) != 2 {
		return nil
	}
	size := int64(s.dims[0]) * int64(s.dims[1])
	var texts []string
	switch typ := s.fields["type"]; {
	case numericType().MatchString(typ):
		var values arrays.Held
		for word := range strings.FieldsSeq(s.body) {
			value, err := strconv.ParseFloat(strings.Replace(word, "NA", "NaN", 1), 64)
			if err != nil {
				return err
			}
			values = append(values, value)
		}
		if int64(len(values)) != size {
			return errDamaged
		}
		v.SetDense(s.byColumns, func() (arrays.Values, error) { return values, nil })
		return nil
	case strings.HasSuffix(typ, "string") && s.dims[0] > 1:
		for _, text := range strings.Split(s.body, "\n# length: ") {
			if len(texts) > 0 {
				_, text, _ = strings.Cut(text, "\n")
			}
			texts = append(texts, strings.ToValidUTF8(text, "\ufffd"))
		}
	case typ == "cell" && size <= int64(len(following)):
		for _, element := range following[:size] {
			if element.name != cellElement || !slices.Equal(element.dims, []int{1, 1}) || element.fields["type"] == "cell" {
				return nil
			}
			texts = append(texts, strings.ToValidUTF8(element.body, "\ufffd"))
		}
	default:
		return nil
	}
	if int64(len(texts)) != size {
		return errDamaged
	}
	v.SetTexts(true, func() ([]string, error) { return texts, nil })
	return nil
}
