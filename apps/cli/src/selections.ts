import type { ObjectSelection } from "@muster/api/fleet";
import { usageError } from "./exit.js";
import { parseObject } from "./options.js";

/** As kubectl takes them: `KIND/NAME...`, `KIND NAME...`, or a selector with or without kinds. */
export function selectionsOf(
  words: readonly string[],
  { namespace, selector }: { readonly namespace?: string | undefined; readonly selector?: string | undefined },
): ObjectSelection[] {
  const [first, ...names] = words;
  if (selector !== undefined) {
    // As from a variable that was never set.
    if (selector.trim() === "") throw usageError("-l needs a label selector, such as app=chat");
    if (names.length > 0 || first?.includes("/")) throw usageError("give names or -l, but not both");
    const kinds = first?.split(",").map((kind) => parseObject(kind, undefined).kind) ?? [undefined];
    return kinds.map((kind) => ({ kind, namespace, labelSelector: selector }));
  }
  if (first === undefined) return [];
  if (/\.(?:ya?ml|json)$/.test(first)) throw usageError(`${first} is no object; give each file its own --manifests`);
  const isKindFirst = !first.includes("/") && names.length > 0;
  const objects = isKindFirst
    ? names.map((name) => parseObject(first, name))
    : words.map((word) => parseObject(word, undefined));
  if (objects.some(({ name }) => name === undefined))
    throw usageError("name each object as KIND/NAME, such as dgd/chat");
  return objects.map((object) => ({ ...object, namespace }));
}
