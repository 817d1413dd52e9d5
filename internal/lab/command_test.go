package lab_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/perceptron/perceptron/internal/cli"
	"github.com/perceptron/perceptron/internal/lab/engine"
	"github.com/perceptron/perceptron/internal/shared"
)

type object = map[string]any

// A page has a file open, in a folder where the command runs.
type page struct {
	*testing.T
	engine  engine.Engine
	file    engine.File
	reading struct {
		Data, Origin object
		Axes         []int
		Failure      any
	}
	setup object
}

func (p *page) call(name string, request, answer any) {
	p.Helper()
	text, _ := json.Marshal(request)
	got, err := p.engine.Call(p.Context(), name, text)
	if err == nil {
		err = json.Unmarshal(got, answer)
	}
	if err != nil {
		p.Fatalf("%s: %v", name, err)
	}
}

func open(t *testing.T, file engine.File) *page {
	t.Helper()
	t.Chdir(t.TempDir())
	p := &page{T: t, file: file}
	p.save(file.Name, file.Bytes)
	p.call("read", file, &p.reading)
	return p
}

func (p *page) save(name string, data []byte) {
	p.Helper()
	if err := os.WriteFile(name, data, 0o600); err != nil {
		p.Fatal(err)
	}
}

// choose sets the inputs, which are all the columns if there are none, and the settings.
func (p *page) choose(inputs []int, settings string) {
	p.Helper()
	if p.reading.Failure != nil {
		p.Fatal(p.reading.Failure)
	}
	if inputs == nil || p.reading.Data["sparse"] == true {
		inputs = nil
		for j := range p.reading.Data["columns"].([]any) {
			inputs = append(inputs, j)
		}
	}
	p.setup = object{"data": p.reading.Data, "origin": p.reading.Origin, "inputs": inputs, "settings": json.RawMessage(`{"seed":1,` + settings + `}`)}
}

// edit moves the first point to the end, and downloads the data.
func (p *page) edit() {
	data := maps.Clone(p.reading.Data)
	for _, part := range []string{"rows", "y"} {
		all := data[part].([]any)
		data[part] = append(all[1:len(all):len(all)], all[0])
	}
	p.setup["data"], p.setup["origin"] = data, nil
	got := p.download("data")
	p.save(got.Name, got.Bytes)
}

type download struct {
	Name   string
	Bytes  []byte
	Notice map[string]string
}

func (p *page) download(what string) (d download) {
	p.Helper()
	p.call("download", object{"setup": p.setup, "what": what, "bytes": p.file.Bytes}, &d)
	return d
}

var shellWord = regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)

// run runs a line that has no quote within a word.
func (p *page) run(line string) string {
	p.Helper()
	words := shellWord.FindAllString(line, -1)[1:]
	for k, word := range words {
		if word[0] == '"' || word[0] == '\'' {
			words[k] = word[1 : len(word)-1]
		}
	}
	var out, errs bytes.Buffer
	if cli.Run(p.Context(), words, nil, &out, &errs) != 0 {
		p.Fatalf("%s: %s", line, &errs)
	}
	return out.String()
}

// An outcome is how the model fares: by the page, by the notice of its download, and by eval on the user's file.
type outcome struct {
	shown, evaluated float64
	notice, eval     string
}

// check runs the command that the page shows, which must make the model that it downloads.
func (p *page) check() outcome {
	p.Helper()
	var frame struct {
		Course struct{ OwnFile bool }
		After  struct{ Wrong []int }
	}
	p.call("frame", object{"setup": p.setup, "view": object{"axes": []int{0, -1}}, "step": -1}, &frame)
	var line string
	p.call("download", object{"setup": p.setup, "what": "command"}, &line)
	model := p.download("model")
	if own := strings.Contains(line, "train "+p.file.Name+" ") || strings.Contains(line, `"`+p.file.Name); own != frame.Course.OwnFile || own != (p.setup["origin"] != nil) && p.reading.Origin["oneHot"] == false {
		p.Errorf("the command is %s", line)
	}
	p.run(line)
	if saved, err := os.ReadFile(model.Name); err != nil || !bytes.Equal(saved, model.Bytes) {
		p.Errorf("%s (%v) made\n%.1500s\nbut the lab made\n%.1500s", line, err, saved, model.Bytes)
	}
	eval := fmt.Sprintf("perceptron eval --json %s %q", model.Name, p.file.Name)
	for _, flag := range []string{"header", "delimiter", "samples"} {
		for _, value := range p.file.Flags[flag] {
			eval += " --" + flag + "=" + value
		}
	}
	var score struct{ Rows, Accuracy float64 }
	if err := json.Unmarshal([]byte(p.run(eval)), &score); err != nil {
		p.Fatal(err)
	}
	rows := len(p.setup["data"].(object)["y"].([]any))
	return outcome{
		shown: float64(rows-len(frame.After.Wrong)) / float64(rows), evaluated: score.Accuracy,
		notice: model.Notice["en"], eval: fmt.Sprintf("It gets %.0f of the %.0f rows right.", score.Accuracy*score.Rows, score.Rows),
	}
}

