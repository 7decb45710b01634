import { type Document, plainText } from '../document.ts'
// oxlint-disable-next-line import/default -- the bundler makes it a string
import script from './browser/main.ts?bundled'
import style from './browser/page.css?bundled'
import { blockHtml, escapeHtml, phraseHtml } from './markup.ts'
import type { PageData } from './page-data.ts'

/** The page may load nothing, from anywhere. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'"
const MARKS = { bad: '✖', warn: '!', good: '✔', quiet: 'i' }

/** The document, and below it the table that the script builds from `data`. */
export function pageHtml({ tone, title, subtitle, blocks, advice }: Document, data: PageData): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${escapeHtml(plainText(title))} · deltagate</title>
<style>${style}</style>
</head>
<body>
<header>
<h1><span class="mark ${tone}" aria-hidden="true">${MARKS[tone]}</span>${phraseHtml(title)}</h1>
<p class="quiet">${phraseHtml(subtitle)}</p>
${blocks.map(blockHtml).join('\n')}
${advice.map((step) => `<p>${phraseHtml(step)}</p>`).join('\n')}
</header>
<main><noscript>The table and its charts need JavaScript.</noscript></main>
<script type="application/json" id="data">${JSON.stringify(data).replaceAll('<', '\\u003c').replaceAll('##[', '##\\u005b')}</script>
<!-- Charts: uPlot, copyright (c) 2022 Leon Sorokin, under the MIT licence. -->
<script>${script}</script>
</body>
</html>
`
}
