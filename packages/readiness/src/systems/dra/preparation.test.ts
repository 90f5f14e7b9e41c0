import { describe, expect, it } from "vitest";
import {
  ago,
  blamed,
  conditions,
  crashing,
  judged,
  loading,
  merge,
  node,
  pod,
  unready,
  warning,
} from "../../../test/build.js";
import {
  channelClass,
  channelDriver,
  claim,
  claiming,
  creating,
  daemon,
  daemonSet,
  domain,
  inDomain,
  plugin,
  pluginSet,
} from "../../../test/dra.js";

const worker = pod("worker", claiming("devices"), creating);
const channel = claim(channelClass, channelDriver);
const itself = ["Pod/worker"];

function pluginSays(ending: string) {
  return warning(worker, "FailedPrepareDynamicResources", `prepare devices failed: error applying config: ${ending}`);
}

describe("a pod whose plugin is down", () => {
  const down = plugin("gpu-1", crashing);

  it("leads to the plugin, before the daemon and without an Event", () => {
    const got = judged(worker, channel, down, domain(), daemon("gpu-1", loading));
    expect(got).toMatchObject({ state: "failing", message: "waits for its NVLink channel on gpu-1" });
    expect(blamed(got)).toEqual(["Pod/plugin-gpu-1"]);
  });

  it("does so for GPUs, and by the Event alone in a dump without claims", () => {
    expect(judged(worker, claim("h100", "gpu.nvidia.com"), down).message).toBe("waits for its GPUs on gpu-1");
    const event = pluginSays("DRA driver gpu.nvidia.com is not registered");
    expect(blamed(judged(worker, event, down))).toEqual(["Pod/plugin-gpu-1"]);
  });

  it("reads the words of older kubelets", () => {
    const event = pluginSays("plugin name gpu.nvidia.com not found in the list of registered DRA plugins");
    expect(blamed(judged(worker, event, down))).toEqual(["Pod/plugin-gpu-1"]);
  });

  it("leads to the DaemonSet that has no pod there", () => {
    expect(blamed(judged(worker, channel, pluginSet()))).toEqual(["DaemonSet/plugin"]);
  });

  it("ignores the plugin of another node or another vendor", () => {
    expect(blamed(judged(worker, channel, plugin("gpu-1"), plugin("gpu-2", crashing)))).toEqual(itself);
    expect(blamed(judged(worker, claim("nic", "nic.example.com"), down))).toEqual(itself);
  });

  it.each([crashing, loading, unready({ state: { waiting: { reason: "ImagePullBackOff" } } })])(
    "stays the cause when it has got past its devices (%#)",
    (patch) => {
      expect(blamed(judged(merge(worker, patch), channel, down))).toEqual(itself);
    },
  );

  it("is a cause too when a volume keeps failing", () => {
    const got = judged(worker, channel, down, warning(worker, "FailedMount", "no such volume"));
    expect(blamed(got)).toEqual(["Pod/plugin-gpu-1", "Pod/worker"]);
  });
});

