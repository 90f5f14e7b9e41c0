import { kindId, type Resource } from "@muster/predicates";
import type { LiveSource } from "./live-source.js";
import type { SourceEvent, Prune } from "../source.js";

/** Follows a kind whose plural and scope are guessed under those that the server gives it, also once it is installed. */
export function withGuessesCorrected(
  source: LiveSource,
  untilInDoubt: (guess: Resource, signal: AbortSignal) => Promise<void>,
): LiveSource {
  async function corrected(guess: Resource, signal: AbortSignal): Promise<Resource | undefined> {
    const served = await source.discover(signal).catch(() => []);
    const found = served.find((resource) => kindId(resource) === kindId(guess));
    const { group, kind, versions } = guess;
    return found && { group, kind, versions, plural: found.plural, namespaced: found.namespaced };
  }

  async function untilServed(guess: Resource, signal: AbortSignal): Promise<Resource> {
    for (;;) {
      await untilInDoubt(guess, signal);
      const found = await corrected(guess, signal);
      if (found) return found;
    }
  }

  async function* followGuess(guess: Resource, prune: Prune, signal: AbortSignal): AsyncIterable<SourceEvent> {
    let resource = await corrected(guess, signal);
    if (!resource) {
      const done = new AbortController();
      const waiting = AbortSignal.any([signal, done.signal]);
      const served = untilServed(guess, waiting).catch(() => undefined);
      void served.then(() => done.abort());
      try {
        // Meanwhile the guess tells a kind that is not installed from a cluster that is cut off.
        for await (const change of source.follow(guess, prune, waiting)) {
          if (change.type === "unserved" || change.type === "lost") yield change;
        }
      } finally {
        done.abort();
      }
      resource = await served;
    }
    if (resource) yield* source.follow(resource, prune, signal);
  }

  return {
    ...source,
    follow: (resource, prune, signal) =>
      resource.guessed ? followGuess(resource, prune, signal) : source.follow(resource, prune, signal),
  };
}
