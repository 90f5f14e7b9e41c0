import { expect, it } from "vitest";
import { blamed, judged, merge, node, object, pod, unschedulable } from "../../../test/build.js";

const driver = "gpu.nvidia.com";
const host = node("gpu-1", { status: { allocatable: { pods: "110" } } });
const xid = { key: "gpu.nvidia.com/xid", value: "79", effect: "NoSchedule" };

function slice(devices: object[], name = "slice", generation = 1) {
  const spec = { driver, nodeName: "gpu-1", pool: { name: "gpu-1", generation }, devices };
  return object("resource.k8s.io/v1", "ResourceSlice", name, { metadata: { namespace: null }, spec });
}

function claim(request: object, name = "gpus") {
  const requests = [{ name: "gpu", exactly: { deviceClassName: driver, ...request } }];
  return object("resource.k8s.io/v1", "ResourceClaim", name, { spec: { devices: { requests } } });
}

const worker = pod("worker", unschedulable("0/1 nodes are available: 1 cannot allocate all claims."), {
  spec: { resourceClaims: [{ name: "gpus", resourceClaimName: "gpus" }] },
});
const oneTainted = slice([{ name: "gpu-0" }, { name: "gpu-1", taints: [xid] }]);

it.each([oneTainted, slice([{ name: "gpu-0" }, { name: "gpu-1", basic: { taints: [xid] } }])])(
  "blames a node that has enough devices but for their taints",
  (published) => {
    expect(judged(worker, host, published, claim({ count: 2 }))).toMatchObject({
      state: "failing",
      blocker: {
        ref: { kind: "Node", name: "gpu-1" },
        waitsForCapacity: false,
        message: "has taints on 1 of its 2 devices: gpu-1 (gpu.nvidia.com/xid=79:NoSchedule)",
      },
    });
    expect(judged(host, published).reason).toBe("DeviceTainted");
  },
);

const taken = merge(claim({}, "other"), {
  status: { allocation: { devices: { results: [{ driver, pool: "gpu-1", device: "gpu-0" }] } } },
});

it.each([
  ["it has too few anyway", [oneTainted, claim({ count: 3 })]],
  ["the other is taken", [oneTainted, claim({ count: 2 }), taken]],
  [
    "the claim tolerates the taint",
    [oneTainted, claim({ count: 2, tolerations: [{ key: xid.key, operator: "Exists" }] })],
  ],
  ["the taint only informs", [slice([{ name: "gpu-0", taints: [{ ...xid, effect: "None" }] }]), claim({})]],
  [
    "the taint is in an outdated slice",
    [oneTainted, slice([{ name: "gpu-0" }, { name: "gpu-1" }], "new", 2), claim({ count: 2 })],
  ],
  [
    "its empty slice has a full one beside it",
    [slice([], "counters"), slice([{ name: "gpu-0" }]), claim({ count: 2 })],
  ],
])("does not blame the node if %s", (_, others) => {
  expect(blamed(judged(worker, host, ...others))).toEqual(["Pod/worker"]);
});

it("blames a node that publishes no devices, if the pod could use it", () => {
  expect(judged(worker, host, slice([]), claim({})).blocker?.reason).toBe("NoDevices");
  const elsewhere = merge(worker, { spec: { nodeSelector: { pool: "other" } } });
  expect(blamed(judged(elsewhere, host, slice([]), claim({})))).toEqual(["Pod/worker"]);
});

it("does not take a slice of an older dump, which kept no pool and no devices, for an empty one", () => {
  const cutDown = merge(slice([]), { spec: { pool: null, devices: null } });
  expect(judged(host, cutDown).ready).toBe(true);
  expect(blamed(judged(worker, host, cutDown, claim({})))).toEqual(["Pod/worker"]);
});
