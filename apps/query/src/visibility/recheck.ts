import { FleetError, type Fleet } from "@muster/api/fleet";
import { Viewer, type Caller } from "./viewer.js";

/**
 * A stream that is opened anew whenever the caller's rights, or the clusters that they reach, have changed.
 * It fails if they cannot be checked.
 */
export async function* rechecked<T>(
  fleet: Fleet,
  caller: Caller,
  outer: AbortSignal | undefined,
  open: (viewer: Viewer, signal: AbortSignal) => AsyncIterable<T>,
): AsyncGenerator<T> {
  for (;;) {
    const round = new AbortController();
    const { signal } = round;
    const outdated = new FleetError("unavailable", "the caller's rights have changed");
    const viewer = new Viewer(fleet, caller, signal);

    const check = async (): Promise<void> => {
      if (await viewer.isOutdated()) round.abort(outdated);
      else if (!signal.aborted) timer.refresh();
    };
    const timer = setTimeout(() => void check().catch((error: unknown) => round.abort(error)), caller.recheckMs);
    // On abort, and not in the `finally`: a reader that has stopped pulling would never get there.
    signal.addEventListener("abort", () => clearTimeout(timer));
    const follow = (): void => round.abort(outer?.reason);
    if (outer?.aborted) follow();
    outer?.addEventListener("abort", follow);

    try {
      for await (const item of open(viewer, signal)) {
        signal.throwIfAborted();
        yield item;
      }
      return;
    } catch (error) {
      if (signal.reason !== outdated) throw FleetError.from(signal.aborted ? signal.reason : error);
    } finally {
      outer?.removeEventListener("abort", follow);
      round.abort();
    }
  }
}
