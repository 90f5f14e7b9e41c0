import { PassThrough } from "node:stream";
import { expect, it } from "vitest";
import { followEach } from "./namespaces.js";
import type { SourceEvent } from "../source.js";

const pod = (namespace: string, name: string, resourceVersion = "1") => ({
  apiVersion: "v1",
  kind: "Pod",
  metadata: { namespace, name, resourceVersion },
});
const listed = (resourceVersion: string, ...objects: ReturnType<typeof pod>[]): SourceEvent => ({
  type: "listed",
  objects,
  resourceVersion,
});
const lost: SourceEvent = { type: "lost", reason: "forbidden", message: "no" };

/** What the follower is told when the namespaces a and b say this, in this order. */
async function joined(...script: ["a" | "b", SourceEvent][]) {
  const streams = { a: new PassThrough({ objectMode: true }), b: new PassThrough({ objectMode: true }) };
  void (async () => {
    for (const [namespace, change] of script) {
      streams[namespace].write(change);
      await new Promise(setImmediate);
    }
    for (const stream of Object.values(streams)) stream.end();
  })();
  const told: SourceEvent[] = [];
  const changes = followEach(["a", "b"], new AbortController().signal, (name) => streams[name as "a" | "b"]);
  for await (const change of changes) told.push(change);
  return told;
}

it("lists nothing until every namespace has, and then includes what happened meanwhile", async () => {
  const told = await joined(
    ["a", listed("5", pod("a", "old"))],
    ["a", { type: "deleted", object: pod("a", "old", "6") }],
    ["a", { type: "applied", object: pod("a", "new", "9") }],
    ["b", listed("7", pod("b", "one"))],
    ["b", { type: "applied", object: pod("b", "two", "8") }],
  );
  expect(told).toEqual([
    {
      type: "listed",
      objects: [pod("a", "new", "9"), pod("b", "one")],
      namespaces: new Map(Object.entries({ a: "9", b: "7" })),
    },
    { type: "applied", object: pod("b", "two", "8") },
  ]);
});

it("keeps the other namespaces' objects when one is listed again", async () => {
  const told = await joined(["a", listed("1", pod("a", "x"))], ["b", listed("1", pod("b", "y"))], ["b", listed("2")]);
  expect(told.at(-1)).toMatchObject({ type: "listed", objects: [pod("a", "x")] });
});

it("stays lost until the last namespace is back", async () => {
  const told = await joined(
    ["a", listed("1")],
    ["b", listed("1")],
    ["a", lost],
    ["b", lost],
    ["a", listed("2")],
    ["a", { type: "applied", object: pod("a", "x", "3") }],
    ["b", listed("2")],
  );
  expect(told.map(({ type }) => type)).toEqual(["listed", "lost", "lost", "lost", "listed"]);
  expect(told.at(-1)).toMatchObject({ objects: [pod("a", "x", "3")] });
});

it("does not take a namespace that has yet to notice a new kind for an empty one", async () => {
  const unserved: SourceEvent = { type: "unserved" };
  const told = await joined(["a", unserved], ["b", unserved], ["a", listed("1")], ["b", listed("1", pod("b", "y"))]);
  expect(told).toMatchObject([unserved, { type: "listed", objects: [pod("b", "y")] }]);
});

it("lags while any namespace does, also after another's list", async () => {
  const lagging: SourceEvent = { type: "lagging", message: "late" };
  const told = await joined(
    ["a", listed("1")],
    ["b", listed("1")],
    ["a", lagging],
    ["b", lagging],
    ["b", { type: "caught-up" }],
    ["b", listed("2")],
    ["a", { type: "caught-up" }],
  );
  expect(told.map(({ type }) => type).join(" ")).toBe("listed lagging lagging lagging listed lagging caught-up");
});
