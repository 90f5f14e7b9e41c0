import { describe, expect, it } from "vitest";
import { blamed, conditions, crashing, judged, merge, node } from "../../../test/build.js";
import {
  channelClass,
  channelDriver,
  claim,
  controller,
  daemon,
  daemonSet,
  deviceClass,
  domain,
  inDomain,
  slice,
  template,
} from "../../../test/dra.js";

describe("a ComputeDomain", () => {
  it("is ready when its nodes are", () => {
    expect(judged(domain(), daemon("gpu-1"))).toMatchObject({ ready: true, message: "1 of 1 node ready" });
  });

  it("is not believed when it lists no node because no daemon starts", () => {
    const got = judged(domain({ status: { nodes: [] } }), daemon("gpu-1", crashing));
    expect(got).toMatchObject({ state: "failing", drift: true });
    expect(blamed(got)).toEqual(["Pod/daemon-gpu-1"]);
  });

  it("waits for the number of nodes that it asks for, and names those that are down", () => {
    const status = { status: "NotReady", nodes: [{ name: "gpu-1", status: "NotReady" }] };
    expect(judged(domain({ spec: { numNodes: 2 }, status }))).toMatchObject({
      ready: false,
      drift: false,
      message: "0 of 2 nodes ready; not ready: gpu-1",
    });
  });

  it("is not believed when a daemon is missing or on a lost node", () => {
    const lacking = daemonSet("daemons", inDomain("U"), { status: { observedGeneration: 1 } });
    expect(judged(domain(), lacking, controller("c"))).toMatchObject({
      drift: true,
      rootCauses: [{ ref: { name: "daemons" } }],
    });
    const lost = node("gpu-1", { status: { conditions: conditions({ Ready: "Unknown" }) } });
    expect(judged(domain(), daemon("gpu-1"), lost)).toMatchObject({
      drift: true,
      rootCauses: [{ ref: { kind: "Node" } }],
    });
  });

  it("is idle, and not overlooked, when an older driver has added only its finalizer", () => {
    const idle = domain({
      metadata: { finalizers: ["resource.nvidia.com/computeDomain"] },
      spec: { numNodes: 2 },
      status: null,
    });
    expect(judged(idle)).toMatchObject({ state: "progressing", message: "0 of 2 nodes ready" });
    expect(judged(idle, template("other")).reason).toBe("DomainNotHandled");
  });

  it("waits for the driver's controller while it has no status or no template", () => {
    expect(blamed(judged(domain({ status: null }), controller("c", crashing)))).toEqual(["Pod/c"]);
    expect(judged(domain(), template("other"))).toMatchObject({ reason: "DomainNotHandled", drift: true });
  });
});

describe("a ResourceClaim", () => {
  const allocated = claim(channelClass, channelDriver);

  it("is ready once allocated", () => {
    expect(judged(claim(channelClass))).toMatchObject({ state: "progressing", reason: "NotAllocated" });
    expect(judged(allocated)).toMatchObject({ ready: true, message: "1 device allocated" });
  });

  it("is not ready while a device says so", () => {
    const devices = [{ device: "gpu-0", conditions: conditions({ Ready: { status: "False", reason: "Resetting" } }) }];
    expect(judged(merge(allocated, { status: { devices } }))).toMatchObject({
      ready: false,
      message: "device gpu-0 is not ready: Resetting",
    });
  });
});

it.each([template("rack"), deviceClass("gpu"), slice("gpu-1")])("a $kind is ready by existing", (object) => {
  expect(judged(object)).toMatchObject({ ready: true, reason: "Exists" });
});
