// A cluster as a preflight sees it. Nothing is watched for it: what the cache lacks is read once, and forgotten.
import { setImmediate } from "node:timers/promises";
import { SourceError } from "@muster/kube/source";
import type { Source } from "@muster/kube/source";
import { kindId } from "@muster/predicates";
import type { Address, Resource } from "@muster/predicates";
import type { Lookup } from "@muster/readiness";
import type { PreflightCluster } from "@muster/readiness/rules";

type Reading = Pick<PreflightCluster, "hasWholeObjects" | "read" | "serves" | "pause">;

export function readingOf(source: Source, signal: AbortSignal): Reading {
  const isDump = source.traffic === undefined;
  let discovered: Promise<readonly Resource[] | undefined> | undefined;

  /** A dump says at once how much it holds of a kind. */
  async function stateInDump(resource: Resource): Promise<string | undefined> {
    for await (const { type } of source.follow(resource, (object) => object, signal)) return type;
    return undefined;
  }

  async function read(resource: Resource, address: Address): Promise<Lookup> {
    const { plural } = resource;
    if (["Secret", "ConfigMap"].includes(kindId(resource)))
      return { state: "unknown", why: `preflight reads no ${plural}` };
    try {
      const object = await source.read(resource, address, signal);
      if (object) return { state: "found", object };
      const isLeftOut = isDump && (await stateInDump(resource)) === "omitted";
      return isLeftOut ? { state: "unknown", why: `the dump holds no ${plural}` } : { state: "absent" };
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof SourceError)) throw error;
      // The error's own words name the server and the account, which not every caller may know.
      return { state: "unknown", why: `Muster ${error.code === "forbidden" ? "may" : "could"} not read ${plural}` };
    }
  }

  async function serves(resource: Resource): Promise<boolean | undefined> {
    if (isDump) {
      const state = await stateInDump(resource);
      return state === "listed" || state === "unserved" ? state === "listed" : undefined;
    }
    const served = await (discovered ??= source.discover(signal).catch(() => undefined));
    return served?.some((one) => kindId(one) === kindId(resource));
  }

  return {
    hasWholeObjects: source.takenAt === undefined,
    read,
    serves,
    pause: () => setImmediate(undefined, { signal }),
  };
}
