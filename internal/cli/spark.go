package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/cluster"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/request"
	"github.com/perceptron/perceptron/pipeline"
)

// takesPattern checks the arguments of spark. Those after -- are for spark-submit.
func takesPattern(cmd *cobra.Command, args []string) error {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		args = args[:dash]
	}
	return takes("cli:a_data_pattern")(cmd, args)
}

func (c *call) spark() error {
	submission := cluster.Submission{
		Master: c.Value("master"), Worker: c.Value("worker"), Options: c.args[1:], Notify: c.notify,
	}
	if c.On("verbose") {
		submission.Log = c.stderr
	}
	job, err := c.clusterJob(&submission)
	if err != nil {
		return err
	}
	res, err := c.trainOnSpark(job, submission)
	if err != nil {
		return err
	}
	// The model comes first, so that a bad test file cannot cost the run.
	output := c.Value("output")
	if err := c.writeOutput(output, res.Model.Write); err != nil {
		return err
	}
	if job.Test = c.testSource(); job.Test != nil {
		if res.Test, err = pipeline.Evaluate(c.ctx, res.Model, *job.Test); err != nil {
			return c.addHint(err, message.New("cli:score_with_eval", "file", output))
		}
	}
	verdict, err := pipeline.Explain(c.ctx, res.Run)
	if err != nil {
		return err
	}
	r, err := c.Run(job.Job, res.Run, verdict)
	if err != nil {
		return c.addHint(err, message.New("cli:model_is_saved", "file", output))
	}
	r.Saved, r.Partitions, r.Checkpoint = output, res.Partitions, job.Checkpoint
	return c.print(r)
}

func (c *call) clusterJob(submission *cluster.Submission) (*cluster.Job, error) {
	learning, err := c.Training(c.notify)
	if err != nil {
		return nil, err
	}
	data, output, test := c.args[0], c.Value("output"), c.Value("test")
	path := strings.TrimPrefix(strings.TrimPrefix(data, "file:"), "//")
	switch {
	case output == "" || output == "-" || isSpecial(output):
		return nil, request.Usage("cli:spark_needs_file")
	case data == "-" || data == "":
		return nil, request.Usage("cli:spark_stdin")
	case test != "" && test != "-" && !exists(test):
		return nil, message.New("cli:no_test_file", "file", test)
	case inFolder(output, path):
		return nil, request.Usage("cli:model_among_data", "folder", path)
	}
	job := &cluster.Job{
		Job: learning, Data: data, Read: c.Source.Options, Partitions: c.Int("partitions"),
		Checkpoint: output + ".checkpoint", Resume: c.On("resume"), Notify: c.notify,
	}
	overwrites := c.checkOutputs([]string{output, job.Checkpoint}, []string{path, test})
	return job, cmp.Or(job.Validate(), submission.Validate(), overwrites)
}

func (c *call) trainOnSpark(job *cluster.Job, submission cluster.Submission) (*cluster.Result, error) {
	saved := 0
	job.OnRound = func(pass perceptron.Pass, limit int, took time.Duration) {
		saved = pass.Number
		fmt.Fprintln(c.stderr, c.Text("cli:round", "round", saved, "limit", limit, "n", pass.Errors, "seconds", took.Seconds()))
	}
	var spark *cluster.Spark
	res, err := cluster.Train(c.ctx, job, func() (_ cluster.Engine, err error) {
		spark, err = cluster.Submit(c.ctx, submission)
		return spark, err
	})
	if spark != nil {
		spark.Close()
	}
	if err != nil && saved > 0 && !errors.Is(err, perceptron.ErrOverflow) {
		err = c.addHint(err, message.New("cli:round_is_saved", "round", saved, "file", job.Checkpoint))
	}
	return res, err
}
