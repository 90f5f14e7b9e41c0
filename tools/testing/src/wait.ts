import { setTimeout as sleep } from "node:timers/promises";

const timeoutMs = 120_000;

/** Polls until `check` gives something other than false or undefined. An error from `check` ends the wait. */
export async function waitFor<T>(what: string, check: () => Promise<T | false | undefined>): Promise<T> {
  const deadline = performance.now() + timeoutMs;
  while (performance.now() < deadline) {
    const result = await check();
    if (result !== false && result !== undefined) return result;
    await sleep(50);
  }
  throw new Error(`Waited ${timeoutMs / 1000} s for ${what}.`);
}
