package option

// The groups of options. A command that takes a group gets every row that is added to it.
const (
	Reading    = "Reading"    // how to read a data file
	Columns    = "Columns"    // the roles of its columns, and the inputs to add
	Learning   = "Learning"   // the rule
	Tracing    = "Tracing"    // showing the steps
	Judging    = "Judging"    // scoring a run on other rows
	Deciding   = "Deciding"   // turning scores into decisions
	Predicting = "Predicting" // the columns of the predictions
	Cluster    = "Cluster"    // running on Spark
)

// MostRuns is the most that the option runs may be.
const MostRuns = 1_000_000

// Table has every option.
var Table = []Option{
	{Name: "output", Short: "o", Kind: Text, Traits: Writes},
	{Name: "plot", Kind: Text, Traits: Writes, Instead: "spark:instead_plot"},
	{Name: "json", Kind: Switch},
	{Name: "force", Kind: Switch, Field: "Source.Force"},
	{Name: "stream", Kind: Switch, Field: "Job.Stream", Instead: "spark:instead_stream"},

	{Name: "format", Group: Reading, Kind: Text, Field: "table.Options.Format", Traits: Lab},
	{Name: "header", Group: Reading, Kind: Switch, Field: "table.Options.Header", Traits: Lab},
	{Name: "delimiter", Group: Reading, Kind: Text, Field: "table.Options.Delimiter", Traits: Lab},
	{Name: "decimal", Group: Reading, Kind: Text, Field: "table.Options.Decimal", Traits: Lab},
	{Name: "encoding", Group: Reading, Kind: Text, Field: "table.Options.Encoding", Traits: Lab},
	{Name: "sheet", Group: Reading, Kind: Text, Field: "table.Options.Sheet", Traits: Lab,
		Instead: "spark:instead_sheet"},
	{Name: "inputs", Group: Reading, Kind: Text, Field: "table.Options.Inputs", Traits: Lab | Reads,
		Instead: "spark:instead_csv"},
	{Name: "targets", Group: Reading, Kind: Text, Field: "table.Options.Targets", Traits: Lab | Reads,
		Instead: "spark:instead_csv"},
	{Name: "samples", Group: Reading, Kind: Text, Field: "table.Options.Samples",
		Traits: Lab, Instead: "spark:instead_csv", Choices: "rows columns"},
	{Name: "quote", Group: Reading, Kind: Text, Field: "table.Options.Quote",
		Traits: Lab, Choices: "none double backslash single"},
	{Name: "missing", Group: Reading, Kind: List, Field: "table.Options.Missing", Traits: Lab},
	{Name: "threads", Group: Reading, Kind: Whole, Field: "Options.Threads"},

	{Name: "label", Group: Columns, Kind: List, Field: "Job.Columns.Labels", Traits: Lab},
	{Name: "ignore", Group: Columns, Kind: List, Field: "Job.Columns.Ignore", Traits: Lab | Encodes},
	{Name: "numeric", Group: Columns, Kind: List, Field: "Job.Columns.Numeric", Traits: Lab | Encodes},
	{Name: "text", Group: Columns, Kind: List, Field: "Job.Columns.Text", Traits: Encodes | NotByHand},
	{Name: "categorical", Group: Columns, Kind: List, Field: "Job.Columns.Categorical", Traits: Lab | Encodes},
	{Name: "classes", Group: Columns, Kind: List, Field: "Job.Columns.Classes", Traits: Lab},
	{Name: "positive", Group: Columns, Kind: Text, Field: "Job.Columns.Positive", Traits: Lab | Encodes},
	{Name: "case", Group: Columns, Kind: Text, Field: "Job.Columns.Case", Traits: Lab | Encodes, Choices: "merge keep"},
	{Name: "lift", Group: Columns, Kind: Text, Field: "Job.Lift", Traits: Parsed | Encodes},

	{Name: "rule", Group: Learning, Kind: Text, Default: "averaged", Field: "Options.Rule", Traits: Lab | Live},
	{Name: "transfer", Group: Learning, Kind: Text, Default: "hardlim", Field: "Options.Transfer",
		Traits: Lab | Textbook | Live},
	{Name: "rate", Group: Learning, Kind: Number, Default: "1", Field: "Options.Rate",
		Traits: Lab | Steps | Textbook | NotZero | Live},
	{Name: "epochs", Group: Learning, Kind: Whole, Field: "Options.Epochs", Traits: Lab | Steps},
	{Name: "margin", Group: Learning, Kind: Number, Field: "Options.Margin",
		Traits: Lab | Live, With: "Options.HasMargin Options.MarginSpread", Idle: "train:no_margin"},
	{Name: "normalize", Group: Learning, Kind: Switch, Field: "Options.Normalize",
		Traits: Lab | Steps | Textbook | NotByHand | Live},
	{Name: "no-bias", Group: Learning, Kind: Switch, Field: "Options.NoBias", Traits: Lab | Live},
	{Name: "fixed-bias", Group: Learning, Kind: Switch, Field: "Options.FixedBias",
		Traits: Lab | Steps | Textbook | Live},
	{Name: "strict", Group: Learning, Kind: Switch, Field: "Options.Strict", Traits: Lab | Textbook | Live},
	{Name: "multiclass", Group: Learning, Kind: Text, Field: "Options.Multiclass", Traits: Lab | Live},
	{Name: "scale", Group: Learning, Kind: Switch, Field: "Options.Scale", Traits: Lab | NotByHand},
	{Name: "shuffle", Group: Learning, Kind: Switch, Field: "Options.Shuffle", Traits: Lab | Steps | NotByHand},
	{Name: "seed", Group: Learning, Kind: Seed, Default: "1", Field: "Options.Seed", Traits: Lab | Live},
	{Name: "weights", Group: Learning, Kind: Text, Field: "Options.Start.Weights", Traits: Parsed | Steps | Textbook},
	{Name: "bias", Group: Learning, Kind: Text, Field: "Options.Start.Bias", Traits: Parsed | Steps | Textbook},
	// The model of init is not marked Reads, since going on in place is what it is for.
	{Name: "init", Group: Learning, Kind: Text, Default: "zero", Field: "Job.From", Traits: Parsed | Steps | NotByHand},
	{Name: "class-weight", Group: Learning, Kind: Text, Field: "Options.ClassWeights",
		Traits: Parsed | Steps | NotByHand | Live},
	{Name: "sample-weight", Group: Learning, Kind: Text, Field: "Job.Columns.Weight", Traits: NotByHand},
	{Name: "penalty", Group: Learning, Kind: Text, Field: "Options.Penalty",
		Traits: NotByHand | Live, With: "Options.Alpha Options.L1Ratio"},
	{Name: "alpha", Group: Learning, Kind: Number, Field: "Options.Alpha",
		Traits: NotByHand | Live, Idle: "train:alpha_alone"},
	{Name: "l1-ratio", Group: Learning, Kind: Number, Field: "Options.L1Ratio",
		Traits: NotByHand | Live, Instead: "spark:instead_penalty", Idle: "train:l1_ratio_alone"},
	{Name: "max-updates", Group: Learning, Kind: Whole, Field: "Options.MaxUpdates",
		Traits: Steps | NotZero, Instead: "spark:instead_train"},
	{Name: "arithmetic", Group: Learning, Kind: Text, Field: "Options.Arithmetic",
		Traits: Lab | Steps | Textbook | NotByHand, Instead: "spark:instead_train", Idle: "train:never_exact"},

	{Name: "test", Group: Judging, Kind: Text, Field: "Job.Test", Traits: Parsed | Reads},
	{Name: "holdout", Group: Judging, Kind: Number, Field: "Job.Holdout", Instead: "spark:instead_test"},
	{Name: "folds", Group: Judging, Kind: Whole, Field: "Job.Folds", Instead: "spark:instead_test"},
	{Name: "split-by", Group: Judging, Kind: Text, Field: "Job.Columns.SplitBy", Instead: "spark:instead_test"},
	{Name: "runs", Group: Judging, Kind: Whole, Field: "Job.Runs",
		Traits: Steps | NotZero, Instead: "spark:instead_train"},

	{Name: "calibrate", Group: Deciding, Kind: Switch, Field: "Job.Calibrate", Instead: "spark:instead_calibrate"},
	{Name: "threshold", Group: Deciding, Kind: Text, Field: "Job.Threshold", Instead: "judge:instead_weights"},

	{Name: "trace", Group: Tracing, Kind: Switch, Traits: Steps, Instead: "spark:instead_trace"},
	{Name: "trace-updates", Group: Tracing, Kind: Switch, Traits: Steps, Instead: "spark:instead_trace"},
	{Name: "trace-file", Group: Tracing, Kind: Text, Traits: Steps | Writes, Instead: "spark:instead_trace"},

	{Name: "scores", Group: Predicting, Kind: Switch, Field: "Output.Scores"},
	{Name: "probabilities", Group: Predicting, Kind: Switch, Field: "Output.Probabilities"},
	{Name: "top", Group: Predicting, Kind: Whole, Field: "Output.Top"},
	{Name: "explain", Group: Predicting, Kind: Switch, Field: "Output.Explain"},
	{Name: "keep", Group: Predicting, Kind: List, Field: "Output.Keep"},

	{Name: "master", Group: Cluster, Kind: Text},
	{Name: "partitions", Group: Cluster, Kind: Whole, Traits: NotZero},
	{Name: "resume", Group: Cluster, Kind: Switch},
	{Name: "worker", Group: Cluster, Kind: Text, Traits: Reads},
	{Name: "verbose", Group: Cluster, Kind: Switch},

	{Name: "certificate", Kind: Text, Traits: Writes},
	{Name: "max-margin", Kind: Switch},
	{Name: "fewest-errors", Kind: Switch},
	{Name: "timeout", Kind: Text, Default: "1m", Field: "context.WithTimeout", Traits: Parsed},

	{Name: "title", Kind: Text},
	{Name: "to", Kind: Text, Field: "export.Target", Traits: Parsed},
	{Name: "name", Kind: Text, Field: "export.Write", Traits: Parsed},
	{Name: "out", Short: "o", Kind: Text},
	{Name: "count", Kind: Whole, Default: "1"},
	{Name: "inseparable", Kind: Switch},
	// The usual address is fixed, so that a link to a set-up works on every machine that runs the lab.
	{Name: "addr", Kind: Text, Default: "127.0.0.1:8642"},
	{Name: "no-open", Kind: Switch},
}
