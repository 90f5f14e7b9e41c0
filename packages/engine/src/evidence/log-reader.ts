import { SourceError } from "@muster/kube/source";
import type { LogText, Source } from "@muster/kube/source";
import { readExcerpt, readLog, tailLimits } from "@muster/readiness/rules";
import type { Container, Fetched, Matcher, Reading, Run } from "@muster/readiness/rules";

/** How long a reading is used again, unless its run has ended. */
const freshMs = 5000;
const mostRemembered = 500;
/** A read outlives the answer that it was too late for, so that the next answer has it. */
const longestReadMs = 15_000;

interface Remembered {
  readonly fetched: Promise<Fetched>;
  expiresAt: number;
}

/** Reads logs, and remembers what they said. Only masked lines are kept. */
export class LogReader {
  readonly #source: Source;
  readonly #matcher: Matcher;
  readonly #byRun = new Map<string, Remembered>();

  constructor(source: Source, matcher: Matcher) {
    this.#source = source;
    this.#matcher = matcher;
  }

  async fetch(container: Container): Promise<Fetched> {
    let first: Fetched | undefined;
    for (const run of container.runs) {
      const fetched = await this.#once(container, run);
      if (fetched.reading?.lines.length) return fetched;
      if (first?.failure === undefined && !first?.reading) first = fetched;
    }
    return first ?? {};
  }

  #once(container: Container, run: Run): Promise<Fetched> {
    const known = this.#byRun.get(run.key);
    if (known && known.expiresAt > performance.now()) return known.fetched;
    const remembered: Remembered = {
      expiresAt: Infinity,
      fetched: this.#read(container, run).then((fetched) => {
        // A first reading without an error may be of the next run, which began while the request was under way.
        const settled = run.ended && fetched.reading && (fetched.reading.erred || known);
        if (!settled) remembered.expiresAt = performance.now() + freshMs;
        return fetched;
      }),
    };
    this.#byRun.delete(run.key);
    this.#byRun.set(run.key, remembered);
    const [oldest = ""] = this.#byRun.keys();
    if (this.#byRun.size > mostRemembered) this.#byRun.delete(oldest);
    return remembered.fetched;
  }

  async #read({ pod: { metadata }, name }: Container, { previous, failed }: Run): Promise<Fetched> {
    const request = { namespace: metadata.namespace, pod: metadata.name, container: name, previous, ...tailLimits };
    try {
      const log = await this.#source.readLog?.(request, AbortSignal.timeout(longestReadMs));
      const reading = log && this.#readingOf(log, failed);
      return reading?.lines.length === 0 && log?.text.includes("\0")
        ? { failure: "it is not UTF-8 text" }
        : { reading };
    } catch (error) {
      return { failure: error instanceof SourceError ? error.message : "no answer in time" };
    }
  }

  #readingOf(log: LogText, failed: boolean): Reading {
    return log.excerpt ? readExcerpt(log.excerpt, this.#matcher) : readLog(log, this.#matcher, failed);
  }
}
