package matlab

import (
	"regexp"
	"slices"
	"strings"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// A script follows the variables of code from top to bottom, to learn how its run starts. A start is the value that a
// variable has when a statement that is not run first uses it: what comes after that is the learning itself.
type script struct {
	evaluator
	names     []string // in the order that they are first set
	variables map[string]*course
	blocks    int // the loops and branches that are open

	network, transfer                string
	normalizes, randomStart, trained bool
}

// A course is what is known of a variable.
type course struct {
	now, start *matrix // nil if unknown; an empty start is zeros of an unknown size
	used       bool
	learnt     bool               // whether a loop or the toolbox's training has used it
	changes    []*message.Message // the statements that made its start unknown, or that may have been meant to set it
}

var (
	anyName    = spelling.Pattern(namePattern)
	opensBlock = spelling.Pattern(`^(?:for|parfor|while|if|switch|try|do)\b\s*(?:[^=\s]|$)`)
	endsBlock  = spelling.Pattern(`^(?:end(?:for|while|if|switch|_try_catch)?$|until\b)`)
	loopIndex  = spelling.Pattern(`^(?:par)?for[\s(]+(\w+)`)
	allZeros   = spelling.Pattern(`^\s*(?:\w+\.)?zeros\((?:[^()]|\([^()]*\))*\)'?$`)

	firstLayer   = spelling.Pattern(`\.((?i:iw)|b)\s*\{\s*1\s*(?:,\s*1\s*)?\}`)
	makesNetwork = spelling.Pattern(`^\s*(?:newp|perceptron)\s*(?:\(|$)`)
	resets       = spelling.Pattern(`^\s*(?:init|configure)\s*\(`)
	trains       = spelling.Pattern(`\b(?:train|adapt)\s*\(`)
	transferName = spelling.Pattern(`\b(hardlims?)\b`)
	learnName    = spelling.Pattern(`\blearnpn?\b`)

	weightsName = spelling.Pattern(`(?i)^(?:w|w_?0|w_?init|weights?)$`)
	biasName    = spelling.Pattern(`(?i)^(?:b|b_?0|b_?init|bias)$`)
	rateName    = spelling.Pattern(`(?i)^(?:lr|eta|alpha|rate|learn(?:ing)?_?rate)$`)
)

// plainNames spells net.IW{1,1} as net.iw and net.b{1} as net.b, so that they are variables like any other.
func plainNames(text string) string {
	if !strings.Contains(text, "{") {
		return text
	}
	return firstLayer().ReplaceAllStringFunc(text, func(field string) string {
		return "." + strings.ToLower(firstLayer().FindStringSubmatch(field)[1])
	})
}

func (s *script) course(name string) *course {
	if s.variables[name] == nil {
		s.variables[name], s.names = new(course), append(s.names, name)
	}
	return s.variables[name]
}

// current returns the value of a variable here. Within a loop, a later line may have changed it.
func (s *script) current(name string) *matrix {
	if c := s.variables[name]; c != nil && s.blocks == 0 {
		return c.now
	}
	return nil
}

// prepares reports whether code that gives a variable the value m does so before the learning: it reworks a value that
// nothing has learnt from, or replaces one that nothing has used. A row of ones stands for the bias, and is no data.
func (s *script) prepares(name, code string, m matrix) bool {
	now := s.current(name)
	if now == nil || m.addsOnesTo(*now) || m.transposed().addsOnesTo(now.transposed()) {
		return false
	}
	c := s.variables[name]
	return !c.used || !c.learnt && slices.Contains(anyName().FindAllString(code, -1), name)
}

// pass passes over code that is not run, which uses the variables that it names.
func (s *script) pass(code string) {
	switch {
	case opensBlock().MatchString(code):
		s.blocks++
	case endsBlock().MatchString(code):
		s.blocks = max(0, s.blocks-1)
	}
	learns := s.blocks > 0 || trains().MatchString(code)
	for _, name := range anyName().FindAllString(code, -1) {
		if c := s.variables[name]; c != nil {
			c.used, c.learnt = true, c.learnt || learns
		}
	}
	if index := loopIndex().FindStringSubmatch(code); index != nil {
		s.course(index[1]).now = nil
	}
	if s.network != "" && trains().MatchString(code) {
		s.trained = true
		for _, field := range []string{".iw", ".b", ".trainParam.epochs"} {
			s.course(s.network + field).used = true
		}
	}
	if s.network == "" && s.transfer == "" {
		s.transfer = transferName().FindString(code)
	}
	s.normalizes = s.normalizes || s.network == "" && learnName().FindString(code) == "learnpn"
}

// set gives a variable the value m of some code, or an unknown one if m is nil.
func (s *script) set(name, code string, m *matrix, at statement) {
	s.setNetwork(name, code, at)
	_, known := s.variables[name]
	c := s.course(name)
	after, readsItself := strings.CutPrefix(strings.TrimSpace(code), name)
	addsToItself := readsItself && strings.ContainsAny(after, "+-") && leadingName().FindString(name+after) == name
	if m == nil || addsToItself {
		s.pass(code)
	}
	if c.now = m; s.blocks > 0 {
		c.now = nil
	}
	learns := addsToItself && s.blocks > 0 && !strings.Contains(code, "rand")
	sure := s.blocks == 0 || !known
	switch {
	case c.used && learns:
	case c.used:
		c.changes = addChange(c.changes, name, at)
	case sure && m != nil && len(m.cells) > 0:
		c.start, c.changes = m, nil
	case sure && allZeros().MatchString(code):
		c.start, c.changes = new(matrix), nil
	default:
		c.start, c.changes = nil, addChange(nil, name, at)
	}
}

// setNetwork follows what is done to the toolbox's network before it is trained.
func (s *script) setNetwork(name, code string, at statement) {
	makes := makesNetwork().MatchString(code)
	if s.trained || trains().MatchString(code) {
		return
	}
	if makes {
		s.network, s.transfer, s.normalizes, s.randomStart = name, "hardlim", false, false
	}
	if owner, _, _ := strings.Cut(name, "."); s.network == "" || owner != s.network {
		return
	}
	if transfer := transferName().FindString(code); transfer != "" {
		s.transfer = transfer
	}
	if learn := learnName().FindString(code); learn != "" && !strings.Contains(at.text, ".biases") {
		s.normalizes = learn == "learnpn"
	}
	s.randomStart = s.randomStart || strings.Contains(at.text, "initFcn") && strings.Contains(code, "rand")
	if name != s.network {
		return
	}
	for _, field := range []string{".iw", ".b"} {
		c := s.course(name + field)
		*c = course{start: new(matrix)}
		if backToZero := makes || resets().MatchString(code) && !s.randomStart; !backToZero {
			*c = course{changes: addChange(nil, name, at)}
		}
	}
}

func addChange(changes []*message.Message, name string, at statement) []*message.Message {
	const most = 5
	if len(changes) == most {
		return changes
	}
	return append(changes, message.New("mat:changed", "line", at.line, "name", name, "text", at.text))
}

// settings returns what the script says of a run on samples of that many inputs.
func (s *script) settings(inputs int) *table.Script {
	found := &table.Script{Settings: map[string]string{}, Evaluate: s.evaluateAtStart}
	add := func(option, name string) {
		if c := s.variables[name]; c != nil && (c.start == nil && c.changes != nil || c.start != nil && c.start.rows > 0) {
			found.Settings[option] = name
		}
	}
	if s.transfer == "hardlims" {
		found.Settings["transfer"] = s.transfer
	}
	if s.normalizes {
		found.Settings["normalize"] = "true"
	}
	if s.network != "" {
		found.Textbook = true
		add("weights", s.network+".iw")
		add("bias", s.network+".b")
		add("epochs", s.network+".trainParam.epochs")
		return found
	}
	weights := s.find(weightsName, func(c *course) bool {
		return c.start != nil && (c.start.rows == inputs || c.start.columns == inputs || c.start.rows == 0)
	})
	found.Textbook = weights != "" || s.transfer != ""
	if weights == "" {
		add("weights", s.find(weightsName, func(*course) bool { return true }))
		if found.Settings["weights"] == "" {
			return found
		}
	}
	add("weights", weights)
	add("bias", s.find(biasName, func(*course) bool { return true }))
	add("rate", s.find(rateName, func(c *course) bool { return c.used && c.start != nil && c.start.isScalar() }))
	return found
}

// find returns the first variable of a usual name that passes a test, or "".
func (s *script) find(usual func() *regexp.Regexp, test func(*course) bool) string {
	k := slices.IndexFunc(s.names, func(name string) bool { return usual().MatchString(name) && test(s.variables[name]) })
	if k < 0 {
		return ""
	}
	return s.names[k]
}

func (s *script) evaluateAtStart(formula string) (rows [][]float64, changes []*message.Message, err error) {
	e := evaluator{allowed: mostComputed, variable: func(name string) *matrix {
		c := s.variables[name]
		if c == nil {
			return nil
		}
		changes = append(changes, c.changes...)
		return c.start
	}}
	rows, err = e.numbers(plainNames(formula))
	return rows, changes, err
}
