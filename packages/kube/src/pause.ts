// A thread may stop running without being told, as on SIGSTOP or while its machine is suspended or migrated.
import { defaultTimings } from "./timings.js";

const listeners = new Map<() => void, number>();
let timer: NodeJS.Timeout | undefined;
let last = { monotonic: 0, wall: 0 };

/** Calls the listener whenever this thread has not run for `limitMs`. Returns the function that ends that. */
export function onPause(listener: () => void, limitMs: number = defaultTimings.pause): () => void {
  checkForPause();
  listeners.set(listener, limitMs);
  timer ??= setInterval(checkForPause, 1000).unref();
  return () => {
    listeners.delete(listener);
    if (listeners.size > 0) return;
    clearInterval(timer);
    timer = undefined;
  };
}

/** For code that may run before the timer does, such as a request that was queued during the pause. */
export function checkForPause(): void {
  const now = { monotonic: performance.now(), wall: Date.now() };
  // The monotonic clock stands still while a machine is suspended, and the wall clock may be set back.
  const gapMs = Math.max(now.monotonic - last.monotonic, now.wall - last.wall);
  last = now;
  if (gapMs < 1000) return;
  for (const [listener, limitMs] of listeners) if (gapMs > limitMs) listener();
}
