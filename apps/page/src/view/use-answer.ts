import type { Ref } from "@muster/api/fleet";
import { useEffect, useRef, useState } from "preact/hooks";
import { isLive } from "../connection.js";
import { describe, request } from "../server.js";

/** Neither, until the first answer. A failure replaces the value, which would be stale. */
export interface Answer<T> {
  readonly value?: T;
  readonly failure?: string;
}

const patienceMs = 15_000;
const tickMs = 500;

/** Asks about an object, one request at a time: again soon after `version` changes, and else every `everyMs`. */
export function useAnswer<T>(question: string, subject: Ref, version: unknown, everyMs: number): Answer<T> {
  const [answer, setAnswer] = useState<Answer<T>>({});
  const latest = useRef(version);
  latest.current = version;
  const path = `${question}?${new URLSearchParams({ ...subject }).toString()}`;
  const live = isLive.value;

  useEffect(() => {
    if (!live) return;
    const leaving = new AbortController();
    let asked: { readonly version: unknown; readonly at: number } | undefined;
    let isBusy = false;

    async function askIfDue(): Promise<void> {
      if (isBusy || (asked && asked.version === latest.current && Date.now() - asked.at < everyMs)) return;
      const isFirst = !asked;
      asked = { version: latest.current, at: Date.now() };
      isBusy = true;
      // What was known before an outage must not pass for current after it.
      if (isFirst) setAnswer({});
      const next = await request(path, AbortSignal.any([leaving.signal, AbortSignal.timeout(patienceMs)]))
        .then(async (response) => ({ value: (await response.json()) as T }))
        .catch((error: unknown) => ({ failure: describe(error) }));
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
