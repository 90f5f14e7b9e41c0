import { expect, it } from "vitest";
import { crashing, now, object, pod, under } from "../test/build.js";
import { mostOwners } from "./core/ancestry.js";
import { evaluate } from "./index.js";

const kinds = [
  ["apps/v1", "Deployment"],
  ["grove.io/v1alpha1", "PodCliqueSet"],
] as const;

function chain([apiVersion, kind]: (typeof kinds)[number], length: number, closed = false) {
  const link = (at: number, ...patches: object[]) => object(apiVersion, kind, `link-${at}`, ...patches);
  return Array.from({ length }, (_, at) => link(at, at > 0 || closed ? under(link((at || length) - 1)) : {}));
}

const tooDeep = (objects: object[], kind?: string) =>
  evaluate(objects, now, { kind }).filter(({ reason }) => reason === "TooManyOwners");

it.each(kinds)("judges a chain of %s %s up to the limit, and refuses the rest briefly", (...kind) => {
  expect(tooDeep(chain(kind, mostOwners + 1), kind[1])).toEqual([]);
  const answers = evaluate(chain(kind, 300), now, { kind: kind[1] });
  expect(answers.filter(({ reason }) => reason === "TooManyOwners")).toHaveLength(300 - mostOwners - 1);
  expect(JSON.stringify(answers)).not.toContain("RuleFailed");
});

it("lists every member of a long circle, each in a few words", () => {
  const answers = tooDeep(chain(kinds[1], 300, true));
  expect(answers).toHaveLength(300);
  expect(JSON.stringify(answers).length).toBeLessThan(300 * 1200);
});

it.each([
  [300, false, false],
  [300, true, false],
  [300, false, true],
  [300, true, true],
  [2, true, false],
])(
  "lists the owner of a GPU pod below %i owners of unknown kinds (circle: %s, by uid alone: %s)",
  (length, closed, byUid) => {
    const link = (at: number, ...patches: object[]) =>
      object("x.example/v1", `Kind${at % 5}`, `link-${at}`, ...patches);
    const below = (at: number) => under(link(at, byUid ? { metadata: { name: "misnamed" } } : {}));
    const owners = Array.from({ length }, (_, at) => link(at, at > 0 || closed ? below((at || length) - 1) : {}));
    const onGpu = { spec: { containers: [{ name: "main", resources: { limits: { "nvidia.com/gpu": "1" } } }] } };
    const objects = [...owners, pod("server", below(length - 1), onGpu, crashing)];
    expect(evaluate(objects, now).map(({ ref, state }) => [ref.name, state])).toEqual([
      [`link-${length - 1}`, "unknown"],
    ]);
    expect(tooDeep(objects, "Kind0").length > 0).toBe(length > mostOwners);
  },
);
