// What the page needs before its first call.

/** @import { Language, Lesson, Limits } from "./types.js" */

/**
 * Fetches a file that the lab has gzipped itself, since a plain server compresses nothing.
 * @param {string} file
 * @param {RequestInit} [options]
 */
export async function unpack(file, options) {
  return (await fetch(file, options)).body?.pipeThrough(new DecompressionStream("gzip"));
}

/**
 * Light and full name the engines of a static site. Without them, a server answers.
 * @type {{ lessons: Lesson[], limits: Limits, words: Record<string, Record<Language, string>>, given: boolean, light?: string, full?: string }}
 */
export const opening = await new Response(await unpack("start.bin", { cache: "no-cache" })).json();

export const { limits } = opening;
