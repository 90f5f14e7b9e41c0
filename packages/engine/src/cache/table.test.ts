import { Pod } from "@muster/readiness/rules";
import { expect, it } from "vitest";
import { Store } from "../store.js";

function cached(message: string) {
  const table = new Store({ declared: () => [] }).addTable(Pod);
  const ended = { terminated: { message } };
  const status = { initContainerStatuses: [{ state: ended }], containerStatuses: [{}, { lastState: ended }] };
  const pod = (name: string) => ({ apiVersion: "v1", kind: "Pod", metadata: { namespace: "a", name }, status });
  const objects = [pod("listed"), pod("watched")] as const;
  table.apply({ type: "listed", objects: [objects[0]] });
  table.apply({ type: "applied", object: objects[1] });
  return { given: objects, kept: [...table.objects.values()] };
}

it.each([
  ["a secret", "Error: bad password=SECRET"],
  ["the end of one, in a log that the kubelet cut", `SECRET' was sent\n${"retrying\n".repeat(230)}Error: bad password`],
])("keeps no termination message with %s", (_, message) => {
  const text = JSON.stringify(cached(message).kept);
  expect(text).not.toContain("SECRET");
  expect(text.match(/Error: bad password/g)).toHaveLength(4);
});

it("does not copy a pod that holds no secret", () => {
  const { given, kept } = cached("Error: no model");
  expect(kept[0]).toBe(given[0]);
});
