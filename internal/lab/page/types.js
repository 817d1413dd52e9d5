// The shapes that the modules share. Those that cross to the engine follow its Go types.

/**
 * @typedef {{ weights: number[][], bias: number[] }} Layer
 * @typedef {number | null} Cell a number or a place among the column's categories; null for a gap
 * @typedef {{ row: Cell[], title?: Text }} Question a point that is asked about
 * @typedef {Record<string, string[]>} Flags of train, by name
 * @typedef {[left: number, right: number, bottom: number, top: number]} Extent
 * @typedef {string | Record<Language, string>} Text
 * @typedef {{ error: Text, hint?: Text, fields?: string[], changed?: string }} Failure fields are those of the page that it names; changed is a file to choose again
 * @typedef {"en" | "zh-Hans" | "zh-Hant"} Language
 * @typedef {"online" | "batch" | "margin" | "dual" | "pocket" | "averaged" | "max-margin" | "fewest-errors"} Rule
 */

/**
 * @typedef {object} Data
 * @property {string} name
 * @property {string[]} columns
 * @property {{ name: string, after: number }[]} labels
 * @property {{ name: string, values: string[], title?: Text }[]} classes
 * @property {Cell[][]} rows
 * @property {number[]} y each row's class
 * @property {Record<number, string[]>} [categories] of the columns that have them
 * @property {Record<number, number>} [common] of those whose later categories are too rare to be inputs, how many are not
 * @property {boolean} [sparse] whether the columns are indices, of which none can be left out
 * @property {boolean} [declared] whether every class counts, even one with no points
 * @property {number[]} [numbers] of the rows in their file, unless they are 1, 2, 3, …
 * @property {number} [of] the rows of the file, if these are a sample
 */

/**
 * @typedef {object} Settings
 * @property {Rule} rule
 * @property {string} transfer
 * @property {number} rate
 * @property {number} [epochs] left out, the rule decides
 * @property {number} seed
 * @property {string} lift
 * @property {string} [multiclass]
 * @property {string} [arithmetic] left out, exact where that applies
 * @property {number} [margin]
 * @property {boolean} [normalize]
 * @property {boolean} [noBias]
 * @property {boolean} [fixedBias]
 * @property {boolean} [strict]
 * @property {boolean} [scale] left out, the rule decides
 * @property {boolean} [shuffle] likewise
 * @property {boolean} [random]
 * @property {Layer & { neurons?: string[], inputs?: string[] }} [start]
 */

/**
 * What a link holds and undo restores. It is replaced, never changed.
 * @typedef {object} Setup
 * @property {Data} data
 * @property {Settings} settings
 * @property {[number, number]} axes the columns across and up; -1 for none
 * @property {number | "none" | "all"} depth which other columns are inputs too
 * @property {Question[]} [asked]
 * @property {string} [lesson] that it began as
 * @property {boolean} [edited] since then
 * @property {string[]} [chosen] the settings that the user has set
 */

/**
 * @typedef {{ inputs: string[], plain: number, columns: number[], neurons: string[], fires: (boolean[] | null)[], winner: boolean }} Shape
 * @typedef {{ window: Extent, cells: number, nets: number[] }} Grid
 * @typedef {Layer & { grid?: Grid }} Surface
 * @typedef {{ input: number[], net: number[], output: number[], values: string[], height: number }} Answer
 * @typedef {Surface & { wrong: number[], onLine?: number[], answers: Answer[], heights?: number[] }} Look
 * @typedef {{ before: number[][], after: number[][], products?: number[], gram?: number[][] }} Dual
 * @typedef {{ row: number, input: number[], net: number[], output: number[], target: number[], error: number[], factor: number[] }} Shown
 */

/**
 * @typedef {object} Course
 * @property {number} steps
 * @property {number[]} ends
 * @property {number[]} errors
 * @property {number} epochs
 * @property {"converged" | "epoch-limit" | "inseparable" | "optimal" | "work-limit"} stop
 * @property {number} updates
 * @property {boolean} exact
 * @property {Text[]} [notices]
 * @property {boolean} cut
 * @property {Settings & { no_bias?: boolean, fixed_bias?: boolean, has_margin?: boolean, margin_spread?: number }} settings with the defaults filled in
 * @property {boolean} ownFile whether the command names the user's file
 * @property {Layer} last the weights at the end
 */

/**
 * @typedef {object} Frame
 * @property {Setup} setup that it answers
 * @property {Shape} shape
 * @property {Course} course
 * @property {number} step
 * @property {"start" | "row" | "batch" | "result"} kind
 * @property {number} pass
 * @property {Surface} before
 * @property {Look} after
 * @property {boolean} updated
 * @property {number} nextUpdate
 * @property {Shown} [shown]
 * @property {Layer} [sum]
 * @property {Layer} [sumBefore]
 * @property {Dual} [dual]
 */

/**
 * @typedef {object} Proof
 * @property {number} neuron -1 for all of them as one argmax machine
 * @property {boolean | null} separable
 * @property {Surface} [band]
 * @property {number} [margin]
 * @property {number[]} [support]
 * @property {number} [bound]
 * @property {{ row: number, side: number, share: string }[]} [witness]
 * @property {number[]} [point]
 * @property {{ atLeast: number, line: Surface, wrong: number[] }} [best] the line with the fewest errors, as far as they were sought
 */

/**
 * @typedef {{ setup: Setup, shape: Shape, proofs: Proof[] }} Verdict
 * @typedef {Required<Proof>["best"] & { setup: Setup, neuron: number }} Best
 * @typedef {{ setup: Setup, language: Language, headings?: string[], lines?: { step: number, cells: string[] }[], preface?: string[], notes?: string[], from: number, to: number }} TablePart
 * @typedef {{ setup: Setup, done: number, pass: number, row: number, fields: string[], rule: Text[], values: Record<string, number[]> }} Task the step after done, to practise
 * @typedef {{ name: string, title: Text, data: Data, settings: Partial<Settings>, asked?: Question[] }} Lesson
 * @typedef {Record<"upload" | "rows" | "cells" | "classes" | "epochs" | "asked" | "byHand" | "seconds", number>} Limits
 */

/**
 * @typedef {object} Reading
 * @property {string[]} names of the file's columns
 * @property {string[]} refs how a flag names each
 * @property {Flags} flags
 * @property {Text[]} notices
 * @property {Failure} [failure]
 * @property {Data} [data]
 * @property {{ flags: Flags }} [origin] what a command needs to name the file itself
 * @property {Partial<Settings>} [settings] that a script sets
 * @property {number[]} [axes] to show first
 */

/**
 * A file that can be read again in another way.
 * @typedef {object} Source
 * @property {() => Promise<Source["file"]>} fetch gives the file as it is now
 * @property {{ name: string, bytes: string, flags?: Flags, lift?: string, piped?: boolean, typed?: boolean }} file as it was read, in base 64
 * @property {Reading} reading
 */

export {};
