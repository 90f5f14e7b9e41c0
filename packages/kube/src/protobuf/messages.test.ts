// What a real server cannot be made to send. protobuf.live.test.ts has the rest.
import { createPruner, defineKind, eachValue, selectFrom } from "@muster/predicates";
import fc from "fast-check";
import { expect, it } from "vitest";
import { pods } from "../../test/following.js";
import { field } from "../../test/protobuf.js";
import { splitFrames } from "../http/split.js";
import { WireError } from "./cursor.js";
import { decodeEvent, decodeList, decoderFor, type Decoder } from "./messages.js";

const enveloped = (...parts: Buffer[]) => Buffer.concat([Buffer.from("k8s\0"), field(1), field(2, ...parts)]);
const pod = (name: string, labels: Record<string, string> = {}) =>
  field(1, field(1, name), ...Object.entries(labels).map(([key, value]) => field(11, field(1, key), field(2, value))));
const list = (...items: Buffer[]) => enveloped(field(1, field(2, "7")), ...items.map((item) => field(2, item)));

const { mask } = createPruner([selectFrom(defineKind(pods), { metadata: { labels: eachValue(String) } })]);
const decoder = (salt = 0) => decoderFor({ apiVersion: "v1", kind: "Pod" }, mask, { salt }) as Decoder;
const labelsIn = (bytes: Buffer, salt?: number) =>
  [...decodeList(bytes, decoder(salt)).items].map((item) => (item as { metadata: { labels: object } }).metadata.labels);

it("shares equal values within a cluster, and not between clusters", () => {
  const bytes = list(pod("a", { app: "chat" }), pod("b", { app: "chat" }));
  const [[a, b], [other]] = [labelsIn(bytes, 1), labelsIn(bytes, 2)];
  expect(a).toBe(b);
  expect(other).toEqual(a);
  expect(other).not.toBe(a);
});

it("tells values apart although the pool has fewer slots than there are values", () => {
  const odd = [{ a: "Ã©" }, { a: "é" }, JSON.parse('{"__proto__":"a"}')];
  for (let page = 0; page < 100; page++) {
    const all = [...odd, ...Array.from({ length: 300 }, (_, at) => ({ [`key${at % 7}`]: `${page * 300 + at}` }))];
    expect(JSON.stringify(labelsIn(list(...all.map((labels) => pod("a", labels)))))).toBe(JSON.stringify(all));
  }
});

it("skips fields of a later Kubernetes, whatever their wire type", () => {
  const later = Buffer.from([0x78, 0xff, 0x01, 0x79, 1, 2, 3, 4, 5, 6, 7, 8, 0x7d, 1, 2, 3, 4]);
  expect(labelsIn(list(Buffer.concat([later, field(900, "new"), pod("a", { app: "x" })])))).toEqual([{ app: "x" }]);
});

it("refuses a list that is cut short anywhere, and does not take it for a shorter one", () => {
  const bytes = list(pod("a", { app: "chat" }), pod("b"));
  for (let size = 0; size < bytes.length; size++) expect(() => labelsIn(bytes.subarray(0, size))).toThrow(WireError);
});

it("ends on damaged bytes, with no other error than that, and reads the next answer right", () => {
  const sound = list(pod("a", { app: "chat", tier: "gold" }), pod("b"));
  const property = fc.property(fc.nat(sound.length - 1), fc.nat(255), (at, byte) => {
    try {
      labelsIn(Buffer.from(sound).fill(byte, at, at + 1));
    } catch (error) {
      // The helper itself fails on an item that has lost its metadata.
      if (!String(error).includes("reading 'labels'")) expect(error).toBeInstanceOf(WireError);
    }
    expect(labelsIn(sound)).toEqual([{ app: "chat", tier: "gold" }, undefined]);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

it("reads the Status of an ERROR event", () => {
  const status = enveloped(field(3, "too old"), field(4, "Expired"), Buffer.from([0x30, 0x9a, 0x03]));
  expect(decodeEvent(Buffer.concat([field(1, "ERROR"), field(2, field(1, status))]), decoder())).toEqual({
    type: "ERROR",
    object: { message: "too old", reason: "Expired", code: 410 },
  });
});

function framesOf(chunks: Buffer[]) {
  const frames: string[] = [];
  chunks.forEach(splitFrames((frame) => frames.push(frame.toString())));
  return frames;
}

it("finds a watch's frames wherever its chunks end, and drops an unfinished one", () => {
  const bytes = Buffer.from("\0\0\0\x03one\0\0\0\0\0\0\0\x05three\0\0\0\x04fo");
  const property = fc.property(fc.array(fc.nat(bytes.length)), (cuts) => {
    const ends = [...cuts.sort((a, b) => a - b), bytes.length];
    expect(framesOf(ends.map((end, at) => bytes.subarray(ends[at - 1] ?? 0, end)))).toEqual(["one", "", "three"]);
  });
  fc.assert(property, { seed: 1 });
  expect(() => framesOf([Buffer.from("<html>")])).toThrow("larger than 32 MB");
});
