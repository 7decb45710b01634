// The only script that a page holds as text. It unpacks the page's own script, style and data, and runs the script.
import type { Payload } from '../page-data.ts'

async function unpack(base64: string): Promise<Payload> {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'))).json()
}

const main = document.querySelector('main')!
unpack(document.querySelector('#packed')!.textContent)
  .then(({ style, script, data }) =>
    document.body.append(
      Object.assign(document.createElement('style'), { textContent: style }),
      Object.assign(document.createElement('script'), { textContent: script, data }),
    ),
  )
  .catch(() =>
    main.append('The charts could not be unpacked. They need the whole file, and a browser from 2023 or later.'),
  )
  .finally(() => main.removeAttribute('aria-busy'))
