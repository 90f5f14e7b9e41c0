import { hasStatus } from "../errors.js";
import type { ApiRequest, LiveSource } from "../live/live-source.js";
import { decodeLease, encodeLease, Lease } from "./record.js";
import type { LeaseGroup, ReplicaLease, ReplicaRecord } from "./record.js";

type Hub = Pick<LiveSource, "request">;

/** A replica's Lease, from joining until it leaves or is evicted. */
export class OwnLease {
  readonly #hub: Hub;
  readonly #group: LeaseGroup;
  readonly #acquired: Date;
  #latest: ReplicaLease;

  private constructor(hub: Hub, group: LeaseGroup, acquired: Date, lease: ReplicaLease) {
    this.#hub = hub;
    this.#group = group;
    this.#acquired = acquired;
    this.#latest = lease;
  }

  static async create(hub: Hub, group: LeaseGroup, record: ReplicaRecord, signal: AbortSignal): Promise<OwnLease> {
    const now = new Date();
    const body = encodeLease(group, record, now, { generateName: `${group.name}-` });
    const created = await hub.request({ ...at(group, ""), method: "POST", body }, signal);
    return new OwnLease(hub, group, now, decodeLease(created));
  }

  /** As the hub last confirmed it. */
  get latest(): ReplicaLease {
    return this.#latest;
  }

  /** Renews it. False if it is gone, and then for good: others may have taken its clusters. */
  async write(record: ReplicaRecord, signal: AbortSignal): Promise<boolean> {
    const place = at(this.#group, this.#latest.name);
    for (;;) {
      // With the uid, a PUT cannot create the Lease again. With the version, a delayed one cannot undo a later one.
      const { name, uid, resourceVersion } = this.#latest;
      const body = encodeLease(this.#group, record, this.#acquired, { name, uid, resourceVersion });
      const written = await this.#hub.request({ ...place, method: "PUT", body }, signal).catch(unlessOutdated);
      if (written !== undefined) {
        this.#latest = decodeLease(written);
        return true;
      }
      // It may only be that the answer to an earlier write was lost.
      const found = await this.#hub.request({ ...place, method: "GET" }, signal).catch(unlessOutdated);
      if (found === undefined || decodeLease(found).uid !== uid) return false;
      this.#latest = decodeLease(found);
    }
  }
}

/** Deletes a Lease unless it has been renewed since it was seen. So either its holder goes on, or others take over. */
export async function evict(hub: Hub, group: LeaseGroup, lease: ReplicaLease, signal: AbortSignal): Promise<boolean> {
  const { name, uid, resourceVersion } = lease;
  const body = { apiVersion: "v1", kind: "DeleteOptions", preconditions: { uid, resourceVersion } };
  return (
    (await hub.request({ ...at(group, name), method: "DELETE", body }, signal).catch(unlessOutdated)) !== undefined
  );
}

function at({ namespace }: LeaseGroup, name: string): Pick<ApiRequest, "resource" | "address"> {
  return { resource: Lease, address: { namespace, name } };
}

function unlessOutdated(error: unknown): undefined {
  // A 404 that names no object is from a proxy, or a server that is starting.
  if (hasStatus(error, 409) || (hasStatus(error, 404) && error.objectName !== "")) return undefined;
  throw error;
}
