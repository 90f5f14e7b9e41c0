import { createHash } from "node:crypto";
import { compareRefs, FleetError, type Filter, type Fleet, type Ref } from "@muster/api/fleet";
import {
  decodeFilter,
  encodeStatus,
  statusBytes,
  type ListStatusesRequest,
  type ListStatusesResponse,
} from "@muster/api/server";
import { limits } from "./limits.js";

/** A token holds the last object sent, not an offset, so it stays right while the fleet changes and on any replica. */
export async function listPage(
  fleet: Fleet,
  request: ListStatusesRequest,
  signal: AbortSignal,
): Promise<ListStatusesResponse> {
  if (request.pageSize < 0) throw new FleetError("invalid-argument", "page_size must not be negative");
  const size = Math.min(request.pageSize || limits.defaultPageSize, limits.maxPageSize);
  const filter = decodeFilter(request.filter);
  const after = request.pageToken === "" ? undefined : readToken(request.pageToken, filter);

  const listing = await fleet.listStatuses(filter, { signal });
  const remaining = after ? listing.items.filter(({ ref }) => compareRefs(ref, after) > 0) : listing.items;

  const items = [];
  let bytes = 0;
  for (const status of remaining.slice(0, size)) {
    const item = encodeStatus(status);
    bytes += statusBytes(item);
    if (bytes > limits.pageBytes && items.length > 0) break;
    items.push(item);
  }
  const last = items.length < remaining.length ? items.at(-1)?.ref : undefined;
  return { items, unsynced: listing.unsynced, nextPageToken: last ? writeToken(last, filter) : "" };
}

function writeToken({ cluster, apiVersion, kind, namespace, name }: Ref, filter: Filter): string {
  const key = [cluster, apiVersion, kind, namespace, name].map((part) => Buffer.from(part).toString("base64url"));
  const checksum = createHash("sha256")
    .update(JSON.stringify([key, filter]))
    .digest("base64url");
  return [...key, checksum.slice(0, 12)].join(".");
}

function readToken(token: string, filter: Filter): Ref {
  const [cluster = "", apiVersion = "", kind = "", namespace = "", name = ""] = token
    .split(".", 5)
    .map((part) => Buffer.from(part, "base64url").toString());
  const ref = { cluster, apiVersion, kind, namespace, name };
  if (writeToken(ref, filter) === token) return ref;
  throw new FleetError("invalid-argument", "page_token must be the next_page_token of a request with the same filter");
}
