/** Deflate's usual level takes four times as long as level 4 on lists of numbers, to save a tenth. Over 5 MB that is seconds. */
export function compressionLevelFor(bytes: number): number {
  return bytes > 5e6 ? 4 : 6
}
