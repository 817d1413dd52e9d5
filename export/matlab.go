package export

import (
	"fmt"
	"strings"

	"github.com/perceptron/perceptron/internal/spelling"
)

// matlabReserved holds the keywords of MATLAB and Octave, then the functions that the file calls or defines.
const matlabReserved = `break case catch classdef continue do else elseif end end_try_catch end_unwind_protect endarguments
	endclassdef endenumeration endevents endfor endfunction endif endmethods endparfor endproperties endspmd endswitch
	endwhile for function global if otherwise parfor persistent return spmd switch try until unwind_protect
	unwind_protect_cleanup while

	abs all any cellstr char double error false find full iscellstr ischar isempty isfinite ismatrix isnan isnumeric islogical isreal
	max min mod NaN nargin native2unicode numel pi regexp regexprep repmat reshape round size sparse str2double strcmp strrep sum
	true uint8 unique zeros
	cosine ferns match_category utf8 weigh`

// matlabLiteral writes s in ASCII, so that it does not depend on the encoding that the file is read in.
func matlabLiteral(s string) string {
	if strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' }) {
		return fmt.Sprintf("utf8(%d)", []byte(s))
	}
	return "'" + strings.ReplaceAll(s, "'", "''") + "'"
}

// NumericClasses reports whether every class is a number that prints as the user wrote it.
func (p *plan) NumericClasses() bool {
	for _, class := range p.classes() {
		if value, ok := code(class); !ok || spelling.FormatNumber(value) != class {
			return false
		}
	}
	return true
}

// NeedsUTF8 reports whether the MATLAB file has text that is not plain ASCII.
func (p *plan) NeedsUTF8() bool {
	return p.Texts != nil || strings.HasPrefix(matlabLiteral(strings.Join(p.classes(), "")), "utf8")
}
