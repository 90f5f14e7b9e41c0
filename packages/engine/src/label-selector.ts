export type LabelTest = (labels: Readonly<Record<string, string>>) => boolean;

export class SelectorError extends Error {
  override readonly name = "SelectorError";
}

const key = String.raw`[A-Za-z0-9][\w./-]*`;
const value = String.raw`[\w.-]*`;
const existence = new RegExp(String.raw`^(!?)\s*(${key})$`);
const comparison = new RegExp(String.raw`^(${key})\s*(==|=|!=|<|>)\s*(${value})$`);
const membership = new RegExp(String.raw`^(${key})\s+(in|notin)\s*\(([\w.,\s-]*)\)$`);

/** Each requirement is tested on each object, and on the main thread. */
const limits = { characters: 65_536, requirements: 100 };

/** kubectl's `-l`: `a=b`, `a!=b`, `a in (b,c)`, `a notin (b,c)`, `a`, `!a`, `a>1` and `a<1`, joined by commas. */
export function parseSelector(text = ""): LabelTest {
  if (text.trim() === "") return () => true;
  if (text.length > limits.characters) {
    throw new SelectorError(`a label selector may have at most ${limits.characters} characters, not ${text.length}`);
  }
  const terms = termsOf(text);
  if (terms.length > limits.requirements) {
    throw new SelectorError(
      `a label selector may have at most ${limits.requirements} requirements, not ${terms.length}`,
    );
  }
  const tests = terms.map((term) => parseTerm(term.trim()));
  return (labels) => tests.every((test) => test(labels));
}

/** Splits at the commas that are outside parentheses. */
function termsOf(text: string): string[] {
  const terms: string[] = [];
  let start = 0;
  for (const { 0: found, index } of text.matchAll(/\([^)]*\)?|,/g)) {
    if (found !== ",") continue;
    terms.push(text.slice(start, index));
    start = index + 1;
  }
  return [...terms, text.slice(start)];
}

function parseTerm(term: string): LabelTest {
  const on =
    (name: string, test: (found: string | undefined) => boolean): LabelTest =>
    (labels) =>
      test(Object.hasOwn(labels, name) ? labels[name] : undefined);

  const [, negation, named] = existence.exec(term) ?? [];
  if (named !== undefined) return on(named, (found) => (found === undefined) === (negation === "!"));

  const [, name, operator, operand = ""] = comparison.exec(term) ?? membership.exec(term) ?? [];
  const ordered = operator === "<" || operator === ">";
  if (name === undefined || (ordered && !/^-?\d+$/.test(operand))) {
    throw new SelectorError(
      `${JSON.stringify(term)} is no label selector; write key=value, key!=value, key in (a,b), key or !key`,
    );
  }
  if (ordered) {
    const [bound, side] = [Number(operand), operator === "<" ? -1 : 1];
    return on(name, (found = "") => /^-?\d+$/.test(found) && Math.sign(Number(found) - bound) === side);
  }
  const values = new Set(operand.split(",").map((one) => one.trim()));
  return on(
    name,
    (found) => (found !== undefined && values.has(found)) !== (operator === "!=" || operator === "notin"),
  );
}
