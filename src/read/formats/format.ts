import type { XmlElement } from '../syntax/xml.ts'
import type { FileResults, ResultFile } from '../types.ts'

interface Named {
  /** What `format` and `inspect` call it. */
  name: string
  /** Other names for `format`, such as github-action-benchmark's. Formats may share one. */
  aliases?: string[]
}

/** Console output. One log may hold several such formats, and any other lines. */
export interface TextFormat extends Named {
  syntax: 'text'
  /** Gives no observations when the lines are not in this format. The last line is empty unless it was cut off. */
  read(lines: string[], path: string): FileResults
}

/** JSON, JSON Lines, YAML or CSV. `askedAs` is the name that the `format` setting gave, in lower case. */
export interface DataFormat extends Named {
  syntax: 'data'
  /** A quick look at its marks. Once that says yes, whatever `read` cannot read is an error. */
  recognises(data: unknown, askedAs?: string): boolean
  read(data: unknown, path: string, askedAs?: string): FileResults
}

export interface XmlFormat extends Named {
  syntax: 'xml'
  roots: string[]
  read(root: XmlElement, path: string): FileResults
}

/** A tree of files that only make sense together. */
export interface FolderFormat extends Named {
  syntax: 'folder'
  /** What it found, and every file that belongs to the tree, which nothing else then reads. */
  read(files: ResultFile[]): { found: { path: string; results: FileResults }[]; owned: ResultFile[] }
}

export type Format = TextFormat | DataFormat | XmlFormat | FolderFormat
