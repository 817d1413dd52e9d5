package pipeline_test

import (
	"bytes"
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/certificate"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/pipeline"
)

func TestFilesKeepASeedInPlaceOfManyFrequencies(t *testing.T) {
	const rows = "1 1:2 700:1\n0 2:5 3000:3\n1 1:1 9:4\n0 2:1 40:2\n"
	src := pipeline.Source{Name: "rows.svm", Reader: strings.NewReader(rows)}
	run, err := pipeline.Train(t.Context(), src, liftedJob(feature.RandomFourier(100), 3))
	if err != nil {
		t.Fatal(err)
	}
	want := run.Model.Encoder.Fourier
	written := func(write func(io.Writer) error) io.Reader {
		var file bytes.Buffer
		if err := write(&file); err != nil || strings.Contains(file.String(), "frequencies") {
			t.Fatalf("a file of %d bytes; %v", file.Len(), err)
		}
		return &file
	}

	model, err := perceptron.Read(written(run.Model.Write))
	if err != nil || !reflect.DeepEqual(model.Encoder.Fourier, want) {
		t.Fatalf("the model has other frequencies; %v", err)
	}
	learner, err := model.Learner()
	if err == nil {
		learner, err = perceptron.ReadLearner(written(learner.Write))
	}
	if err == nil {
		model, err = learner.Model()
	}
	if err != nil || !reflect.DeepEqual(model.Encoder.Fourier, want) {
		t.Errorf("the learner has other frequencies; %v", err)
	}
	proof := certificate.Certificate{Fourier: want, Neurons: make([]certificate.Claim, 1)}
	if read, err := certificate.Read(written(proof.Write)); err != nil || !reflect.DeepEqual(read.Fourier, want) {
		t.Errorf("the certificate has other frequencies; %v", err)
	}
}
