/** An answer other than success. */
export class Refusal extends Error {
  constructor(status, message, headers = {}) {
    super(message)
    this.reply = { status, headers, json: { message, msg: message } }
  }
}

export function orNotFound(thing) {
  if (thing === undefined) throw new Refusal(404, 'Not Found')
  return thing
}
