import type { Ref } from "@muster/api/fleet";
import { useEffect, useRef, useState } from "preact/hooks";
import { isLive } from "../connection.js";
import { describe, Refusal, request } from "../server.js";

/** Neither, until the first answer. A failure replaces the value, which would be stale. */
export interface Answer<T> {
  readonly value?: T;
  readonly failure?: string;
  /** The failure is that there is no such thing. */
  readonly isAbsent?: boolean;
  /** The value is from before the connection was last lost. It is kept, so that what the reader has opened stays so. */
  readonly isStale?: boolean;
}

const patienceMs = 15_000;
const tickMs = 500;

export const about = (question: string, subject: Ref): string =>
  `${question}?${new URLSearchParams({ ...subject }).toString()}`;

/** Asks one request at a time: again soon after `version` changes, and else every `everyMs`. */
export function useAnswer<T>(path: string, version: unknown, everyMs: number): Answer<T> {
  const [answer, setAnswer] = useState<Answer<T>>({});
  const latest = useRef(version);
  latest.current = version;
  const live = isLive.value;

  useEffect(() => {
    if (!live) {
      setAnswer((last) => ({ ...last, isStale: true }));
      return;
    }
    const leaving = new AbortController();
    let asked: { readonly version: unknown; readonly at: number } | undefined;
    let isBusy = false;

    async function askIfDue(): Promise<void> {
      if (isBusy || (asked && asked.version === latest.current && Date.now() - asked.at < everyMs)) return;
      asked = { version: latest.current, at: Date.now() };
      isBusy = true;
      const next = await request(path, AbortSignal.any([leaving.signal, AbortSignal.timeout(patienceMs)]))
        .then(async (response) => ({ value: (await response.json()) as T }))
        .catch((error: unknown) => ({
          failure: describe(error),
          isAbsent: error instanceof Refusal && error.status === 404,
        }));
      isBusy = false;
      if (!leaving.signal.aborted) setAnswer(next);
    }

    void askIfDue();
    const timer = setInterval(() => void askIfDue(), tickMs);
    return () => {
      clearInterval(timer);
      leaving.abort();
    };
  }, [path, live, everyMs]);

  return answer;
}
