// Loading these libraries sets up Intl.Segmenter, which is slow, and a tree that goes to a pipe needs neither.
/* eslint-disable @typescript-eslint/no-require-imports -- Layouts are synchronous; the bundler defers a `require`. */
import type * as StringWidth from "string-width";
import type * as WrapAnsi from "wrap-ansi";

let measuring: typeof StringWidth | undefined;
let wrapping: typeof WrapAnsi | undefined;

/** In columns of a terminal. */
export function stringWidth(text: string): number {
  measuring ??= require("string-width") as typeof StringWidth;
  return measuring.default(text);
}

/** Breaks even a word, if it is longer than a line. */
export function wrap(text: string, columns: number): string {
  wrapping ??= require("wrap-ansi") as typeof WrapAnsi;
  return wrapping.default(text, columns, { hard: true });
}
