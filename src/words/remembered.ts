const MOST_REMEMBERED = 10_000

/** Memoizes a pure function of a string. The cache is emptied when it is full. */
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
