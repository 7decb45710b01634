import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { marked } from 'marked'

const css = readFileSync(createRequire(import.meta.url).resolve('github-markdown-css/github-markdown.css'), 'utf8')

/** A page that shows Markdown much as GitHub shows a comment. */
export function commentPage(markdown) {
  return `<!doctype html><meta charset="utf-8"><style>${css}
    body { margin: 0 }
    .markdown-body { padding: 16px; border: 1px solid #8b949e66; border-radius: 6px; font-size: 14px }
  </style><article class="markdown-body">${marked.parse(markdown, { async: false, breaks: true })}</article>`
}
