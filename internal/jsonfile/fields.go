package jsonfile

import (
	"cmp"
	"iter"
	"reflect"
	"strings"
	"sync"
)

// A field is one that a struct keeps in a file, as its json tag describes it.
type field struct {
	index               []int
	name                string
	omitEmpty, omitZero bool
}

// omits reports whether the file leaves out this value of the field, by the rules of encoding/json.
func (f *field) omits(v reflect.Value) bool {
	kind := v.Kind()
	switch {
	case f.omitEmpty && (kind == reflect.Slice || kind == reflect.Map):
		return v.Len() == 0
	case f.omitEmpty && kind != reflect.Struct, f.omitZero:
		return v.IsZero()
	}
	return false
}

// knownFields keeps those of each type, since a model has a struct for every column.
var knownFields sync.Map

// fieldsOf yields the fields of a struct that belong in a file, with those of embedded structs.
func fieldsOf(v reflect.Value) iter.Seq2[*field, reflect.Value] {
	known, ok := knownFields.Load(v.Type())
	if !ok {
		known, _ = knownFields.LoadOrStore(v.Type(), savedFields(v.Type()))
	}
	fields := known.([]field)
	return func(yield func(*field, reflect.Value) bool) {
		for k := range fields {
			value, err := v.FieldByIndexErr(fields[k].index)
			if err == nil && !yield(&fields[k], value) {
				return
			}
		}
	}
}

func savedFields(t reflect.Type) (fields []field) {
	for _, f := range reflect.VisibleFields(t) {
		name, option, _ := strings.Cut(f.Tag.Get("json"), ",")
		if f.IsExported() && !f.Anonymous && name != "-" {
			fields = append(fields, field{f.Index, cmp.Or(name, f.Name), option == "omitempty", option == "omitzero"})
		}
	}
	return fields
}
