/** A script or style sheet, bundled for a browser by scripts/inline-assets.mjs. */
declare module '*?bundled' {
  const text: string
  export default text
}
