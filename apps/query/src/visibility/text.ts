import type { Mention, Status } from "@muster/api/fleet";
import { keep, type Viewer } from "./viewer.js";

export const withheld = "the details are in a part of the cluster that you may not see";

const hiddenPart = "(hidden)";
/** A name with its namespace, which is hidden as one. */
const hiddenAddress = /\(hidden\)(?:\/| in namespace )\(hidden\)/g;

const word = /\w(?:[\w.-]*\w)?/g;

/** Gives what is left of a text, or undefined if nothing of it may be shown. */
export type Censor = (text: string) => string | undefined;

/** The objects of one answer that the caller may not see. */
export class HiddenObjects {
  readonly #names = new Set<string>();
  readonly #messages = new Set<string>();
  readonly #warnings = new Set<string>();

  constructor(objects: readonly (Pick<Status, "ref" | "message"> & Partial<Pick<Status, "warnings">>)[]) {
    for (const { ref, message, warnings = [] } of objects) {
      // The name of a cluster-scoped object may stay, since the caller's own objects hold it: a pod's node, for one.
      if (ref.namespace !== "") this.#names.add(ref.name).add(ref.namespace);
      if (message !== "") this.#messages.add(message);
      for (const warning of warnings) this.#warnings.add(warning);
    }
  }

  occurIn(text: string): boolean {
    if (this.#warnings.has(text)) return true;
    for (const message of this.#messages) if (text.includes(message)) return true;
    return this.#names.size > 0 && (text.match(word) ?? []).some((one) => this.#names.has(one));
  }
}

/**
 * For the texts about one visible object. It goes by what they were built from, and never by how they look: the
 * mentions that came with them, the cluster's address, and the hidden objects of the same answer.
 */
export async function censorFor(
  viewer: Viewer,
  cluster: string,
  mentions: readonly Mention[] = [],
  hidden: readonly HiddenObjects[] = [],
): Promise<Censor> {
  if (await viewer.sees({ cluster, namespace: "" })) return (text) => text;
  const closed = await keep(mentions, async ({ namespace }) => !(await viewer.sees({ cluster, namespace })));
  const parts = [...closed.map(({ text }) => text), ...(await viewer.addressesOf(cluster))];
  const words = new Set(parts.filter((part) => /^[\w.-]+$/.test(part)));
  const phrases = parts.filter((part) => part !== "" && !words.has(part)).sort((a, b) => b.length - a.length);
  return (text) => {
    const unquoted = phrases.reduce((rest, phrase) => rest.replaceAll(phrase, hiddenPart), text);
    const unnamed = words.size > 0 ? unquoted.replace(word, (one) => (words.has(one) ? hiddenPart : one)) : unquoted;
    const left = unnamed.replace(hiddenAddress, hiddenPart);
    return left === hiddenPart || hidden.some((objects) => objects.occurIn(left)) ? undefined : left;
  };
}
