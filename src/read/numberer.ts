/** Gives a function that numbers the second and later uses of a name within one scope: `name`, `name #2`. */
export function numberer(separator = ' #'): (name: string, scope?: string) => string {
  const uses = new Map<string, number>()
  return (name, scope = '') => {
    const key = `${scope}\0${name}`
    const use = (uses.get(key) ?? 0) + 1
    uses.set(key, use)
    return use === 1 ? name : `${name}${separator}${use}`
  }
}