// agrees allows for chance only where the page has a sample of the rows.
func (p *page) agrees(got outcome) bool {
	return got.shown == got.evaluated || p.reading.Data["of"] != nil && math.Abs(got.shown-got.evaluated) < 0.1
}

// checkBoth checks the model of the file as it is, and that of an edit which keeps its rows.
func (p *page) checkBoth() {
	p.Helper()
	got := p.check()
	if got.notice != got.eval || !p.agrees(got) {
		p.Errorf("the file as it is: %+v", got)
	}
	p.edit()
	if got = p.check(); !p.agrees(got) {
		p.Errorf("after an edit: %+v", got)
	}
}

func TestTheCommandMakesTheSameModelAndItFitsTheFile(t *testing.T) {
	const rows = "1.25,7,-2,a\n2,1e-3,4,b\n-3,5,0.1,a\n4,-6,1,b\n9,9,9,c\n"
	cities := "city,x,class\n"
	for i := range 100 {
		cities += fmt.Sprintf("c%d,%d,%d\n", max(i%3, i-40), i*7%13+20*(i%2), i%2)
	}
	for _, file := range []struct {
		name, text string
		flags      engine.Flags
		inputs     []int
	}{
		{"plain.csv", "x,y,z,class\n" + rows, nil, nil},
		{"unnamed.data", rows, nil, []int{0, 2}},
		{"first.data", "no,9,1,5\nyes,1,8,5\nno,2,2,1\nyes,9,9,1\nno,4,0,2\n", engine.Flags{"label": {"1"}, "ignore": {"2"}}, []int{0}},
		{"数据 1.csv", "花瓣 长度,<script>$(x)</script>,\"a;b,c\",类别\n" + rows, engine.Flags{"delimiter": {","}}, []int{0, 1}},
		{"numbered.csv", "3,1,2,9\n" + rows, engine.Flags{"header": {"true"}}, []int{1, 2}},
		{"two.csv", "s,x,t,y\n0,1,0,1\n0,1,1,5\n1,5,0,1\n1,5,1,5\n", engine.Flags{"label": {"s", "t"}}, nil},
		{"sparse.libsvm", "+1 1:2 3:1\n-1 2:1\n-1 1:-1 2:3\n", nil, nil},
		{"mixed.csv", "id,colour,size,class\n1,red,1,-1\n2,blue,,1\n3,red,3,-1\n4,green,9,1\n5,,2,1\n", nil, nil},
		{"codes.csv", "code,size,class\n7,1,a\n3,2,b\n7,3,a\n5,9,b\n", engine.Flags{"categorical": {"code"}}, nil},
		{"rest.csv", "x,y,z,class\n" + rows, engine.Flags{"positive": {"a"}}, nil},
		{"flipped.csv", "x,class\n1,a\n2,a\n5,b\n7,b\n", engine.Flags{"positive": {"a"}}, nil},
		{"signs.csv", "=x,kind,class\n1,+k,+ve\n2,-k,+ve\n5,+k,-ve\n7,-k,-ve\n", nil, nil},
		{"regions.csv", "x,region\n1,NA\n2,NA\n5,EU\n7,EU\n", engine.Flags{"categorical": {"region"}}, nil},
		{"cities.csv", cities, nil, nil},
		{"course.m", "P = [0 0 1 1 2; 0 1 0 1 2]; % inputs\nT = [0 0 0 1 1];\n", nil, nil},
		{"across.txt", "0 0 1 1 2\n0 1 0 1 2\n0 0 0 1 1\n", engine.Flags{"samples": {"columns"}}, nil},
		{"units.csv", "mass,share,day,class\n1.5 kg,5%,3/1/2024,a\n-2 kg,7%,25/1/2024,a\n5 kg,,28/2/2024,b\n7.25 kg,60%,9/3/2024,b\n", engine.Flags{"numeric": {"day"}}, nil},
		{"zero.libsvm", "1 0:2 2:1\n0 1:1\n0 0:-1 1:3\n", nil, nil},
		{"coded.csv", "x,y,class\n1,-999,a\n2,3,a\n-999,8,b\n7,9,b\n8,-999,b\n", engine.Flags{"missing": {"-999"}}, nil},
		{"declared.csv", "x,y,z,class\n" + rows, engine.Flags{"classes": {`c,"d, e",a,b`}}, nil},
		{"counted.csv", "id,same,class\n1,4,A\n2,4,a\n3,4,A\n4,4,a\n", engine.Flags{"numeric": {"id,same"}, "case": {"keep"}}, nil},
		{"years.csv", "age,2023,2024\n31,5,0\n22,7,1\n47,2,0\n", engine.Flags{"header": {"true"}}, nil},
		{"spaced.csv", "net mass,top speed,kind of bird\n1,2,great tit\n4,1,blue tit\n2,7,great tit\n", nil, nil},
		{"times.csv", "at,n,class\n2024-03-01 10:30:00,1,a\n2024-03-02,5,a\n2024-04-01 08:00:07,2,b\n", engine.Flags{"numeric": {"at"}}, nil},
		{"euros.csv", "cost;n;loss;class\n1,5 €;2;-0,5;a\n2,25 €;7;-1,75;a\n7 €;3;4;b\n", nil, nil},
		{"commas.csv", "x;y;class\n1,5;2,25;a\n2,5;1,125;a\n5,5;7,5;b\n7,25;6,5;b\n", nil, nil},
	} {
		for _, settings := range []string{
			`"rule":"online"`,
			`"rule":"batch","transfer":"hardlims","rate":0.3,"epochs":7,"normalize":true`,
			`"rule":"margin","margin":1.5,"noBias":true,"start":{"weights":[[-1,0.25]],"bias":[3]}`,
			`"rule":"pocket","random":true,"seed":9,"scale":false,"epochs":30,"multiclass":"argmax"`,
			`"rule":"averaged","shuffle":false,"lift":"fourier:8","seed":0`,
			`"rule":"online","shuffle":true,"scale":true,"lift":"poly:2","start":{"bias":[-2]}`,
			`"rule":"averaged","lift":"ferns:10","epochs":20`,
			`"rule":"batch","margin":0,"strict":true,"epochs":6`,
			`"rule":"online","fixedBias":true,"multiclass":"all-rivals","epochs":6,"start":{"bias":[-1]}`,
			`"rule":"dual","rate":0.1,"epochs":9,"arithmetic":"float64"`,
			`"rule":"fewest-errors","epochs":100,"rate":0.2`,
			`"rule":"max-margin","lift":"auto","epochs":100,"rate":0.2,"start":{"bias":[1]}`,
		} {
			t.Run(file.name+" "+settings, func(t *testing.T) {
				p := open(t, engine.File{Name: file.name, Bytes: []byte(file.text), Flags: file.flags})
				p.choose(file.inputs, settings)
				p.checkBoth()
			})
		}
	}
}

