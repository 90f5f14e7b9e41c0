import type { IncomingHttpHeaders, OutgoingHttpHeaders } from "node:http";
import { apiVersionOf, isKubeObject, type KubeObject, type Mask, type Resource } from "@muster/predicates";
import { notKubernetes } from "./errors.js";
import { readFrames, readLines } from "./http/body.js";
import type { HttpResponse } from "./http/link.js";
import { fieldsOf, parseJson, type Fields } from "./json.js";
import type { Subject } from "./list-watch.js";
import { decodeEvent, decodeList, decoderFor, isProtobuf, protobufOrJson } from "./protobuf/messages.js";
import type { Decoder } from "./protobuf/messages.js";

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
  events<T>(response: HttpResponse, convert: (event: RawEvent) => T): AsyncIterable<T>;
}

/** Undefined if protobuf can give all that the mask keeps of this kind. */
export function whyJson(resource: Resource, version: string, mask: Mask): string | undefined {
  const decoder = protobufDecoder(resource, version, mask, 0);
  return typeof decoder === "string" ? decoder : undefined;
}

function protobufDecoder(resource: Resource, version: string, mask: Mask | undefined, salt: number): Decoder | string {
  if (!mask) return "whole objects are wanted";
  const { whole, fields } = mask.fields.get("metadata") ?? mask;
  // A watch reads its position from the objects.
  if (!whole && !fields.has("resourceVersion")) return "resource versions are not kept";
  return decoderFor({ apiVersion: apiVersionOf(resource, version), kind: resource.kind }, mask, salt);
}

export function codecFor({ cluster, resource, prune }: Subject, version: string): Codec {
  const { server } = cluster.client;
  const typeName = { apiVersion: apiVersionOf(resource, version), kind: resource.kind };
  const found = protobufDecoder(resource, version, prune.mask, cluster.salt);
  const decoder = typeof found === "string" ? undefined : found;

  function checked(object: unknown): KubeObject {
    if (!isKubeObject(object)) throw notKubernetes(server);
    return object;
  }

  const reuse = prune.reuse ?? ((pruned: KubeObject): KubeObject => pruned);
  const keepDecoded = (object: unknown): KubeObject => reuse(checked(object));
  const keepParsed = (object: unknown): KubeObject => reuse(prune(checked(object)));

  return {
    headers: decoder ? { accept: protobufOrJson } : {},

    page(headers, bytes) {
      if (decoder && isProtobuf(headers)) {
        const { metadata, items } = decodeList(bytes, decoder);
        return { metadata: fieldsOf(metadata), items: lazily(items, keepDecoded) };
      }
      const { metadata, items } = fieldsOf(parseJson(bytes.toString()));
      if (items !== null && !Array.isArray(items)) throw notKubernetes(server);
      // Items of built-in kinds do not say what they are.
      const keep = (item: unknown): KubeObject => keepParsed(Object.assign(fieldsOf(item), typeName));
      return { metadata: fieldsOf(metadata), items: lazily(items ?? [], keep) };
    },

    async *events({ headers, body }, convert) {
      if (decoder && isProtobuf(headers)) {
        for await (const frame of readFrames(body)) {
          const { type, object } = decodeEvent(frame, decoder);
          yield convert({ type, object, keep: keepDecoded });
        }
        return;
      }
      for await (const line of readLines(body)) {
        if (line.trim() === "") continue;
        const { type, object } = fieldsOf(parseJson(line));
        yield convert({ type, object, keep: keepParsed });
      }
    },
  };
}

function* lazily<T>(items: Iterable<unknown>, convert: (item: unknown) => T): Iterable<T> {
  for (const item of items) yield convert(item);
}
