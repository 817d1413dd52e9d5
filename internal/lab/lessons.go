package lab

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"strings"

	"github.com/perceptron/perceptron/internal/lab/engine"
	"github.com/perceptron/perceptron/internal/lesson"
	"github.com/perceptron/perceptron/internal/message"
)

// A preset is a lesson's main run, but for its lift: adding that is the lesson.
type preset struct {
	Name     string          `json:"name"`
	Title    engine.Text     `json:"title"`
	Data     *engine.Data    `json:"data"`
	Settings engine.Settings `json:"settings"`
	Asked    []question      `json:"asked,omitempty"`
}

// A question is a point that a lesson asks about, and does not train on.
type question struct {
	Title engine.Text   `json:"title"`
	Row   []json.Number `json:"row"`
}

// stories give the lessons whose rows stand for things the names of their classes, and their unseen rows.
var stories = map[string]struct {
	classes map[string]string
	unseen  string
	title   func(row int, cells []string) *message.Message
}{
	"fruit": {
		map[string]string{"-1,-1": "lesson:orange", "-1,1": "lesson:apple", "1,-1": "lesson:banana", "1,1": "lesson:grapefruit"},
		"fruit_unseen.csv",
		func(int, []string) *message.Message { return message.New("lesson:pineapple") },
	},
	"faces": {
		map[string]string{"0": "lesson:man", "1": "lesson:woman"},
		"faces_unseen.csv",
		func(row int, cells []string) *message.Message {
			return message.New("lab:unseen_face."+cells[len(cells)-1], "n", row)
		},
	},
}

func presets(ctx context.Context) (all []preset, err error) {
	for _, l := range lesson.All() {
		p := preset{Name: l.Name, Title: engine.Tell(l.Title()), Settings: engine.SettingsOf(l.Setup.Job())}
		if p.Name == "points" { // The page opens on it, and the batch rule would take seven steps to move the line.
			p.Settings = engine.Settings{"rule": "online"}
		}
		f := engine.File{Name: l.Setup.File, Bytes: lesson.Data(l.Setup.File), Flags: engine.Flags{"label": l.Setup.Labels}}
		reading, err := f.Read(ctx)
		if err != nil {
			return nil, err
		}
		p.Data = reading.Data
		if err := p.addStory(); err != nil {
			return nil, err
		}
		all = append(all, p)
	}
	return all, nil
}

func (p *preset) addStory() error {
	story, found := stories[p.Name]
	if !found {
		return nil
	}
	for c, class := range p.Data.Classes {
		p.Data.Classes[c].Title = engine.Tell(message.New(story.classes[strings.Join(class.Values, ",")]))
	}
	lines, err := csv.NewReader(bytes.NewReader(lesson.Data(story.unseen))).ReadAll()
	for i := 1; i < len(lines); i++ {
		q := question{Title: engine.Tell(story.title(i, lines[i]))}
		for _, cell := range lines[i][:len(p.Data.Columns)] {
			q.Row = append(q.Row, json.Number(cell))
		}
		p.Asked = append(p.Asked, q)
	}
	return err
}
