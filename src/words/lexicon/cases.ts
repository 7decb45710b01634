// What tells one case from another, and the baseline from the current side.
import { vocabulary } from '../vocabulary.ts'
import { MESSAGES } from './statuses.ts'

export const NAMES = vocabulary('name fullname id key slug')
export const NAME_QUALIFIERS = vocabulary('full display')
/** The thing that is measured. */
export const SUBJECTS = vocabulary(`
  benchmark bench test testcase case task scenario workload kernel operation op function func fn problem example
  experiment instance endpoint route check`)
/** Numbers that are names. */
export const NUMBERED_ITEM = /^(?:question|query|problem) id$/
/** Part of the id even when every record agrees, since the baseline may have had others. */
export const DIMENSIONS = vocabulary(`
  heading suite group module class classname backend impl implementation engine provider library lib framework mode dtype
  precision algorithm algo method dataset matrix`)
/** Part of the id where records differ in it. Where they agree, it may be the very thing that a change upgrades. */
export const VARIANTS = vocabulary(`
  model category compiler language lang solver database db server runtime format codec variant device target shape
  quant quantization`)
/** These come first in an id. */
export const GROUPINGS = vocabulary('heading suite group module package class classname category model dataset')
/** Part of the id only where nothing shorter tells the records apart. */
export const DESCRIPTIONS = vocabulary(`
  label title description desc question prompt query input command cmd url file path`)
/** Keys of an object whose fields describe the case. */
export const LABEL_SETS = vocabulary('label tag attribute dimension spec')

/** Part of the id only where records would otherwise merge. */
export const EDITIONS = vocabulary('version revision branch state')

// Never part of an id, unless `EDITIONS` has it too

/** Text that may change from run to run while the case stays the same. */
export const INCIDENTAL = vocabulary(
  `version revision rev commit sha sha1 sha256 md5 hash digest checksum uuid guid branch date timestamp time at host
  hostname note comment status state result output response answer prediction predicted actual completion stdout
  stderr log trace summary winner fastest verdict unit`,
  MESSAGES,
)
/** What a model wrote, and what it should have. */
export const ANSWERS = vocabulary('predicted prediction pred generated gold')
/** Their `id` is new in each run. */
export const OCCASIONS = vocabulary('run request trace session job build execution attempt worker')
/** Their `name` says where a case ran. */
export const RUNNERS = vocabulary('thread worker host runner')
/** Settings that the run found, rather than was given. */
export const TUNED = vocabulary('best tuned autotuned chosen selected optimal')

// Sides, the likeliest first

export const BASELINE_SIDES = vocabulary('baseline base old before previous prev control main master')
export const CURRENT_SIDES = vocabulary('candidate cand head new after current treatment pr patched')
