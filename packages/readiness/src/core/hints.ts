import { groupOf } from "@muster/predicates";
import type { Resource } from "@muster/predicates";
import type { Hint, ObjectRef } from "./verdict.js";

/** `podcliques.grove.io`, or `pods`. */
export function resourceName({ plural, group }: Resource): string {
  return group === "" ? plural : `${plural}.${group}`;
}

const wellKnownGroups = new Set(["", "apps", "batch"]);

/** `kubectl VERB kind/name MORE…`. Behind its kind, a name that starts with a dash cannot pass for a flag. */
export function kubectl(
  verb: string,
  { apiVersion, kind, namespace, name }: ObjectRef,
  ...more: readonly string[]
): Hint {
  const group = groupOf(apiVersion);
  const type = `${kind.toLowerCase().replace(/^-+/, "")}${wellKnownGroups.has(group) ? "" : `.${group}`}`;
  return { kubectl: [...(namespace === "" ? [] : ["-n", namespace]), verb, `${type}/${name}`, ...more] };
}

export function formatHint(hint: Hint, context: string | undefined): string {
  if ("advice" in hint) return hint.advice;
  return formatCommand(["kubectl", ...(context === undefined ? [] : ["--context", context]), ...hint.kubectl]);
}

export function formatCommand(words: readonly string[]): string {
  return words.map(quote).join(" ");
}

/** One word for a POSIX shell, whatever is in it. */
function quote(word: string): string {
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}
