// Words for the fields that tell one case from another, and for the baseline and the current side.
import { vocabulary } from '../vocabulary.ts'
import { MESSAGES } from './statuses.ts'

export const NAMES = vocabulary('name fullname id key slug')
export const NAME_QUALIFIERS = vocabulary('full display')
/** Words for the thing that is measured. */
export const SUBJECTS = vocabulary(`
  benchmark bench test testcase case task scenario workload kernel operation op function func fn problem example
  experiment instance endpoint route check`)
/** Fields whose numbers name a case, such as `question_id`. */
export const NUMBERED_ITEM = /^(?:question|query|problem) id$/
/** Fields that are part of the id even when all records have one value, since the baseline may have had other values. */
export const DIMENSIONS = vocabulary(`
  heading suite group module class classname backend impl implementation engine provider library lib framework mode dtype
  precision algorithm algo method dataset matrix`)
/**
 * Fields that are part of the id only when records differ in them. If all records name one `compiler`, that may be the
 * very thing that a change upgrades.
 */
export const VARIANTS = vocabulary(`
  model category compiler language lang solver database db server runtime format codec variant device target shape
  quant quantization`)
/** Fields that come first in an id. */
export const GROUPINGS = vocabulary('heading suite group module package class classname category model dataset')
/** Fields that are part of the id only when nothing shorter tells the records apart. */
export const DESCRIPTIONS = vocabulary(`
  label title description desc question prompt query input command cmd url file path`)
/** Keys of an object whose fields describe the case. */
export const LABEL_SETS = vocabulary('label tag attribute dimension spec')

/** Fields that are part of the id only when records would otherwise merge. */
export const EDITIONS = vocabulary('version revision branch state')

// Fields that are never part of an id, unless `EDITIONS` lists them too

/** Text that may change from run to run while the case stays the same. */
export const INCIDENTAL = vocabulary(
  `version revision rev commit sha sha1 sha256 md5 hash digest checksum uuid guid branch date timestamp time at host
  hostname note comment status state result output response answer prediction predicted actual completion stdout
  stderr log trace summary winner fastest verdict unit`,
  MESSAGES,
)
/** Fields with a model's answer, or with the expected answer. */
export const ANSWERS = vocabulary('predicted prediction pred generated gold')
/** Things whose `id` is new in each run: `request_id`. */
export const PER_RUN_IDS = vocabulary('run request trace session job build execution attempt worker')
/** Things whose `name` says where a case ran: `thread_name`. */
export const RUNNERS = vocabulary('thread worker host runner')
/** Words for settings that the run found and was not given: `best_config`. */
export const TUNED = vocabulary('best tuned autotuned chosen selected optimal')

// Names of the two sides, the likeliest first

export const BASELINE_SIDES = vocabulary('baseline base old before previous prev control main master')
export const CURRENT_SIDES = vocabulary('candidate cand head new after current treatment pr patched')
