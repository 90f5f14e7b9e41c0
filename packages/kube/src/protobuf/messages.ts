// Kubernetes' own framing around protobuf: the envelope, lists, watch events and refusals.
import type { IncomingHttpHeaders } from "node:http";
import { entry, keyOf } from "@muster/predicates";
import type { KubeObject, Mask } from "@muster/predicates";
import { Cursor, delimitedTag, WireError } from "./cursor.js";
import { decode } from "./decode.js";
import type { Preset } from "./decode.js";
import { planMessage, UnplannableError } from "./plan.js";
import type { MessagePlan } from "./plan.js";
import { Layout } from "./pool.js";
import { listMetadata, schemas, status } from "./schema.js";

const mediaType = "application/vnd.kubernetes.protobuf";

/** A proxy or another implementation of the API may answer in JSON all the same. */
export const protobufOrJson = `${mediaType},application/json`;

export function isProtobuf(headers: IncomingHttpHeaders): boolean {
  return headers["content-type"]?.startsWith(mediaType) ?? false;
}

/** Reads one object of a kind, and gives what pruning its JSON would have. */
export type Decoder = (cursor: Cursor, end: number) => unknown;

export interface Sharing {
  /** Decoders with the same salt share values. Each cluster has its own, so that its cost does not depend on others. */
  readonly salt?: number;
  /** By `keyOf`. An object that is here keeps its unchanged parts. */
  readonly cache?: ReadonlyMap<string, KubeObject> | undefined;
}

export interface TypeName {
  readonly apiVersion: string;
  readonly kind: string;
}

const plans = new WeakMap<Mask, Map<string, { plan: MessagePlan; preset: Preset } | string>>();

/** In place of a decoder, the reason why this kind must be read as JSON. */
export function decoderFor(
  { apiVersion, kind }: TypeName,
  mask: Mask,
  { salt, cache }: Sharing = {},
): Decoder | string {
  const id = `${apiVersion} ${kind}`;
  const known = plans.get(mask) ?? new Map<string, never>();
  plans.set(mask, known);
  const planned = entry(known, id, () => {
    const schema = schemas.get(id);
    if (!schema) return "there is no schema";
    // These two are in the envelope, not in the object.
    const preset = { layout: new Layout(["apiVersion", "kind"]), values: [apiVersion, kind] };
    const fields = new Map([...mask.fields].filter(([key]) => !preset.layout.keys.includes(key)));
    try {
      return { plan: planMessage(schema, { ...mask, fields }), preset };
    } catch (error) {
      if (error instanceof UnplannableError) return `the schema cannot give ${error.message}`;
      throw error;
    }
  });
  if (typeof planned === "string") return planned;
  return (cursor, end) => {
    const cached = cache?.size ? cache.get(keyAt(cursor, end)) : undefined;
    // One that was read in another version has other fields.
    return decode(
      cursor,
      end,
      planned.plan,
      salt,
      planned.preset,
      cached?.apiVersion === apiVersion ? cached : undefined,
    );
  };
}

/** Without moving. Go writes fields in the order of their numbers; in any other, only the sharing would be lost. */
function keyAt(cursor: Cursor, end: number): string {
  const start = cursor.at;
  const metadataEnd = cursor.enterFirst(end);
  const name = cursor.text(1, metadataEnd);
  const namespace = cursor.text(3, metadataEnd);
  cursor.at = start;
  return keyOf({ namespace, name });
}

const magic = Buffer.from("k8s\0").readUInt32BE();

/** Steps through the envelope to the message inside, and gives its end. */
function unwrap(cursor: Cursor, end: number): number {
  if (end - cursor.at < 4 || cursor.bytes.readUInt32BE(cursor.at) !== magic) throw new WireError();
  cursor.at += 4;
  return cursor.descend(2, end);
}

const listMetadataPlan = planMessage(listMetadata);
const statusPlan = planMessage(status);

/** Each item is decoded when it is asked for. */
export function decodeList(bytes: Buffer, decoder: Decoder): { metadata: unknown; items: Iterable<unknown> } {
  const cursor = new Cursor(bytes);
  const end = unwrap(cursor, bytes.length);
  const metadata = decode(cursor, cursor.descend(1, end), listMetadataPlan);
  function* items(): Iterable<unknown> {
    while (cursor.seek(delimitedTag(2), end)) yield decoder(cursor, cursor.enter(end));
  }
  return { metadata, items: items() };
}

export function decodeEvent(frame: Buffer, decoder: Decoder): { type: string; object: unknown } {
  const cursor = new Cursor(frame);
  const type = cursor.text(1, frame.length);
  const end = unwrap(cursor, cursor.descend(1, cursor.descend(2, frame.length)));
  return { type, object: type === "ERROR" ? decode(cursor, end, statusPlan) : decoder(cursor, end) };
}

/** Undefined for what is not a Status. */
export function decodeStatus(bytes: Buffer): unknown {
  const cursor = new Cursor(bytes);
  try {
    return decode(cursor, unwrap(cursor, bytes.length), statusPlan);
  } catch (error) {
    if (error instanceof WireError) return undefined;
    throw error;
  }
}
