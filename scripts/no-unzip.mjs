// Stands in for unzip-stream in the action's bundle. Archives are downloaded whole and unpacked under our own limits,
// so that package is never called, and one of its dependencies declares no licence.
export default {
  Extract() {
    throw new Error('unzip-stream is not bundled: download with skipDecompress.')
  },
}
