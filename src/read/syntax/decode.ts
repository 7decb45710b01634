// Detects a file's encoding, which Node's decoders do not do. Detectors such as chardet go by letter frequencies, and
// take UTF-8 with a single µ for Latin-1, which would turn microseconds into an unknown unit.
import { Buffer, isUtf8 } from 'node:buffer'
import { constants, gunzipSync } from 'node:zlib'
import { DeltagateError, messageOf } from '../../model/error.ts'
import { LIMITS, tooLarge } from '../limits.ts'

/** How much of a file's start tells its encoding, or that it is not text. */
export const SNIFFED_BYTES = 1024

type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be'

/** The text of a file, gzipped or not, in whatever encoding it was saved. Undefined when it is not text. */
export function decode(content: Uint8Array, path: string): string | undefined {
  const bytes = isGzip(content) ? gunzip(content, path) : content
  const encoding = encodingOf(bytes)
  if (!encoding) return undefined
  if (bytes.length > LIMITS.fileBytes) throw tooLarge(path)
  return encoding === 'utf-8' ? decodeUtf8(bytes) : decodeUtf16(bytes, encoding)
}

/** Whether a file that starts with these bytes could hold text. */
export function mayBeText(start: Uint8Array): boolean {
  return isGzip(start) || encodingOf(start) !== undefined
}

/** The text that a file starts with, given only its first bytes. Empty if it is not text. */
export function decodeStart(start: Uint8Array, path: string): string {
  return decode(isGzip(start) ? gunzip(start, path, constants.Z_SYNC_FLUSH) : start, path) ?? ''
}

function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b
}

function gunzip(bytes: Uint8Array, path: string, finishFlush = constants.Z_FINISH): Uint8Array {
  try {
    return gunzipSync(bytes, { finishFlush, maxOutputLength: LIMITS.fileBytes })
  } catch (error) {
    if (error instanceof RangeError) throw tooLarge(`${path}, unpacked,`)
    throw new DeltagateError(`${path} is a cut-off or damaged gzip file (${messageOf(error)}). Write it again.`)
  }
}

function encodingOf(bytes: Uint8Array): Encoding | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le'
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be'
  const start = bytes.subarray(0, SNIFFED_BYTES)
  // A stray zero does not make a log binary.
  if (!start.includes(0) || start.filter(isControl).length <= 2 + start.length / 200) return 'utf-8'
  // Without a byte-order mark, UTF-16 shows as a zero in every other byte.
  const zeros = (parity: number): number => start.filter((byte, i) => byte === 0 && i % 2 === parity).length
  const [even, odd] = [zeros(0), zeros(1)]
  if (Math.max(even, odd) < start.length * 0.4 || Math.min(even, odd) > start.length * 0.02) return undefined
  return odd > even ? 'utf-16le' : 'utf-16be'
}

function isControl(byte: number): boolean {
  return byte < 0x08 || (byte > 0x0d && byte < 0x1b)
}

/**
 * Decodes UTF-8. Invalid bytes mean Windows-1252, but only if the file has no valid UTF-8 beyond ASCII: one stray byte
 * must not garble the other characters.
 */
function decodeUtf8(bytes: Uint8Array): string {
  const text = new TextDecoder().decode(bytes)
  return isUtf8(bytes) || /[\u0080-\uFEFE]/.test(text) ? text : new TextDecoder('windows-1252').decode(bytes)
}

/** Uses Buffer, because TextDecoder refuses UTF-16 that is well below our limit on a file's size. */
function decodeUtf16(bytes: Uint8Array, encoding: Encoding): string {
  const pairs = Buffer.from(bytes.subarray(0, bytes.length - (bytes.length % 2)))
  return (encoding === 'utf-16be' ? pairs.swap16() : pairs).toString('utf16le').replace(/^\uFEFF/, '')
}
