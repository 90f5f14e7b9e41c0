import { ignore } from "../client.js";
import type { Client } from "../client.js";
import type { ApiObject, TypeRef } from "../objects.js";

export interface Simulation {
  /** Call it before the control plane stops. Rejects if the API server refused anything meanwhile. */
  stop(): Promise<void>;
}

/**
 * Runs `pass` whenever an object of these types changes, one run at a time. It should start from fresh lists. A run that
 * meets a conflict or a missing object just ends, since the change behind that brings another.
 */
export function startLoop(client: Client, types: readonly TypeRef[], pass: () => Promise<void>): Simulation {
  const stopping = new AbortController();
  const failures: unknown[] = [];
  let runs = Promise.resolve();
  let isDue = false;

  function fail(error: unknown): void {
    if (!stopping.signal.aborted) failures.push(error);
  }

  async function run(): Promise<void> {
    isDue = false;
    if (!stopping.signal.aborted) await pass().catch(ignore(404, 409));
  }

  function wake(): void {
    if (!isDue) runs = runs.then(run).catch(fail);
    isDue = true;
  }

  async function follow(type: TypeRef): Promise<void> {
    // The server ends a watch after half an hour or so.
    while (!stopping.signal.aborted) {
      for await (const event of client.watch(type, stopping.signal)) if (event.type !== "ERROR") wake();
    }
  }

  const following = types.map((type) => follow(type).catch(fail));
  return {
    async stop() {
      stopping.abort();
      await Promise.all([...following, runs]);
      if (failures.length > 0) throw failures[0];
    },
  };
}

/** Conditions of the given types, each keeping its time unless its status changes. */
export function conditionsFor(
  object: ApiObject,
  wanted: Readonly<Record<string, { readonly holds: boolean; readonly reason: string; readonly message: string }>>,
): object[] {
  const { conditions = [] } = (object.status ?? {}) as { conditions?: Record<string, string>[] };
  return Object.entries(wanted).map(([type, { holds, ...texts }]) => {
    const status = holds ? "True" : "False";
    const same = conditions.find((condition) => condition.type === type && condition.status === status);
    return { type, status, ...texts, lastTransitionTime: same?.lastTransitionTime ?? new Date().toISOString() };
  });
}
