/**
 * The revision of the readers. Raise it by one when a change reads the same files into other ids or values.
 *
 * Each stored run records the revision that read it. When that differs from this one, the baseline's files are read
 * again and stored history follows the new reading. Otherwise runs that were read in two ways would be compared.
 * test/read/revision.test.js fails if a fixture is read differently while this number stays the same.
 */
export const READER_REVISION = 3
