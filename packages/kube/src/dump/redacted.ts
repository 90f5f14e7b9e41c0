// troubleshoot.sh's redactors put a mask in place of a value, with no regard for the syntax around it.

const mask = String.raw`\*\*\*(?:HIDDEN|TOKEN_\w{1,99})\*\*\*`;
const anyMask = new RegExp(mask);

export function hasMask(text: string): boolean {
  return text.includes("***") && anyMask.test(text);
}

/** A string, or whatever else stands between JSON's punctuation. */
const jsonToken = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|[^\s",:[\]{}]+/g;

/** JSON in which a number was masked. */
export function withMasksQuoted(json: string): string {
  return json.replace(jsonToken, (token) => (!token.startsWith('"') && hasMask(token) ? JSON.stringify(token) : token));
}

const masks = new RegExp(mask, "g");
/** Of the same length, so that positions hold. */
const harmlessStart = "\uE000**";

/** To YAML, a value that starts with a mask is an alias. */
export function parseMaskedYaml(text: string, parse: (text: string) => unknown): unknown {
  const value = parse(text.replace(masks, (one) => harmlessStart + one.slice(harmlessStart.length)));
  return JSON.parse(JSON.stringify(value ?? null).replaceAll(harmlessStart, "***"));
}
