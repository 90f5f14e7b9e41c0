/** Something in a folder that could not be read. */
export interface Damage {
  /** Names the file, and what is wrong. */
  readonly message: string;
  /** The kinds of which objects may be missing, without their groups. */
  readonly kinds: ReadonlySet<string> | "any";
}

export function mayHold({ kinds }: Damage, kind: string): boolean {
  return kinds === "any" || kinds.has(kind);
}

/** Goes by the words in a text that does not parse, and errs towards too many kinds. */
export function kindsIn(text: string): Damage["kinds"] {
  if (!/\b(?:apiVersion|kind|items)["']?:|^NAME(?:SPACE)? {2}/m.test(text)) return new Set();
  const named = new Set(
    Array.from(text.matchAll(/\bkind["']?:\s{0,9}["']?([A-Z]\w*)["'\s,}]/g), ([, kind = ""]) => kind),
  );
  // A typed list holds one kind, whatever its items refer to.
  const typedLists = [...named].filter((kind) => kind.endsWith("List") && kind !== "List");
  if (typedLists.length > 0 && !named.has("List") && !/^---/m.test(text)) {
    return new Set(typedLists.map((kind) => kind.slice(0, -"List".length)));
  }
  // Anything may have followed in a list that was cut short. kubectl writes a list's kind last.
  const lacksEnd = /^\s{0,9}[[{]/.test(text)
    ? !/\n[\]}]$/.test(text.trimEnd())
    : /^items:/m.test(text) && !named.has("List");
  return lacksEnd || named.size === 0 ? "any" : named;
}
