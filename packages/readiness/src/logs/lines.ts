import { maskSecrets } from "./mask.js";
import { withoutPrefixes } from "./prefixes.js";
import type { Line } from "./prefixes.js";
import { decodeMessage } from "./structured.js";

/** The end of a log. */
export interface LogTail {
  readonly text: string;
  /** Something came before, so the first line may be half of one. */
  readonly truncated?: boolean | undefined;
}

/** How much of a log's end is read. */
export const tailLimits = { lines: 2000, bytes: 1 << 20 } as const;

/** A secret that lost its start cannot be recognized. None is longer than this. */
const longestSecret = 8192;

/** The last lines as a terminal would show them, decoded and masked. Nothing after this step sees a secret. */
export function linesOf({ text, truncated = false }: LogTail): Line[] {
  const all = text.slice(-tailLimits.bytes).trimEnd().split("\n");
  const lines = all.slice(-tailLimits.lines);
  if ((truncated || text.length > tailLimits.bytes) && lines.length === all.length) {
    // Half a line may be the end of a prompt, so it is used only if there is nothing else.
    lines[0] = lines.length > 1 ? "" : maskSecrets(lines[0] ?? "").slice(longestSecret);
  }
  return lines
    .flatMap(shown)
    .flatMap(decoded)
    .slice(-2 * tailLimits.lines);
}

// eslint-disable-next-line no-control-regex -- Terminal codes are what it is for.
const terminalCode = /\x1b(?:\[[0-?]{0,40}[ -/]?[@-~]|\][^\x07\x1b]{0,2000}(?:\x07|\x1b\\)|[(@-_]B?)/g;
const unprintable = /(?![\t\r\n])[\p{Cc}\uFEFF]/gu;

/** The end of one of tqdm's bars, after which another writer may go on in the same line. */
const endOfBar = /(?<=(?:it\/s|s\/it|B\/s)\]) *(?=\S)/;

export function isBar(text: string): boolean {
  return /\d%(?:\|| Completed)|(?:it\/s|s\/it|B\/s)\]/.test(text);
}

const mostSegments = 50;

/** Of a bar that was drawn again and again only the last state is left, but what was written between is kept. */
function shown(raw: string): Line[] {
  const plain = raw.replace(terminalCode, "");
  if (isBinary(plain)) return [];
  const segments = plain
    .replace(unprintable, "")
    .split("\r")
    .slice(-mostSegments)
    .flatMap((segment) => segment.split(endOfBar, mostSegments))
    .filter((segment) => segment.trim() !== "");
  const lastBar = segments.findLastIndex(isBar);
  const { process } = withoutPrefixes(plain.slice(0, 200));
  return segments
    .filter((segment, index) => index >= lastBar || !isBar(segment))
    .map(withoutPrefixes)
    .map((line) => (line.process === "" ? { ...line, process } : line));
}

function isBinary(line: string): boolean {
  const sample = line.slice(-200);
  return (sample.match(/(?![\t\r\b])[\p{Cc}\uFFFD]/gu)?.length ?? 0) > Math.max(1, sample.length / 5);
}

function decoded(line: Line): Line[] {
  const message = decodeMessage(line.text);
  if (!message) return [{ ...line, text: maskSecrets(line.text) }];
  const level = message.level ?? line.level;
  return maskSecrets(message.text.replace(terminalCode, "").replace(unprintable, ""))
    .split(/[\r\n]+/)
    .slice(-tailLimits.lines)
    .map(withoutPrefixes)
    .map((inner, index) => ({
      text: inner.text,
      process: line.process || inner.process,
      // Further lines are as if they had been printed bare, below the first.
      level: index === 0 || level !== "error" ? (level ?? inner.level) : inner.level,
      prefix: index === 0 ? line.text.slice(0, 1) : "",
    }));
}