describe("a pod whose plugin runs", () => {
  const causes = (...objects: Parameters<typeof judged>[0][]) => judged(worker, channel, plugin("gpu-1"), ...objects);
  const notJoined = domain({ status: { nodes: [{ name: "gpu-2", status: "Ready" }] } });
  const daemons = daemonSet("daemons", inDomain("U"));

  it("leads to the daemon on its own node only", () => {
    expect(blamed(causes(notJoined, daemon("gpu-1", loading), daemon("gpu-2", crashing)))).toEqual([
      "Pod/daemon-gpu-1",
    ]);
    const notReady = domain({ status: { status: "NotReady" } });
    expect(blamed(causes(notReady, daemon("gpu-1"), daemon("gpu-2", crashing)))).toEqual(itself);
  });

  it("leads to the domain when its node has no daemon, and fails once the plugin says so", () => {
    expect(causes(notJoined)).toMatchObject({ state: "progressing", rootCauses: [{ reason: "NodeNotJoined" }] });
    expect(causes(notJoined, pluginSays("current node not ready in ComputeDomain")).state).toBe("failing");
    expect(causes(notJoined, daemons, warning(daemons, "FailedCreate", "exceeded quota")).rootCauses).toMatchObject([
      { ref: { kind: "ComputeDomain" }, state: "failing", message: expect.stringContaining("exceeded quota") },
    ]);
  });

  it("does not wait for a daemon that the host runs", () => {
    const empty = domain({ status: { nodes: [] } });
    expect(blamed(causes(empty, pluginSet()))).toEqual(itself);
    expect(blamed(causes(empty, daemons))).toEqual(["ComputeDomain/rack"]);
  });

  it("does not wait for its channel while it mounts volumes, or once it has a sandbox", () => {
    expect(blamed(causes(notJoined, warning(worker, "FailedMount", "no such volume")))).toEqual(itself);
    const pulling = merge(worker, { status: { conditions: conditions({ PodReadyToStartContainers: "True" }) } });
    expect(blamed(judged(pulling, channel, notJoined, daemon("gpu-1", crashing)))).toEqual(itself);
  });

  it("leads to its claim when the domain has been made again", () => {
    expect(causes(domain({ metadata: { uid: "new" } })).rootCauses).toMatchObject([
      { ref: { kind: "ResourceClaim" }, reason: "DomainGone", hint: "kubectl -n serving delete pod/worker" },
    ]);
  });

  it("takes a domain that cannot be read for gone only on the plugin's word", () => {
    expect(blamed(causes())).toEqual(itself);
    expect(blamed(causes(domain({ spec: { numNodes: "two" } })))).toEqual(itself);
    expect(blamed(causes(pluginSays("ComputeDomain not found: U")))).toEqual(["ResourceClaim/made"]);
  });

  it("leads to a terminating domain", () => {
    expect(causes(domain({ metadata: { deletionTimestamp: ago(5) } })).rootCauses).toMatchObject([
      { reason: "Terminating" },
    ]);
  });

  it("leads to a node that is in another domain, by its label or else by the Event", () => {
    const event = pluginSays("label already exists for a different ComputeDomain");
    const other = domain({ metadata: { name: "old", uid: "V" } });
    expect(causes(notJoined, other, node("gpu-1", inDomain("V"))).rootCauses).toMatchObject([
      { ref: { kind: "Node" }, message: "is in another ComputeDomain: serving/old" },
    ]);
    expect(blamed(causes(notJoined, event))).toEqual(["Node/gpu-1"]);
    expect(blamed(causes(domain(), event, node("gpu-1", inDomain("U"))))).toEqual(itself);
  });

  it("leads to a node whose channel is held", () => {
    const event = pluginSays("channel 0 already allocated by claim 1234 (according to checkpoint)");
    expect(causes(domain(), event).rootCauses).toMatchObject([{ ref: { name: "gpu-1" }, reason: "ChannelTaken" }]);
  });
});

describe("the driver's own pods", () => {
  it("do not wait for themselves, whatever they claim", () => {
    const daemon = merge(worker, inDomain("U"));
    const plugin = merge(worker, { spec: { containers: [{ name: "compute-domains" }] } });
    const controller = merge(worker, { spec: { containers: [{ name: "compute-domain" }] } });
    expect(judged(daemon, channel, domain()).rootCauses).toMatchObject([{ reason: "ContainerCreating" }]);
    expect(judged(plugin, channel, domain()).rootCauses).toMatchObject([{ reason: "ContainerCreating" }]);
    expect(judged(controller, channel, domain({ status: null })).rootCauses).toMatchObject([
      { reason: "DomainNotHandled" },
    ]);
  });
});

describe("under driver 25.3, where the whole domain gates each pod", () => {
  const joinedBy = (...names: string[]) =>
    domain({ spec: { numNodes: 2 }, status: { status: "NotReady", nodes: names.map((name) => ({ name })) } });

  it("blames the domain that too few nodes have joined, and not the daemon that waits for them", () => {
    expect(judged(worker, channel, joinedBy("gpu-1"), daemon("gpu-1", loading)).rootCauses).toMatchObject([
      { ref: { kind: "ComputeDomain" }, message: expect.stringContaining("1 of 2 nodes ready") },
    ]);
  });

  it("leads to a broken daemon on another node", () => {
    const got = judged(worker, channel, joinedBy("gpu-1", "gpu-2"), daemon("gpu-1"), daemon("gpu-2", crashing));
    expect(blamed(got)).toEqual(["Pod/daemon-gpu-2"]);
  });
});
