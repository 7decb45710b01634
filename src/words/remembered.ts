const MOST_REMEMBERED = 10_000

/** A pure function of a text that keeps its answers, and starts afresh when it has many. */
export function remembered<T>(answer: (text: string) => T): (text: string) => T {
  const answers = new Map<string, T>()
  return (text) => {
    const known = answers.get(text)
    if (known !== undefined || answers.has(text)) return known as T
    if (answers.size >= MOST_REMEMBERED) answers.clear()
    const found = answer(text)
    answers.set(text, found)
    return found
  }
}
