// Routes and checks requests by GitHub's own description of its API.
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import Ajv from 'ajv'

// The package's entry point loads every edition, 400 MB in all.
const file = createRequire(import.meta.url).resolve('@octokit/openapi/generated/api.github.com.json')
const description = JSON.parse(readFileSync(file, 'utf8'))
const options = { strict: false, validateFormats: false, validateSchema: false }
const forParameters = new Ajv({ ...options, coerceTypes: true })
const forBodies = new Ajv(options)

/** The operations with these ids. `match` gives a request's path parameters, and `faultsOf` what is wrong with it. */
export function describeOperations(ids) {
  const operations = Object.entries(description.paths).flatMap(([template, methods]) =>
    Object.entries(methods)
      .filter(([, { operationId }]) => ids.includes(operationId))
      .map(([method, operation]) => describe(template, method.toUpperCase(), operation)),
  )
  const unknown = ids.find((id) => !operations.some((operation) => operation.id === id))
  if (unknown) throw new Error(`GitHub has no operation ${unknown}`)
  return operations
}

function describe(template, method, { operationId, parameters = [], requestBody }) {
  const pattern = new RegExp(`^${template.replaceAll('.', '\\.').replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`)
  const declared = inline(parameters)
  const parameterSchema = {
    type: 'object',
    // An id that may be a number or a name is both once types are coerced.
    properties: Object.fromEntries(
      declared.map(({ name, schema }) => [name, schema.oneOf ? { anyOf: schema.oneOf } : schema]),
    ),
    required: declared.filter(({ required }) => required).map(({ name }) => name),
    additionalProperties: false,
  }
  const declaredBody = inline(requestBody?.content['application/json'].schema ?? {})
  const bodySchema = { ...declaredBody, type: 'object', additionalProperties: false }
  return {
    id: operationId,
    match(request) {
      const found = request.method === method && pattern.exec(request.path)
      if (!found) return undefined
      return Object.fromEntries(
        Object.entries(found.groups ?? {}).map(([key, text]) => [key, decodeURIComponent(text)]),
      )
    },
    /** Also turns `values` into their declared types. */
    faultsOf(values, body) {
      // Ajv compiles a schema once, on its first use.
      const [checkParameters, checkBody] = [forParameters.compile(parameterSchema), forBodies.compile(bodySchema)]
      const faults = [checkParameters(values) ? [] : checkParameters.errors, checkBody(body) ? [] : checkBody.errors]
      return faults
        .flat()
        .map(({ instancePath, message, params }) => `${instancePath} ${message} ${JSON.stringify(params)}`)
    },
  }
}

function inline(node) {
  if (typeof node !== 'object' || node === null) return node
  if (Array.isArray(node)) return node.map(inline)
  if (node.$ref)
    return inline(
      node.$ref
        .split('/')
        .slice(1)
        .reduce((parent, key) => parent[key], description),
    )
  return Object.fromEntries(Object.entries(node).map(([key, value]) => [key, inline(value)]))
}
