import { expect } from 'vitest'
import { test } from './support.js'

test.for([
  ['an unknown route', 'GET', 'commit', undefined, /No route/],
  ['an unknown parameter', 'GET', 'commits?ref=main', undefined, /additional properties.*ref/],
  ['a parameter of the wrong type', 'GET', 'commits?per_page=all', undefined, /per_page must be integer/],
  ['a body that lacks a field', 'POST', 'check-runs', '{"name": "a"}', /head_sha/],
])(
  "%s is caught by GitHub's description, which would fail any other test",
  async ([, method, path, body, fault], { hub }) => {
    await fetch(`${hub.apiOrigin}/repos/example/project/${path}`, { method, body })
    expect(hub.violations.splice(0)).toEqual([expect.stringMatching(fault)])
  },
)
