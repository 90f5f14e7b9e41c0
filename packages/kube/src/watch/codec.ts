import type { IncomingHttpHeaders, OutgoingHttpHeaders } from "node:http";
import { apiVersionOf, isKubeObject, keyOf } from "@muster/predicates";
import type { HealthyMask, KubeObject, Mask, Resource } from "@muster/predicates";
import { notKubernetes } from "../errors.js";
import { checkDecodable, maxDecodedBytes } from "../http/limits.js";
import { splitFrames, splitLines } from "../http/split.js";
import { fieldsOf, parseJson, type Fields } from "../text/json.js";
import type { WatchTarget } from "./target.js";
import { decodeEvent, decodeList, decoderFor, isProtobuf, protobufOrJson } from "../protobuf/messages.js";
import type { Decoder, Sharing } from "../protobuf/messages.js";
import { parseList, parseListInBatches } from "./json-list.js";
import { reuse } from "./reuse.js";

export interface RawEvent {
  readonly type: unknown;
  /** Of the kind, or a bookmark, or a Status. */
  readonly object: unknown;
  /** Checks an object of the kind, and cuts it down to what is kept. */
  readonly keep: (object: unknown) => KubeObject;
}

/** How one kind's lists and watches are asked for and read. Protobuf and JSON give the same pruned objects. */
export interface Codec {
  readonly headers: OutgoingHttpHeaders;
  page(headers: IncomingHttpHeaders, bytes: Buffer): { metadata: Fields; items: Iterable<KubeObject> };
  /** Gives the function for a watch's chunks. */
  events(headers: IncomingHttpHeaders, onEvent: (event: RawEvent) => void): (chunk: Buffer) => void;
}

/** Undefined if protobuf can give all that the mask keeps of this kind. */
export function whyJson(resource: Resource, version: string, mask: Mask): string | undefined {
  const decoder = protobufDecoder(resource, version, mask);
  return typeof decoder === "string" ? decoder : undefined;
}

function protobufDecoder(
  resource: Resource,
  version: string,
  mask: Mask | undefined,
  sharing?: Sharing,
): Decoder | string {
  if (!mask) return "whole objects are wanted";
  const { whole, fields } = mask.fields.get("metadata") ?? mask;
  // A watch reads its position from the objects.
  if (!whole && !fields.has("resourceVersion")) return "resource versions are not kept";
  return decoderFor({ apiVersion: apiVersionOf(resource, version), kind: resource.kind }, mask, sharing);
}

/** Nearly all objects are healthy, so the others can afford to be decoded twice. */
function healthyFirst(ofHealthy: Decoder, isHealthy: HealthyMask["test"], ofAny: Decoder): Decoder {
  return (cursor, end) => {
    const start = cursor.at;
    const object = ofHealthy(cursor, end);
    if (isKubeObject(object) && isHealthy(object)) return object;
    cursor.at = start;
    return ofAny(cursor, end);
  };
}

export function codecFor({ cluster, resource, prune }: WatchTarget, version: string): Codec {
  const { server } = cluster.client;
  const typeName = { apiVersion: apiVersionOf(resource, version), kind: resource.kind };
  const { mask, healthy, cache } = prune;
  const [ofAny, ofHealthy] = [mask, healthy?.mask].map((wanted) => {
    const found = protobufDecoder(resource, version, wanted, { salt: cluster.salt, cache });
    return typeof found === "string" ? undefined : found;
  });
  const decoder = healthy && ofAny && ofHealthy ? healthyFirst(ofHealthy, healthy.test, ofAny) : ofAny;

  function checked(object: unknown): KubeObject {
    if (!isKubeObject(object)) throw notKubernetes(server);
    return object;
  }

  function keepParsed(object: unknown): KubeObject {
    const pruned = prune(checked(object));
    return cache?.size ? reuse(pruned, cache.get(keyOf(pruned.metadata))) : pruned;
  }

  return {
    headers: decoder ? { accept: protobufOrJson } : {},

    page(headers, bytes) {
      if (decoder && isProtobuf(headers)) {
        const { metadata, items } = decodeList(bytes, (cursor, end) => {
          checkDecodable("an object", end - cursor.at);
          return decoder(cursor, end);
        });
        return { metadata: fieldsOf(metadata), items: lazily(items, checked) };
      }
      const list = bytes.length > maxDecodedBytes ? parseListInBatches(bytes) : parseList(bytes);
      if (!list) throw notKubernetes(server);
      // Items of built-in kinds do not say what they are.
      const keep = (item: unknown): KubeObject => keepParsed(Object.assign(fieldsOf(item), typeName));
      return { metadata: fieldsOf(list.metadata), items: lazily(list.items, keep) };
    },

    events(headers, onEvent) {
      if (decoder && isProtobuf(headers)) {
        return splitFrames((frame) => {
          const { type, object } = decodeEvent(frame, decoder);
          onEvent({ type, object, keep: checked });
        });
      }
      return splitLines((line) => {
        if (line.trim() === "") return;
        const { type, object } = fieldsOf(parseJson(line));
        onEvent({ type, object, keep: keepParsed });
      });
    },
  };
}

function* lazily<T>(items: Iterable<unknown>, convert: (item: unknown) => T): Iterable<T> {
  for (const item of items) yield convert(item);
}
