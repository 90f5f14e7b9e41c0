import { describe, expect, it } from "vitest";
import { Pod } from "./kinds.js";
import { formatAmount, lacking, requestFields, requestsOf } from "./requests.js";

const selection = Pod.select({ spec: requestFields });
const of = (spec: object) =>
  requestsOf(selection.project({ apiVersion: "v1", kind: "Pod", metadata: { name: "p" }, spec }).spec);
const cpu = (amount: string, more = {}) => ({ resources: { requests: { cpu: amount } }, ...more });
const sidecar = (amount: string) => cpu(amount, { restartPolicy: "Always" });

describe("a pod's requests", () => {
  it.each([
    ["add up exactly", { containers: [cpu("0.1"), cpu("0.2")] }, 300],
    ["take a limit for an absent request", { containers: [{ resources: { limits: { cpu: 2 } } }] }, 2000],
    [
      "keep a request of zero",
      { containers: [{ resources: { limits: { cpu: 2 }, requests: { cpu: 0 } } }] },
      undefined,
    ],
    ["count sidecars", { containers: [cpu("1")], initContainers: [sidecar("2")] }, 3000],
    ["count an init container with earlier sidecars", { initContainers: [sidecar("1"), cpu("4"), sidecar("2")] }, 5000],
    ["add the overhead", { containers: [cpu("1")], overhead: { cpu: "250m" } }, 1250],
    ["prefer the pod's own", { containers: [cpu("1")], resources: { requests: { cpu: "3" } } }, 3000],
    ["prefer containers to the pod's limit", { containers: [cpu("1")], resources: { limits: { cpu: "3" } } }, 1000],
    ["fall back on the pod's limit", { containers: [{}], resources: { limits: { cpu: "3" } } }, 3000],
    ["pass over what is no quantity", { containers: [cpu("lots"), cpu("1")] }, 1000],
  ])("%s", (_, spec, millicores) => {
    expect(of(spec)).toEqual({ cpu: millicores, pods: 1 });
  });

  it("lack what the node does not list, whatever it is called", () => {
    expect(lacking({ constructor: 1, cpu: 2, pods: 1 }, { cpu: 4, pods: 9 }, { cpu: 3 })).toEqual([
      "constructor",
      "cpu",
    ]);
  });

  it("are written as people write them", () => {
    const written = [formatAmount("cpu", 1500), formatAmount("cpu", 2000), formatAmount("memory", 1.5 * 2 ** 30)];
    expect(written).toEqual(["1500m", "2", "1.5Gi"]);
  });
});
