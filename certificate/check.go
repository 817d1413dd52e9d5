package certificate

import (
	"cmp"
	"context"
	"maps"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/matrix"
)

// A Proof shows that planes can, or cannot, give every row's class a higher score than any other.
// Its numbers are exact: decimals, or fractions p/q.
type Proof struct {
	Separable bool    `json:"separable"`
	Planes    []Plane `json:"planes,omitempty"` // one for each class; of two, class 0's may be left out as zero
	Witness   []Share `json:"witness,omitempty"`
	Fewest    *Fewest `json:"fewest_errors,omitempty"` // only of two classes
}

// A Plane gives a row x the score Weights·x + Bias.
type Plane struct {
	Inputs  []int    `json:"inputs,omitempty"` // from 1, rising: those of the weights, where the rest are 0; nil: all
	Weights []string `json:"weights"`
	Bias    string   `json:"bias"`
}

// A Share weighs the lead of a row's class over a rival. A witness's weighted leads sum to zero for all planes.
type Share struct {
	Row   int    `json:"row"`   // from 1
	Rival int    `json:"rival"` // a class, from 0
	Share string `json:"share"`
}

// Check returns nil if the proof holds for the rows of x, where row i is of class[i], from 0 to classes - 1.
// Each value of x stands for the shortest decimal that rounds to it.
func (p Proof) Check(ctx context.Context, x *matrix.Matrix, class []int, classes int, bias bool) error {
	if err := x.Validate(); err != nil {
		return err
	}
	if len(class) != x.Rows {
		return message.New("proof:label_count", "rows", x.Rows, "labels", len(class))
	}
	for i, c := range class {
		if c < 0 || c >= classes {
			return message.New("proof:no_class", "row", i+1, "last", classes-1)
		}
	}
	if slices.ContainsFunc(x.Values, func(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) }) {
		return message.New("proof:not_all_finite")
	}
	var err error
	known := 0 // errors
	if p.Separable {
		err = eachWrong(ctx, p.Planes, x, class, classes, bias, func(row int) error { return wrongRow(row + 1) })
	} else {
		known, err = 1, checkWitness(ctx, p.Witness, x, class, classes, bias)
	}
	switch {
	case err != nil || p.Fewest == nil:
		return err
	case classes != 2:
		return message.New("proof:other_classes")
	}
	return p.Fewest.check(ctx, x, class, bias, known)
}

func wrongRow(number int) *message.Message { return message.New("proof:wrong_row", "row", number) }

// numbersOf returns the weights and biases other than zero, exact and rounded, by plane·(inputs + 1) + input.
func numbersOf(ctx context.Context, planes []Plane, inputs int) (exact map[int]*big.Int, rough []float64, err error) {
	var texts []string
	var places []int
	for k, plane := range planes {
		if !plane.fits(inputs) {
			return nil, nil, message.New("proof:weight_count", "weights", len(plane.Weights), "inputs", inputs)
		}
		first := k * (inputs + 1)
		for j, text := range plane.Weights {
			if plane.Inputs != nil {
				j = plane.Inputs[j] - 1
			}
			if text != "0" {
				texts, places = append(texts, text), append(places, first+j)
			}
		}
		texts, places = append(texts, plane.Bias), append(places, first+inputs)
	}
	size := len(planes) * (inputs + 1)
	if err := memory.Reserve(memory.Bytes(8*int64(size)), message.New("proof:check_task"), nil); err != nil {
		return nil, nil, err
	}
	whole, rounded, err := parse(ctx, texts)
	exact, rough = map[int]*big.Int{}, make([]float64, size)
	for k, n := range whole {
		exact[places[k]], rough[places[k]] = n, rounded[k]
	}
	return exact, rough, err
}

// fits reports whether each weight has an input of its own among that many.
func (p Plane) fits(inputs int) bool {
	if p.Inputs == nil {
		return len(p.Weights) == inputs
	}
	last := 0
	for _, j := range p.Inputs {
		if j <= last {
			return false
		}
		last = j
	}
	return len(p.Weights) == len(p.Inputs) && last <= inputs
}

