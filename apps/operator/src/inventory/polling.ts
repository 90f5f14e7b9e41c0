import { stat } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";

/** So that a file that an entry refers to is found when it turns up, and a clock that stands still hides nothing. */
const pollsPerForcedRead = 60;

/** Differs whenever one of the files has been written or replaced, also behind a symbolic link. */
export async function stampOf(paths: readonly string[]): Promise<string> {
  const stamps = paths.map(async (path) => {
    const { ino, size, mtimeMs, ctimeMs } = (await stat(path).catch(() => undefined)) ?? {};
    return [path, ino, size, mtimeMs, ctimeMs];
  });
  return JSON.stringify(await Promise.all(stamps));
}

/**
 * Yields what `read` gives: at once, and whenever the stamp has changed and then stood still for a whole interval.
 * It polls, since file events miss a mounted Secret's swapped link and changes on network file systems.
 */
export async function* poll<T>(
  stamp: () => Promise<string>,
  read: () => Promise<T>,
  intervalMs: number,
  signal: AbortSignal,
): AsyncIterable<T> {
  let seen = await stamp();
  let told = seen;
  yield await read();
  for (let polls = 1; ; polls++) {
    await sleep(intervalMs, undefined, { signal }).catch(() => undefined);
    if (signal.aborted) return;
    const before = seen;
    seen = await stamp();
    if (seen !== before || (seen === told && polls % pollsPerForcedRead !== 0)) continue;
    const reading = await read();
    if ((await stamp()) !== seen) continue;
    told = seen;
    yield reading;
  }
}
