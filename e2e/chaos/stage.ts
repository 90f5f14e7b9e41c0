// The built operator with its shipped timings, its links to one real API server, and a gRPC watcher.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { get } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { Status, WatchEvent } from "@muster/api";
import { startRelay, writeKubeconfig } from "@muster/testing";
import type { Context, ControlPlane, Loose } from "@muster/testing";
import { vi } from "vitest";
import type { TestContext } from "vitest";
import { musterJson, startOperator } from "../support/muster.js";
import { Ledger } from "./ledger.js";

export type Stage = Awaited<ReturnType<typeof startStage>>;
export type Defect = "blind" | "garbled" | "leaky";

const tickMs = 50;

export async function startStage(
  { onTestFinished }: TestContext,
  plane: ControlPlane,
  contexts: readonly Context[],
  defect?: Defect,
) {
  const relays = await Promise.all(contexts.map(({ server }) => startRelay(server)));
  const links = new Map(contexts.map(({ name }, at) => [name, relays[at]!]));
  const relayed = await writeKubeconfig(contexts.map((one, at) => ({ ...one, server: relays[at]!.address })));
  const direct = await writeKubeconfig(contexts.map(({ name }) => ({ ...plane, name })));
  const socketPath = join(plane.directory, randomUUID().slice(0, 8));
  const operator = await startOperator(["--all-contexts", "--workers", "2", "--worker-heap", "128"], {
    env: {
      KUBECONFIG: relayed,
      NODE_OPTIONS: `--expose-gc --require ${JSON.stringify(join(import.meta.dirname, "saboteur.cjs"))}`,
      SABOTEUR_SOCKET: socketPath,
      SABOTEUR_DEFECT: defect ?? "",
    },
  });

  // Time in which this machine had no CPU for the test does not count against the operator, which had none either.
  let [elapsed, tickedAt] = [0, performance.now()];
  const now = () => elapsed + Math.min(performance.now() - tickedAt, 2 * tickMs);
  const ledger = new Ledger(now);
  const ticker = setInterval(() => {
    [elapsed, tickedAt] = [now(), performance.now()];
    ledger.audit();
  }, tickMs);

  const listeners = [(event: WatchEvent) => ledger.hear(event)];
  void (async () => {
    for await (const event of operator.client.watchStatuses({})) for (const listener of listeners) listener(event);
  })().catch((error: unknown) => ledger.lies.add(`the stream ended: ${String(error)}`));

  onTestFinished(async () => {
    clearInterval(ticker);
    await operator.kill();
    await Promise.all(relays.map((relay) => relay.stop()));
  });

  return {
    operator,
    links,
    ledger,
    now,
    /** By the ledger's clock, so that a fault that is meant to outlast the bound does so on a busy machine too. */
    until: async (time: number, signal?: AbortSignal) => {
      do await sleep(Math.max(0, time - now()), undefined, { signal });
      while (now() < time);
    },
    listen: (listener: (event: WatchEvent) => void) => listeners.push(listener),

    order: async (order: "throws" | "hangs" | "overflows" | "measure"): Promise<Loose> => {
      const outgoing = get({ socketPath, path: `/${order}`, agent: false, timeout: 60_000 });
      outgoing.once("timeout", () =>
        outgoing.destroy(new Error(`No answer to "${order}": has the first worker died?`)),
      );
      const [response] = await once(outgoing, "response");
      return json(response);
    },

    /** What the operator answers now. */
    served: (kind?: string) => answers(["--server", operator.address], kind),
    /** What a new process makes of a new list, with all rights and no relay. */
    fresh: (kind?: string) => answers(["--all-contexts", "--kubeconfig", direct], kind),
  };
}

async function answers(source: readonly string[], kind?: string) {
  const { items, unsynced } = await musterJson(["status", ...(kind ? [kind] : []), ...source]);
  // These depend on how long one has watched.
  return { unsynced, items: items.map(({ since, flapping, ...status }: Status) => status) };
}

/** Unlike `expect.poll`, this also works in tests that run side by side. */
export function eventually(check: () => unknown, timeout = 90_000): Promise<unknown> {
  return vi.waitFor(check, { timeout, interval: 100 });
}