// eachWrong calls visit for each row and each rival that its class does not lead.
func eachWrong(
	ctx context.Context, planes []Plane, x *matrix.Matrix, class []int, classes int, bias bool, visit func(row int) error,
) error {
	width, absent := x.Cols+1, classes-len(planes)
	if absent != 0 && (absent != 1 || classes != 2) {
		return message.New("proof:plane_count", "planes", len(planes), "classes", classes)
	}
	if !bias && slices.ContainsFunc(planes, func(plane Plane) bool { return plane.Bias != "0" }) {
		return message.New("proof:has_bias")
	}
	exact, rough, err := numbersOf(ctx, planes, x.Cols)
	if err != nil {
		return err
	}
	// A floating score is off by far less than slack, so only close calls need exact arithmetic.
	scores, slack := make([]float64, classes), make([]float64, classes)
	for row, own := range class {
		if err := ctx.Err(); err != nil {
			return err
		}
		for c := absent; c < classes; c++ {
			w := rough[(c-absent)*width:]
			scores[c], slack[c] = 0, 0
			each(x, row, true, func(j int, v float64) {
				scores[c] += w[j] * v
				slack[c] += (math.Abs(w[j])+1e-300)*(math.Abs(v)+1e-300)*1e-14*float64(width) + 1e-300
			})
		}
		leads := func(rival int) bool {
			lead := sum{}
			for c, sign := range map[int]float64{own: 1, rival: -1} {
				each(x, row, true, func(j int, v float64) {
					if w := exact[(c-absent)*width+j]; w != nil {
						lead.add(w, sign*v)
					}
				})
			}
			return lead.sign() > 0
		}
		for rival := range classes {
			lead := scores[own] - scores[rival]
			certain := lead > slack[own]+slack[rival] && !math.IsInf(lead, 0)
			if rival != own && !certain && !leads(rival) {
				if err := visit(row); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func checkWitness(ctx context.Context, witness []Share, x *matrix.Matrix, class []int, classes int, bias bool) error {
	if len(witness) == 0 {
		return message.New("proof:empty_witness")
	}
	texts := make([]string, len(witness))
	for i, s := range witness {
		texts[i] = s.Share
	}
	shares, _, err := parse(ctx, texts)
	if err != nil {
		return err
	}
	sums := map[[2]int]sum{} // by class and column: the coefficient of that weight in the sum of leads
	add := func(class, column int, share *big.Int, v float64) {
		key := [2]int{class, column}
		if sums[key] == nil {
			sums[key] = sum{}
		}
		sums[key].add(share, v)
	}
	for i, s := range witness {
		if err := ctx.Err(); err != nil {
			return err
		}
		inRange := 1 <= s.Row && s.Row <= x.Rows && 0 <= s.Rival && s.Rival < classes
		if !inRange || s.Rival == class[s.Row-1] || shares[i].Sign() <= 0 {
			return message.New("proof:bad_share", "n", i+1)
		}
		each(x, s.Row-1, bias, func(j int, v float64) {
			add(class[s.Row-1], j, shares[i], v)
			add(s.Rival, j, shares[i], -v)
		})
	}
	for _, s := range sums {
		if s.sign() != 0 {
			return message.New("proof:unbalanced")
		}
	}
	return nil
}

// each visits the values of a row that are not zero and then, for a bias, a 1 in one more column.
func each(x *matrix.Matrix, row int, bias bool, visit func(column int, v float64)) {
	values, index := x.Row(row)
	for j, v := range values {
		if index != nil {
			j = int(index[j])
		}
		if v != 0 {
			visit(j, v)
		}
	}
	if bias {
		visit(x.Cols, 1)
	}
}

// A sum is exact. It holds, for each power of ten, the whole multiple of it that has been added.
type sum map[int]*big.Int

// add adds factor·v.
func (s sum) add(factor *big.Int, v float64) {
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(v, 'e', -1, 64), "e")
	term, power := decimal(mantissa, exponent)
	if term.Mul(term, factor); s[power] != nil {
		term.Add(term, s[power])
	}
	s[power] = term
}

func (s sum) sign() int {
	total, last := new(big.Int), 0
	for _, power := range slices.Backward(slices.Sorted(maps.Keys(s))) {
		if total.Sign() != 0 {
			total.Mul(total, tenTo(last-power))
		}
		total, last = total.Add(total, s[power]), power
	}
	return total.Sign()
}

// decimal returns the number with that mantissa and exponent, which may be empty, as digits·10^power.
func decimal(mantissa, exponent string) (digits *big.Int, power int) {
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits, _ = new(big.Int).SetString(whole+fraction, 10)
	power, _ = strconv.Atoi(exponent)
	return digits, power - len(fraction)
}

func tenTo(n int) *big.Int { return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil) }

// maxDigits limits a number, and the common denominator of a proof. A witness of 2,000 rows has about 50,000.
const maxDigits = 300_000

var number = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^-?(0|[1-9]\d*)(/[1-9]\d*|(\.\d+)?(e[-+]?\d{1,3})?)$`)
})

// parse returns the numbers times their common denominator, which keeps sums cheap and changes no sign, and also rounded.
func parse(ctx context.Context, texts []string) (whole []*big.Int, rough []float64, err error) {
	common := big.NewInt(1)
	var denominators []*big.Int
	for _, text := range texts {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		if len(text) > maxDigits || !number().MatchString(text) {
			return nil, nil, message.New("proof:bad_number", "text", text, "digits", maxDigits)
		}
		above, below, _ := strings.Cut(text, "/")
		mantissa, exponent, _ := strings.Cut(above, "e")
		p, power := decimal(mantissa, exponent)
		q, _ := decimal(cmp.Or(below, "1"), "")
		p.Mul(p, tenTo(max(power, 0)))
		q.Mul(q, tenTo(max(-power, 0)))
		v, _ := new(big.Float).SetPrec(53).Quo(new(big.Float).SetInt(p), new(big.Float).SetInt(q)).Float64()
		whole, denominators, rough = append(whole, p), append(denominators, q), append(rough, v)
		shared := new(big.Int).GCD(nil, nil, common, q)
		if common.Mul(common, shared.Quo(q, shared)); common.BitLen() > 3*maxDigits {
			return nil, nil, message.New("proof:long_denominator")
		}
	}
	for k, p := range whole {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		p.Mul(p, new(big.Int).Quo(common, denominators[k]))
	}
	return whole, rough, nil
}
