// Go ends a benchmark's name with -GOMAXPROCS, unless that is 1. So `size-8` may or may not have such a suffix.

interface Named {
  pkg: string
  name: string
}

const suffixOf = (name: string): string | undefined => /-(?:[2-9]|[1-9]\d{1,3})$/.exec(name)?.[0]
const functionOf = ({ pkg, name }: Named): string => `${pkg} ${name.split(/[/-]/, 1)[0]}`

/**
 * Returns a function that takes the machine's core count off a name. A suffix goes only if all the results of its
 * benchmark function share it, so that neither `size-1` and `size-2` nor the runs of `-cpu 2,4` are ever merged.
 * `announced` holds the names that `-v` printed, which never have one.
 */
export function suffixRemover(results: Named[], announced: Set<string>): (named: Named) => string {
  const suffixes = new Map<string, Set<string | undefined>>()
  for (const result of results) {
    const suffix = announced.has(result.name) ? undefined : suffixOf(result.name)
    suffixes.set(functionOf(result), (suffixes.get(functionOf(result)) ?? new Set<string | undefined>()).add(suffix))
  }
  const everywhere = new Set([...suffixes.values()].flatMap((found) => [...found]))
  // A function's own name cannot hold a hyphen, so there a suffix is certain.
  const certain = new Set(results.filter(({ name }) => !name.includes('/')).map(({ name }) => suffixOf(name)))

  return (named) => {
    const suffix = suffixOf(named.name)
    const siblings = suffixes.get(functionOf(named))
    if (!suffix || announced.has(named.name)) return named.name
    if (siblings && (siblings.size > 1 || !siblings.has(suffix))) return named.name
    const isCoreCount =
      !named.name.includes('/') || certain.has(suffix) || (everywhere.size === 1 && everywhere.has(suffix))
    return isCoreCount ? named.name.slice(0, -suffix.length) : named.name
  }
}
