package jsonfile

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"reflect"
	"strconv"

	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
)

// A few bytes can stand for a sparse list of any length, so lengths have limits, far above those of any model.
const (
	maxList = 1 << 27
	maxFile = 1 << 30
)

// An unpacker decodes JSON in which lists may be packed.
type unpacker struct {
	blobs   [][]byte
	numbers int   // in the lists so far
	refusal error // that of [memory.ReserveSaved], which is no fault of the file
}

// cutBlobs returns data with a number in place of each blob.
func (u *unpacker) cutBlobs(data []byte) (rest []byte) {
	for {
		before, after, found := bytes.Cut(data, []byte(`"base64"`))
		if !found && rest == nil {
			return data
		}
		rest = append(rest, before...)
		if !found {
			return rest
		}
		rest, data = append(rest, `"base64"`...), after
		value, isKey := bytes.CutPrefix(bytes.TrimSpace(after), []byte(":"))
		text, isString := bytes.CutPrefix(bytes.TrimSpace(value), []byte(`"`))
		if isKey && isString {
			text, data, _ = bytes.Cut(text, []byte(`"`))
			rest = append(rest, ":"+strconv.Itoa(len(u.blobs))...)
			u.blobs = append(u.blobs, text)
		}
	}
}

// decode sets v from valid JSON. It goes down to the packed lists, and leaves all else to encoding/json.
func (u *unpacker) decode(data []byte, v reflect.Value) error {
	if bytes.Contains(data, []byte(`"length"`)) {
		isObject := bytes.TrimSpace(data)[0] == '{'
		switch kind := v.Kind(); {
		case kind == reflect.Pointer:
			v.Set(reflect.New(v.Type().Elem()))
			return u.decode(data, v.Elem())
		case kind == reflect.Slice && isObject:
			return u.decodeList(data, v)
		case kind == reflect.Slice && v.Type().Elem().Kind() != reflect.String:
			return u.decodeItems(data, v)
		case kind == reflect.Struct || kind == reflect.Map && v.Type().Key() == reflect.TypeFor[string]():
			return u.decodeMembers(data, v)
		}
	}
	return decodePlain(data, v)
}

// decodePlain sets v from JSON that has no packed list below it.
func decodePlain(data []byte, v reflect.Value) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(v.Addr().Interface())
}

func (u *unpacker) decodeItems(data []byte, v reflect.Value) error {
	var items []json.RawMessage
	err := json.Unmarshal(data, &items)
	v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
	for k := 0; k < len(items) && err == nil; k++ {
		err = u.decode(items[k], v.Index(k))
	}
	return err
}

// decodeMembers sets a struct or a map.
func (u *unpacker) decodeMembers(data []byte, v reflect.Value) error {
	var members map[string]json.RawMessage
	if err := json.Unmarshal(data, &members); err != nil {
		return err
	}
	if v.Kind() == reflect.Map {
		v.Set(reflect.MakeMap(v.Type()))
		for name, member := range members {
			value := reflect.New(v.Type().Elem()).Elem()
			if err := u.decode(member, value); err != nil {
				return err
			}
			v.SetMapIndex(reflect.ValueOf(name), value)
		}
		return nil
	}
	for field, value := range fieldsOf(v) {
		if member, present := members[field.name]; present {
			if err := u.decode(member, value); err != nil {
				return err
			}
			delete(members, field.name)
		}
	}
	for name := range members {
		return message.New("saved:unknown_field", "field", name)
	}
	return nil
}

func (u *unpacker) decodeList(data []byte, v reflect.Value) error {
	var l struct {
		packedList
		Blob *int `json:"base64"` // as [unpacker.cutBlobs] numbers them
	}
	decode := decodePlain
	if holdsLists := bytes.Count(data, []byte(`"length"`)) > 1; holdsLists {
		decode = u.decodeMembers
	}
	if err := decode(data, reflect.ValueOf(&l).Elem()); err != nil {
		return err
	}
	var text []byte
	if l.Blob != nil && uint(*l.Blob) < uint(len(u.blobs)) {
		text = u.blobs[*l.Blob]
	}
	u.numbers += l.Length
	if l.Length < 0 || l.Length > maxList || u.numbers > maxFile {
		return errBadList
	}
	if u.refusal = memory.ReserveSaved(8*int64(l.Length) + int64(len(text))); u.refusal != nil {
		return u.refusal
	}
	encoded, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil || l.Encoding != "" && l.Length > len(encoded) {
		return errBadList
	}
	return l.unpack(v.Addr().Interface(), encoded)
}