// Under argmax, train takes one-hot targets for one label.
func TestTheCommandMakesTheSameModelOfOneHotTargets(t *testing.T) {
	for _, copies := range []int{2, 10} {
		listing := fmt.Sprintf("P = [%s; %s];\nT = [%s; %s; %s];", strings.Repeat("0 5 0 ", copies), strings.Repeat("0 0 5 ", copies),
			strings.Repeat("1 0 0 ", copies), strings.Repeat("0 1 0 ", copies), strings.Repeat("0 0 1 ", copies))
		for _, rule := range []string{"online", "averaged"} {
			p := open(t, engine.File{Name: "a.m", Bytes: []byte(listing)})
			p.choose(nil, `"rule":"`+rule+`"`)
			data := p.download("data")
			p.save(data.Name, data.Bytes)
			p.checkBoth()
		}
	}
}

func TestTheModelOfEveryPublicFileScoresTheSameUnderEval(t *testing.T) {
	labels := map[string]string{"penguins.csv": "species", "wine.data": "1", "agaricus-lepiota.data": "1"}
	err := filepath.WalkDir(shared.Data(t, "."), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || entry.Name() == "SOURCES.md" {
			return err
		}
		file := engine.File{Name: entry.Name(), Flags: engine.Flags{}}
		if label := labels[file.Name]; label != "" {
			file.Flags["label"] = []string{label}
		}
		file.Bytes, err = os.ReadFile(path)
		t.Run(file.Name, func(t *testing.T) {
			p := open(t, file)
			if filepath.Base(filepath.Dir(path)) == "text" {
				if p.reading.Failure == nil {
					t.Error("free text opens")
				}
				return
			}
			for _, inputs := range [][]int{p.reading.Axes, nil} {
				p.choose(inputs, `"rule":"averaged","epochs":2`)
				p.checkBoth()
			}
		})
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
