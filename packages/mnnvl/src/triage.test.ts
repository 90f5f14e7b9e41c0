import { expect, it } from "vitest";
import { cliqueSet, enabled } from "../test/build.js";
import { domainFinalizer, requiredDomains, triage } from "./index.js";
import type { ExistingDomain } from "./index.js";

const set = { metadata: { name: "s", namespace: "serving", uid: "mine" } };
const required = requiredDomains(cliqueSet({ annotations: enabled }));
const terminating = { deletionTimestamp: "2026-01-01T00:00:00Z" };

function domain(name: string, more: object = {}): ExistingDomain {
  const ownerReferences = [{ uid: "mine", controller: true }];
  return { metadata: { name, namespace: "serving", finalizers: [domainFinalizer], ownerReferences, ...more } };
}

function sorted(existing: ExistingDomain[], owner: Parameters<typeof triage>[0] = set) {
  const lists: Record<string, ExistingDomain[]> = { ...triage(owner, required, existing) };
  return Object.entries(lists).flatMap(([list, domains]) => domains.map(({ metadata }) => `${list} ${metadata.name}`));
}

it.each<[string, ExistingDomain[], string[]]>([
  ["creates what is missing", [], ["create s-0"]],
  ["leaves what is required, even if listed twice", [domain("s-0"), domain("s-0")], []],
  ["deletes its own surplus, whatever its name", [domain("s-0"), domain("other")], ["delete other"]],
  ["finishes a deletion that its finalizer holds up", [domain("s-0"), domain("s-1", terminating)], ["delete s-1"]],
  ["releases a required domain that was deleted", [domain("s-0", terminating)], ["release s-0"]],
  [
    "waits for the driver's finalizer",
    ["s-0", "s-1"].map((name) => domain(name, { ...terminating, finalizers: ["driver"] })),
    [],
  ],
  ["does not adopt a domain with no owner", [domain("s-0", { ownerReferences: [] })], ["conflicts s-0"]],
  [
    "takes only the controller for the owner",
    [domain("s-0", { ownerReferences: [{ uid: "mine" }] })],
    ["conflicts s-0"],
  ],
  [
    "ignores a stranger that is not in the way",
    [domain("s-1", { ownerReferences: [{ uid: "earlier", controller: true }] })],
    ["create s-0"],
  ],
  ["ignores other namespaces", ["s-0", "s-1"].map((name) => domain(name, { namespace: "other" })), ["create s-0"]],
])("%s", (_, existing, want) => {
  expect(sorted(existing)).toEqual(want);
});

it("takes a set with no uid to own nothing", () => {
  const existing = [domain("s-1", { ownerReferences: [{ controller: true }] })];
  expect(sorted(existing, cliqueSet())).toEqual(["create s-0"]);
});
