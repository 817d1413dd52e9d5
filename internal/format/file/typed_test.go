package file

import (
	"encoding/binary"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/table"
)

func TestListsAreFlattenedAlike(t *testing.T) {
	const records = `{"v": [1.5, 2], "tags": ["b", "a"], "ids": [7], "uneven": [0.5], "label": ["no"]}
{"v": null, "tags": [], "ids": [7, 10], "uneven": [1, 2], "label": ["yes"]}
{"v": [3, null], "tags": "a", "uneven": [], "label": ["no"]}`
	const uneven = `; passed over column "uneven"…`
	for want, known := range map[string][]string{
		"v[0],v[1],tags[a],tags[b],ids[=7],ids[=10],label / 1.5,2,1,1,1,0,'no' / NaN,NaN,0,0,1,1,'yes' / 3,NaN,1,0,0,0,'no'": nil,
		// A model has its own labels, whichever the file has.
		"v[0],v[1],tags[c],tags[B],ids[=10],label[no],label[yes] / 1.5,2,0,1,0,1,0 / NaN,NaN,0,0,1,0,1 / 3,NaN,0,0,0,1,0" +
			`; …"tags" that the model has not met, such as "a"…"ids"…"7"; train afresh to use them`: {
			"v[0]", "v[1]", "tags[c]", "tags[B]", "ids[=10]", "label[no]", "label[yes]"},
	} {
		for _, limit := range []int{0, 1} {
			for _, data := range []string{records, string(sample(t, "lists.parquet"))} {
				r, err := Read("f", strings.NewReader(data), format.Options{KnownNames: known})
				check(t, show(r, err, limit), want+uneven)
			}
		}
	}
}

func TestShapesOfJSON(t *testing.T) {
	var ownKeys, ownTags strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&ownKeys, "{\"k%d\": 1}\n", i)
		fmt.Fprintf(&ownTags, "{\"x\": 1, \"tags\": [\"all\", \"t%d\"]}\n", i)
	}
	many := strings.Repeat(`{"v":[1,2],"t":["a"]}`+"\n", 30_000)
	for text, want := range map[string]string{
		"{\"about\": {\"n\": [2]},\n \"rows\": [\n{\"a\": 1}, {\"a\": 2}], \"more\": {\"b\": 1}}": "a / 1 / 2",
		"{\"rows\": [\n{\"a\": 1},\n{\"a\": 2 3}]}":                                               "error: f:3: this is not a well-formed…",
		`{"train": [{"a": 1}], "test": [{"a": 2}]}`:                                               `error: f: …orient="records"…`,
		`{"a": [1, 2, 3], "label": [0, 1, 0]}`:                                                    `error: f: …orient="records"…`,
		`{"format": "perceptron-model", "labels": [{"a": 1}]}`:                                    `error: f: …orient="records"…`,
		`{"a": 1, "b": [{"c": 1}]} {"a": 2, "b": [[1]]}`:                                          `a / 1 / 2; passed over column "b"…`,

		many + `{"v":[3,4],"t":["b","a"]}`: "v[0],v[1],t[a],t[b] / 1,2,1,0 / … / 3,4,1,1",
		many + `{"v":[3],"t":["a"]}`:       `error: f:30001: column "v": its lists do not all have 2 values…`,
		ownKeys.String():                   "error: f: the first … different keys…",
		ownTags.String():                   `x / 1 / …; passed over column "tags"…`,
	} {
		r, err := Read("f", strings.NewReader(text), format.Options{})
		check(t, show(r, err, 0), want)
	}
}

func TestAnyDictIsANumPyHeader(t *testing.T) {
	for version, dict := range []string{
		1: `{"shape":(3L,2L),"fortran_order":False,"descr":"|u1"}`,
		2: "{ 'fortran_order' : False ,\n 'descr': u'u1', 'shape': ( 3, 2, ), }",
		3: `{'descr': '<i1', 'fortran_order': False, 'shape': (3, 2)}`,
	} {
		size := binary.LittleEndian.AppendUint32(nil, uint32(len(dict)))[:min(2*version, 4)]
		data := "\x93NUMPY" + string([]byte{byte(version), 0}) + string(size) + dict + "\x01\x02\x03\x04\x05\x06"
		want := "x1,x2 / 1,2 / 3,4 / 5,6; …"
		if dict == "" {
			want = "error: f: …damaged…"
		}
		r, err := Read("f", strings.NewReader(data), format.Options{})
		check(t, show(r, err, 0), want)
	}
}

func TestWhatArraysDeclare(t *testing.T) {
	const xy = " / 1.5,0,'0' / 0,-2,'1' / 3,4,'1'; …"
	in := func(name string) string { return filepath.Join("testdata", name) }
	type given struct {
		path, inputs, targets string
		test                  bool
	}
	const sparse = "label / 'no',1:1.5 / '甲乙丙',2:-2 / 'no',1:3,2:4; …"
	for c, want := range map[given]string{
		{inputs: in("csr.npz"), targets: in("targets.npy")}: sparse,
		{inputs: in("csc.npz"), targets: in("targets.npy")}: sparse,
		{inputs: in("coo.npz"), targets: in("targets.npy")}: sparse,

		{path: in("split.npz")}:                               "x1,x2,y_train" + xy,
		{path: in("split.npz"), test: true}:                   "x1,x2,y_test / 11.5,10,'0' / 10,8,'1'; …",
		{in("split.npz"), "x_train", "y_train", true}:         "x1,x2,y_test / 11.5,10,'0' / 10,8,'1'; …",
		{path: in("arrays.npz"), test: true}:                  "x1,x2,y" + xy,
		{path: in("octave-struct.txt")}:                       "x1,x2,y" + xy,
		{in("octave-struct.txt"), "s.X", "s.inner.y", false}:  "x1,x2,s.inner.y / 9,9,'1' / 8,8,'1' / 7,7,'0'; …",
		{in("octave-struct.txt"), "X,s.inner.y", "y", false}:  "x1,x2,x3,y / 1.5,0,1,'0' / 0,-2,1,'1' / 3,4,0,'1'; …",
		{in("split.npz"), "x_train,x_test", "y_train", false}: "error: …x_test (2×2) and y_train (3) differ…",
	} {
		for _, limit := range []int{0, 1} {
			r, err := Open(c.path, format.Options{Options: table.Options{Inputs: c.inputs, Targets: c.targets}, Test: c.test})
			check(t, show(r, err, limit), want)
		}
	}
}
