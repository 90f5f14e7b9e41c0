import type { Said } from "./entries.js";

export const quoteLimits = { lines: 6, characters: 2000, charactersPerLine: 500 } as const;

/** Equal for what ranks and retries repeat with other numbers. */
export function likenessOf(text: string): string {
  return text
    .slice(0, 300)
    .replace(/0x[\da-f]+|\d+/g, "0")
    .trim();
}

/** As many of these lines as fit, the most telling first, each once, put back in the order of `inOrder`. */
export function quote(byWorth: readonly Said[], inOrder: readonly Said[] = byWorth): string[] {
  const chosen = new Map<Said, string>();
  const seen: string[] = [];
  let room: number = quoteLimits.characters;
  for (const said of byWorth) {
    const likeness = likenessOf(said.text);
    const text = shortened(said);
    if (text.length > room || seen.some((other) => repeats(other, likeness))) continue;
    seen.push(likeness);
    chosen.set(said, text);
    room -= text.length;
    if (chosen.size === quoteLimits.lines) break;
  }
  return inOrder.flatMap((said) => chosen.get(said) ?? []);
}

/** An error is often raised again under another name. */
function repeats(earlier: string, later: string): boolean {
  const message = later.replace(/^[\w.]+: /, "");
  return earlier === later || (message.length > 20 && earlier.includes(message));
}

/** Cuts around the telling words. Without any, both ends are kept: a wrapped error has its cause last. */
function shortened({ text: whole, match }: Said): string {
  const most = quoteLimits.charactersPerLine;
  const tidy = (part: string): string => part.replace(/^[\uDC00-\uDFFF]|[\uD800-\uDBFF]$/g, "").replace(/\s+/g, " ");
  if (whole.length <= most) return tidy(whole).trim();
  const from = match ? match.index - 60 : whole.length - most / 2;
  if (from < most / 3 && match) return `${tidy(whole.slice(0, most - 1)).trim()}…`;
  const head = tidy(whole.slice(0, match ? most / 5 : most / 2 - 2)).trim();
  const to = from + most - head.length - 2;
  return `${head}…${tidy(whole.slice(from, to))}${to < whole.length ? "…" : ""}`;
}
