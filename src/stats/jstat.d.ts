/** The part of jStat that is used. The package has no types of its own. */
declare module 'jstat' {
  const jStat: {
    studentt: { inv(probability: number, degreesOfFreedom: number): number }
    combinationln(n: number, k: number): number
  }
  export default jStat
}
