import { createHash, randomBytes } from "node:crypto";
import { compareRefs, FleetError, type Filter, type Listing, type Ref, type Status } from "@muster/api/fleet";
import {
  decodeFilter,
  encodeStatus,
  statusBytes,
  type ListStatusesRequest,
  type ListStatusesResponse,
} from "@muster/api/server";
import { LRUCache } from "lru-cache";
import type { Context } from "./calls.js";
import { limits } from "./limits.js";

/** A listing, and how far its reader has come. */
interface Cursor extends Listing<Status> {
  readonly offset: number;
  readonly expires: number;
}

/**
 * A listing is kept a few seconds for the pages that follow, so that paging through it costs no more than making it.
 * A token also holds the last object sent, so it stays right after that, while the fleet changes and on any replica.
 */
export function createPager(): (request: ListStatusesRequest, context: Context) => Promise<ListStatusesResponse> {
  const cursors = new LRUCache<string, Cursor>({
    max: limits.streams,
    maxSize: limits.keptStatuses,
    sizeCalculation: ({ items }) => items.length,
    ttl: limits.listingMs,
    ttlAutopurge: true,
  });

  return async (request, { fleet, identity, signal }) => {
    if (request.pageSize < 0) throw new FleetError("invalid-argument", "page_size must not be negative");
    const size = Math.min(request.pageSize || limits.defaultPageSize, limits.maxPageSize);
    const filter = decodeFilter(request.filter);
    const after = request.pageToken === "" ? undefined : readToken(request.pageToken, filter);

    // In the hands of another caller, a token is only a position.
    const keyOf = (token: string): string => JSON.stringify([identity, token]);
    const kept = cursors.get(keyOf(request.pageToken));
    cursors.delete(keyOf(request.pageToken));
    const cursor =
      kept && Date.now() < kept.expires ? kept : cursorAfter(await fleet.listStatuses(filter, { signal }), after);

    const items = fitting(cursor.items.slice(cursor.offset, cursor.offset + size));
    const offset = cursor.offset + items.length;
    const last = offset < cursor.items.length ? items.at(-1)?.ref : undefined;
    // Two readers at one place each have their own listing.
    const nextPageToken = last ? writeToken(last, filter, randomBytes(9).toString("base64url")) : "";
    if (last) cursors.set(keyOf(nextPageToken), { ...cursor, offset });
    return { items, unsynced: cursor.unsynced, nextPageToken };
  };
}

function cursorAfter({ items, unsynced }: Listing<Status>, after: Ref | undefined): Cursor {
  const remaining = after ? items.filter(({ ref }) => compareRefs(ref, after) > 0) : items;
  return { items: remaining, unsynced, offset: 0, expires: Date.now() + limits.listingMs };
}

function fitting(statuses: readonly Status[]): ListStatusesResponse["items"] {
  const items = [];
  let bytes = 0;
  for (const status of statuses) {
    const item = encodeStatus(status);
    bytes += statusBytes(item);
    if (bytes > limits.pageBytes && items.length > 0) break;
    items.push(item);
  }
  return items;
}

function writeToken({ cluster, apiVersion, kind, namespace, name }: Ref, filter: Filter, nonce: string): string {
  const key = [cluster, apiVersion, kind, namespace, name, nonce].map((part) =>
    Buffer.from(part).toString("base64url"),
  );
  const checksum = createHash("sha256")
    .update(JSON.stringify([key, filter]))
    .digest("base64url");
  return [...key, checksum.slice(0, 12)].join(".");
}

function readToken(token: string, filter: Filter): Ref {
  const [cluster = "", apiVersion = "", kind = "", namespace = "", name = "", nonce = ""] = token
    .split(".", 6)
    .map((part) => Buffer.from(part, "base64url").toString());
  const ref = { cluster, apiVersion, kind, namespace, name };
  if (writeToken(ref, filter, nonce) === token) return ref;
  throw new FleetError("invalid-argument", "page_token must be the next_page_token of a request with the same filter");
}
