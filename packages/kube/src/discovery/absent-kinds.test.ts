import { expect, it } from "vitest";
import type { Client } from "../http/client.js";
import { defaultTimings } from "../timings.js";
import { AbsentKinds } from "./absent-kinds.js";
import { Discovery } from "./discovery.js";

const documents: Record<string, object> = {
  "/api": { kind: "APIVersions", versions: [] },
  "/apis": { kind: "APIGroupList", groups: [{ name: "example.com", versions: [{ version: "v1" }] }] },
  "/apis/example.com/v1": {
    kind: "APIResourceList",
    resources: [{ name: "indices", kind: "Index", namespaced: true, verbs: ["list", "watch"] }],
  },
};

it.each([
  ["Index", false],
  ["Suffix", true],
])("tells by its name whether %s, whose plural is a wrong guess, is absent", async (kind, absent) => {
  const json = ({ path }: { path: string }) => Promise.resolve({ body: documents[path] });
  const { signal } = new AbortController();
  const discovery = new Discovery({ json } as unknown as Client, defaultTimings, signal);
  const plural = `${kind.toLowerCase()}es`;
  const guess = { group: "example.com", kind, plural, versions: ["v1"], namespaced: true, guessed: true } as const;
  expect(await new AbsentKinds(discovery, defaultTimings, signal).wasAbsentAt(guess, 0)).toBe(absent);
});
