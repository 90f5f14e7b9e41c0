import { setMaxListeners } from "node:events";
import type { CallOptions } from "@muster/api/fleet";
import { toFleetError } from "../cluster-spec.js";

/** A signal that is aborted with the caller's, and also when the call ends, which frees all that it held. */
function lifetimeOf({ signal: outer }: CallOptions = {}): { readonly signal: AbortSignal; end(): void } {
  const inner = new AbortController();
  // One listener per cluster is no leak.
  setMaxListeners(0, inner.signal);
  const follow = (): void => inner.abort(outer?.reason);
  if (outer?.aborted) follow();
  outer?.addEventListener("abort", follow);
  return {
    signal: inner.signal,
    end() {
      outer?.removeEventListener("abort", follow);
      inner.abort("ended");
    },
  };
}

export async function call<T>(options: CallOptions | undefined, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const lifetime = lifetimeOf(options);
  try {
    return await work(lifetime.signal);
  } catch (error) {
    throw toFleetError(error);
  } finally {
    lifetime.end();
  }
}

export async function* stream<T>(
  options: CallOptions | undefined,
  open: (signal: AbortSignal) => Promise<AsyncIterable<T>>,
): AsyncIterable<T> {
  const lifetime = lifetimeOf(options);
  try {
    yield* await open(lifetime.signal);
  } catch (error) {
    throw toFleetError(error);
  } finally {
    lifetime.end();
  }
}
