import { byType, createPruner, defineKind, eachValue, keyOf, selectFrom } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";
import fc from "fast-check";
import { expect, it } from "vitest";
import { pods } from "../../test/following.js";
import { allOf, encode } from "../../test/protobuf.js";
import { Cursor } from "./cursor.js";
import { decoderFor, type Decoder } from "./messages.js";
import { schemas, type Message } from "./schema.js";

const schema = schemas.get("v1 Pod")!;
const maskOf = (fields: object) => createPruner([selectFrom(defineKind(pods), fields as never)]).mask;
const masks = {
  "every field": maskOf(allOf(schema)),
  "some keys and conditions": maskOf({
    metadata: { labels: { a: String }, annotations: eachValue(String) },
    status: { conditions: byType({ a: { status: String }, é: { reason: String } }) },
  }),
};

function read(mask: (typeof masks)["every field"], pod: object, old?: KubeObject) {
  const cache = old && new Map([[keyOf(old.metadata), old]]);
  const bytes = encode(schema, pod);
  return (decoderFor({ apiVersion: "v1", kind: "Pod" }, mask, { cache }) as Decoder)(
    new Cursor(bytes),
    bytes.length,
  ) as KubeObject;
}

/** Few values, so that near misses are common. "Ã©" has the character codes that "é" has as bytes. */
const texts = fc.constantFrom("", "a", "b", "ab", "é", "Ã©");

function valuesOf([, type, many]: Message[string]): fc.Arbitrary<unknown> {
  const scalar = typeof type === "string" && /^(string|quantity)/.test(type) ? texts : fc.constantFrom(0, 1, 300);
  const one: fc.Arbitrary<unknown> = typeof type === "string" ? scalar : messagesOf(type);
  if (many === "list") return fc.array(one, { maxLength: 2 });
  return many === "map" ? fc.dictionary(texts, one, { maxKeys: 2 }) : one;
}

function messagesOf(message: Message) {
  const fields = Object.entries(message).map(([key, field]) => [key, fc.option(valuesOf(field), { nil: undefined })]);
  return fc.record<Record<string, unknown>>(Object.fromEntries(fields));
}

/** Goes down some way, and takes what is there from another message. */
function withPartOf(own: unknown, other: unknown, way: number[]): unknown {
  const [step, ...rest] = way;
  if (step === undefined || typeof own !== "object" || own === null || typeof other !== "object") return other;
  const keys = Object.keys({ ...own, ...other });
  const key = keys[step % keys.length] as never;
  if (keys.length === 0) return own;
  return Object.assign(Array.isArray(own) ? [...own] : { ...own }, { [key]: withPartOf(own[key], other?.[key], rest) });
}

const named = (pod: unknown) => {
  const { metadata, ...rest } = pod as { metadata?: object };
  return { metadata: { ...metadata, name: "a", namespace: "n" }, ...rest };
};

it.each(Object.entries(masks))("reads an update as it would a new object, with %s selected", (_, mask) => {
  const ways = fc.array(fc.nat(), { minLength: 1, maxLength: 7 });
  const property = fc.property(
    messagesOf(schema),
    messagesOf(schema),
    fc.array(ways, { minLength: 20 }),
    (pod, other, all) => {
      const old = read(mask, named(pod));
      expect(read(mask, named(pod), old)).toBe(old);
      for (const way of all) {
        const updated = named(withPartOf(pod, other, way));
        expect(JSON.stringify(read(mask, updated, old))).toBe(JSON.stringify(read(mask, updated)));
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it("keeps the very parts that an update did not touch", () => {
  const pod = (resourceVersion: string, ready: number) => ({
    metadata: { name: "a", resourceVersion, labels: { app: "chat" } },
    spec: { nodeName: "gpu-1" },
    status: { containerStatuses: [{ name: "main", state: { running: { startedAt: 300 } }, ready }] },
  });
  // A copy, so that the pool cannot be what gives the same parts.
  const old = structuredClone(read(masks["every field"], pod("1", 1))) as ReturnType<typeof pod> & KubeObject;
  const updated = read(masks["every field"], pod("2", 0), old) as typeof old;

  expect(updated).toMatchObject({
    metadata: { resourceVersion: "2" },
    status: { containerStatuses: [{ ready: false }] },
  });
  expect(updated.metadata.labels).toBe(old.metadata.labels);
  expect(updated.spec).toBe(old.spec);
  expect(updated.status.containerStatuses[0]!.state).toBe(old.status.containerStatuses[0]!.state);
});
