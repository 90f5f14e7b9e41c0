// The two calls of Alertmanager's API, version 2, that Muster makes.
import { readFile } from "node:fs/promises";
import { unescape } from "node:querystring";
import { z } from "zod";
import type { Alert, Labels } from "./alert.js";

export interface PostedAlert extends Alert {
  readonly endsAt: string;
}

export interface Alertmanager {
  /** Its URL without credentials or query, fit for logs and metrics. */
  readonly name: string;
  post(alerts: readonly PostedAlert[], signal: AbortSignal): Promise<void>;
  /** Those that have not resolved, silenced or not. */
  list(alertname: string, signal: AbortSignal): Promise<Alert[]>;
}

const timeoutMs = 10_000;

const texts = z.record(z.string(), z.string());
const listSchema = z.array(
  z.object({
    labels: texts,
    annotations: texts,
    startsAt: z.iso.datetime({ offset: true }),
    generatorURL: z.string().optional(),
  }),
);

export function alertmanagerAt(address: string, tokenFile?: string): Alertmanager {
  const { origin, pathname, search, username, password } = new URL(address);
  const name = origin + pathname.replace(/(?<!\/)\/*(api\/v2\/alerts\/?)?$/, "");

  async function authorization(): Promise<Labels> {
    if (username || password) {
      return { authorization: `Basic ${Buffer.from(unescape(`${username}:${password}`)).toString("base64")}` };
    }
    if (tokenFile === undefined) return {};
    const token = (await readFile(tokenFile, "utf8")).trim();
    // The error for a bad header would repeat it.
    if (!/^[!-~]+$/.test(token)) throw new Error(`${tokenFile} must hold a token and nothing else`);
    return { authorization: `Bearer ${token}` };
  }

  async function request({ filter, body }: { filter?: string; body?: string }, signal: AbortSignal): Promise<string> {
    const url = new URL(`${name}/api/v2/alerts${search}`);
    if (filter !== undefined) url.searchParams.append("filter", filter);
    // AbortSignal.any would leave a trace of every request on the caller's signal.
    const call = new AbortController();
    const end = (): void => call.abort(new Error("no answer in time"));
    const timer = setTimeout(end, timeoutMs);
    signal.addEventListener("abort", end);
    try {
      const response = await fetch(url, {
        method: body === undefined ? "GET" : "POST",
        headers: { "content-type": "application/json", ...(await authorization()) },
        // A redirect turns a POST into a GET, whose success would pass for a delivery.
        redirect: "manual",
        signal: call.signal,
        body,
      });
      const answer = await response.text();
      // Not the body: a proxy's may repeat the request.
      if (!response.ok) throw new Error(`it answered with status ${response.status}`);
      return answer;
    } catch (error) {
      // `fetch failed` says nothing.
      throw error instanceof TypeError && error.cause instanceof Error ? error.cause : error;
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", end);
    }
  }

  return {
    name,
    async post(alerts, signal) {
      await request({ body: JSON.stringify(alerts) }, signal);
    },
    async list(alertname, signal) {
      const answer = await request({ filter: `alertname="${alertname}"` }, signal);
      try {
        return listSchema.parse(JSON.parse(answer));
      } catch {
        throw new Error("its answer is not a list of alerts");
      }
    },
  };
}
