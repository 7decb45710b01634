// The artifact service and the blob storage behind it, as far as @actions/artifact uses them.
import { orNotFound, Refusal } from './refusal.js'
import { digestOf } from './repository.js'

const SERVICE = /^\/twirp\/github\.actions\.results\.api\.v1\.ArtifactService\/(\w+)$/
const BLOB = /^\/store\/artifacts\/(\d+)$/

/** The service tells artifacts of one name apart by the job that made them. Here that job's id is the artifact's. */
const artifactMeant = (hub, { workflow_job_run_backend_id: id }) =>
  orNotFound(hub.artifacts.find((artifact) => artifact.id === Number(id)))

const METHODS = {
  ListArtifacts: (hub, run, { name_filter: name, id_filter: id }) => ({
    artifacts: hub.artifacts
      .filter((artifact) => artifact.run === run && !artifact.expired)
      .filter((artifact) => (!name || artifact.name === name) && (!id || artifact.id === Number(id)))
      .map((artifact) => ({
        database_id: `${artifact.id}`,
        workflow_run_backend_id: `${run.id}`,
        workflow_job_run_backend_id: `${artifact.id}`,
        name: artifact.name,
        size: `${artifact.size}`,
        created_at: artifact.createdAt,
        digest: artifact.digest ?? undefined,
      })),
  }),
  GetSignedArtifactURL: (hub, _, body) => ({ signed_url: hub.blobUrl(artifactMeant(hub, body).id) }),
  DeleteArtifact(hub, _, body) {
    const [{ id }] = hub.artifacts.splice(hub.artifacts.indexOf(artifactMeant(hub, body)), 1)
    return { ok: true, artifact_id: `${id}` }
  },
  CreateArtifact(hub, run, { name, expires_at: expiresAt }) {
    if (hub.artifactOf(run, name)?.attempt === run.attempt) throw new Refusal(409, `The run already has ${name}`)
    const upload = { id: hub.nextId(), run, name, expiresAt, blocks: new Map() }
    hub.unfinishedUploads.push(upload)
    return { ok: true, signed_upload_url: hub.blobUrl(upload.id) }
  },
  FinalizeArtifact(hub, run, { name, hash }) {
    const { bytes, expiresAt } = orNotFound(
      hub.unfinishedUploads.findLast((upload) => upload.run === run && upload.name === name),
    )
    if (hash !== digestOf(bytes)) throw new Error(`The upload of ${name} does not match its hash`)
    const { id } = Object.assign(hub.upload(run, name, bytes), { expiresAt })
    return { ok: true, artifact_id: `${id}` }
  },
}

/** Names the request's operation, and gives the function that answers it. */
export function routeStorage(hub, request) {
  const method = SERVICE.exec(request.path)?.[1]
  if (METHODS[method]) return { name: `service/${method}`, answer: () => callMethod(hub, METHODS[method], request) }
  const id = Number(BLOB.exec(request.path)?.[1])
  if (!id) return undefined
  if (request.token) throw new Error('A token was sent to blob storage')
  return request.method === 'PUT'
    ? { name: 'blob/write', answer: () => writeBlob(hub, id, request) }
    : { name: 'blob/read', answer: () => readBlob(hub, id) }
}

function callMethod(hub, method, { token, bytes }) {
  const job = hub.jobs.find(({ runtimeToken }) => runtimeToken === token)
  if (!job) throw new Refusal(401, 'Unknown runtime token')
  return { json: method(hub, job.run, JSON.parse(bytes)) }
}

function readBlob(hub, id) {
  const { name, bytes } = orNotFound(hub.artifacts.find((artifact) => artifact.id === id))
  return { bytes, headers: { 'content-disposition': `attachment; filename*=UTF-8''${encodeURIComponent(name)}.zip` } }
}

/** Azure takes blocks in any order, and then the list that orders them. */
function writeBlob(hub, id, { query, bytes }) {
  const upload = orNotFound(hub.unfinishedUploads.find((candidate) => candidate.id === id))
  if (query.comp === 'blocklist') {
    const order = bytes
      .toString()
      .split(/<[^>]*>/)
      .filter(Boolean)
    upload.bytes = Buffer.concat(order.map((block) => upload.blocks.get(block)))
  } else {
    upload.blocks.set(query.blockid, bytes)
  }
  return { status: 201 }
}
