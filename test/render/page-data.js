import { inflateSync } from 'node:zlib'

/** What a page holds compressed: its `style`, its `script` and its `data`. */
export function payloadOf(html) {
  return JSON.parse(inflateSync(Buffer.from(/id="packed">([^<]*)/.exec(html)[1], 'base64')))
}
