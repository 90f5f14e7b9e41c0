import { expect, it } from "vitest";
import { Widget, widget } from "../test/widget.js";
import { allOf, anyOf, created, deleted, narrow, not, updated, where } from "./index.js";

const running = widget("a", { spec: { replicas: 1 } });
const scaled = widget("a", { spec: { replicas: 2 } });
const paused = widget("a", { spec: { replicas: 1, paused: true } });
const events = Object.entries({
  create: [undefined, running],
  scale: [running, scaled],
  pause: [running, paused],
  delete: [paused, undefined],
});

const replicas = Widget.select({ spec: { replicas: Number } });
const isPaused = where(Widget.select({ spec: { paused: Boolean } }), ({ spec }) => spec.paused === true);

it.each([
  ["created", created, ["create"]],
  ["updated", updated, ["scale", "pause"]],
  ["deleted", deleted, ["delete"]],
  ["where", isPaused, ["pause", "delete"]],
  ["not", not(isPaused), ["create", "scale"]],
  ["anyOf", anyOf(created, deleted), ["create", "delete"]],
  ["allOf", allOf(updated, replicas.changed), ["scale"]],
  ["narrow", narrow(replicas, not(created)).changed, ["scale", "delete"]],
])("%s lets through just its events", (_, predicate, names) => {
  expect(events.filter(([, [before, after]]) => predicate(before, after)).map(([name]) => name)).toEqual(names);
});

it("names a narrowed selection's field only for changes that count", () => {
  expect(narrow(replicas, updated).changedField(running, scaled)).toBe("spec.replicas");
  expect(narrow(replicas, deleted).changedField(running, scaled)).toBeUndefined();
});

it("lets a malformed object through `where`, and does not throw", () => {
  expect(isPaused(running, widget("a", { spec: { paused: "no" } }))).toBe(true);
});
