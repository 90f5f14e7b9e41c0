/** Control characters, and those that reorder or hide the text around them. */
const unsafe = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}\u200B\uFEFF]/gu;

const names: Readonly<Record<string, string>> = { "\n": String.raw`\n`, "\r": String.raw`\r`, "\t": String.raw`\t` };

function escapeUnit(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Text from a cluster, made fit for one line of a terminal or a page: shown, not obeyed. */
export function visible(text: string): string {
  return text.replace(unsafe, (character) => names[character] ?? escapeUnit(character));
}

export function visibleLines(text: string): string {
  return text.split("\n").map(visible).join("\n");
}

/** For JSON: the escapes read back as the same characters. */
export function escapeInQuotes(document: string): string {
  return document.replace(unsafe, (character) => (character === "\n" ? character : escapeUnit(character)));
}
