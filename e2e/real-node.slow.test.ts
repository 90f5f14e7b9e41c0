// The built operator's verdicts on real containers under a real kubelet.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { busybox, startRealNode } from "@muster/testing";
import type { Fate, Loose, RealNode } from "@muster/testing";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { podStatus } from "../tools/testing/src/kubelet/pod-status.js";
import { muster, musterJson, startMuster } from "./support/muster.js";
import type { Running } from "./support/muster.js";
import { healthProbe, registry, serve, server, startRegistry } from "./support/servers.js";

const patience = { timeout: 150_000, interval: 250 };
const operator = ["--server", "127.0.0.1:50051"];
let node: RealNode;
let watch: Running;

async function configFile(name: string, config: object) {
  await writeFile(join(node.directory, name), JSON.stringify(config));
  return ["--config", join(node.directory, name)];
}

/** Every status that the operator has sent for the Deployment. */
function history(name: string): Loose[] {
  const lines = watch.stdout().split("\n").slice(0, -1);
  return lines.map((line) => JSON.parse(line)).filter(({ type, ref }) => type === "status" && ref.name === name);
}

function becomes(name: string, status: object): Promise<Loose> {
  return vi.waitFor(() => {
    const now = history(name).at(-1);
    expect(now).toMatchObject(status);
    return now;
  }, patience);
}

const blocked = (state: string, reason: string, words: string | RegExp) => ({
  state,
  blocker: { ref: { kind: "Pod" }, reason, message: expect.stringMatching(words) },
});
const explain = (name: string, ...flags: string[]) =>
  musterJson(["explain", `deploy/${name}`, "-n", "default", ...flags], { on: node });
const wait = (name: string, ...flags: string[]) =>
  muster(["wait", `deploy/${name}`, "-n", "default", "--timeout", "2m", ...operator, ...flags], { on: node });

/** Other tests rely on the simulated kubelet, so what it says of a pod must be what the real one does. */
async function expectSimulatedAs(fate: Fate, name: string) {
  const [pod] = JSON.parse(await node.kubectl(["get", "pods", "-l", `app=${name}`, "-o", "json"])).items;
  const shapeOf = ({ phase, conditions, containerStatuses }: Loose) => ({
    phase,
    conditions: conditions.map(({ type, status, reason, message }: Loose) => [type, status, reason, message]),
    containers: containerStatuses.map(({ ready, started, restartCount, state, lastState }: Loose) => ({
      ready,
      started,
      restartCount,
      state,
      lastState,
    })),
  });
  expect(shapeOf(podStatus(pod, fate))).toEqual(shapeOf(pod.status));
}

describe.runIf(process.platform === "linux")("on a real node", { timeout: 240_000 }, () => {
  beforeAll(async () => {
    node = await startRealNode({ graceSeconds: 40 });
    const config = await configFile("operator.json", { deadlines: { lostReadiness: "10s" } });
    const flags = ["--listen", "127.0.0.1:50051", "--http", "127.0.0.1:0", "--workers", "1", ...config];
    const running = startMuster(["operator", ...flags], { on: node });
    await startRegistry(node);
    await vi.waitFor(() => expect(running.stderr()).toContain("listening"), patience);
    watch = startMuster(["status", "--watch", "-o", "json", ...operator], { on: node });
    await vi.waitFor(() => expect(watch.stdout(), watch.stderr()).toContain('"synced"'), patience);
    return () => node.stop();
  });

  describe.concurrent("while its kubelet runs", () => {
    it("a healthy server is ready, and passes the gate", async () => {
      await node.apply(server("healthy", { replicas: 2 }));
      await becomes("healthy", { state: "ready", serving: { ready: 2, desired: 2, down: false } });
      expect(history("healthy").map(({ state }) => state)).not.toContain("failing");
      await expectSimulatedAs("ready", "healthy");
      expect((await wait("healthy", "--fail-fast")).code).toBe(0);
    });

    it("a crash loop fails all through, trips --fail-fast, and is not put down to its probes", async () => {
      const script = "echo 'Traceback (most recent call last):'; sleep 4; echo 'OSError: no weights'; exit 1";
      const livenessProbe = { ...healthProbe, periodSeconds: 1, failureThreshold: 100 };
      await node.apply(server("crash", { script, container: { livenessProbe } }));
      await becomes("crash", blocked("failing", "CrashLoopBackOff", "exit 1: Traceback .* \\| OSError: no weights"));
      const gate = await wait("crash", "--fail-after", "10s");
      expect(gate).toMatchObject({ code: 1, stderr: expect.stringContaining("Gave up after 10s of failing") });

      // The kubelet may move on between the answer and the command, so the two must work together once.
      await vi.waitFor(async () => {
        await becomes("crash", blocked("failing", "CrashLoopBackOff", /[2-9] restarts/));
        const [{ hint }] = (await explain("crash", ...operator)).rootCauses;
        expect(await node.run(["sh", "-c", hint])).toContain("OSError: no weights");
      }, patience);
      const all = history("crash");
      const loop = all.slice(all.findIndex(({ state }) => state === "failing"));
      expect(new Set(loop.map(({ blocker }) => blocker.reason))).toEqual(new Set(["CrashLoopBackOff"]));
      expect(JSON.stringify(loop)).not.toContain("probe");
      expect(loop.at(-1).serving).toEqual({ ready: 0, desired: 1, down: true });
    });

    it("a rollout that mends a crash loop does not trip --fail-fast while the new pod loads", async () => {
      await node.apply(server("mended", { script: "exit 1" }));
      await becomes("mended", blocked("failing", "CrashLoopBackOff", "exit 1"));
      await node.apply(server("mended", { script: `sleep 20; ${serve}` }));
      const gate = wait("mended", "--fail-after", "10s");
      await becomes("mended", {
        ...blocked("progressing", "ContainersNotReady", ""),
        warnings: [expect.stringMatching(/being replaced.*CrashLoopBackOff/)],
      });
      expect((await gate).code).toBe(0);
    });

    it.each(["liveness", "startup"])("a server that exits 1 when its %s probe kills it says so", async (probe) => {
      const script = "trap 'exit 1' TERM; sleep 9999 & wait";
      const container = { [`${probe}Probe`]: { ...healthProbe, periodSeconds: 3, failureThreshold: 2 } };
      await node.apply(server(probe, { script, container }));
      const killed = blocked("failing", "CrashLoopBackOff", `exit 1; killed by its ${probe} probe: .*refused`);
      await becomes(probe, killed);

      const dump = await muster(["dump"], { on: node });
      const flags = ["explain", `deploy/${probe}`, "-n", "default", "-f", "-"];
      expect(await musterJson(flags, { stdin: dump.stdout })).toMatchObject(
        blocked("failing", "CrashLoopBackOff", `killed by its ${probe} probe`),
      );
    });

    it("a pod that loses readiness stops serving at once, fails when it stays so, and recovers", async () => {
      await node.apply(server("hung", { replicas: 2, script: `sleep 1; ${serve}` }));
      await becomes("hung", { state: "ready" });
      const [pod] = (await node.kubectl(["get", "pods", "-l", "app=hung", "-o", "name"])).split("\n");
      await node.kubectl(["exec", pod!, "--", "rm", "/tmp/health"]);
      const serving = { ready: 1, desired: 2, down: false };
      await becomes("hung", { ...blocked("failing", "ReadinessLost", "was ready.*statuscode: 404"), serving });
      await node.kubectl(["exec", pod!, "--", "touch", "/tmp/health"]);
      await becomes("hung", { state: "ready", serving: { ready: 2 } });
    });

    it("a server that loads is progressing until its start deadline", async () => {
      await node.apply(server("loading", { script: "sleep 9999" }));
      await becomes("loading", blocked("progressing", "ContainersNotReady", "Readiness probe failed"));
      await expectSimulatedAs("unready", "loading");
      const hasty = await configFile("hasty.json", { deadlines: { start: "1s" } });
      await vi.waitFor(async () => {
        const late = blocked("failing", "StartDeadlineExceeded", "runs but is not ready");
        expect(await explain("loading", ...hasty)).toMatchObject(late);
      }, patience);
      expect(history("loading").map(({ state }) => state)).not.toContain("failing");
    });

    // In one test, since the kubelet pulls one image at a time.
    it("a pull that fails quotes the registry, and one that is slow is only that", async () => {
      const image = (name: string) => ({ image: `${registry}/${name}/server:1` });
      await node.apply(
        server("missing", { container: image("gone") }),
        server("unpaid", { container: image("unpaid") }),
      );
      await becomes("missing", blocked("failing", "ImagePullBackOff", "gone/server:1: not found"));
      await becomes("unpaid", blocked("failing", "ImagePullBackOff", "402 Payment Required"));

      const initContainers = [{ name: "fetch", image: busybox, command: ["true"] }];
      const mounting = {
        container: { ...image("slow"), volumeMounts: [{ name: "config", mountPath: "/config" }] },
        pod: { volumes: [{ name: "config", configMap: { name: "engine" } }] },
      };
      await node.apply(
        server("mount", mounting),
        server("init", { container: image("slow"), pod: { initContainers } }),
      );
      await becomes("mount", blocked("progressing", "FailedMount", 'configmap "engine" not found'));
      await expectSimulatedAs("hold", "mount");
      await node.apply({ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "engine" } });
      await becomes("mount", blocked("progressing", "ContainerCreating", /pulling images \(on/));
      await becomes("init", blocked("progressing", "ContainerCreating", "pulling images for container main"));
    });

    it("a pod that needs more GPUs than are healthy has a place once they are", async () => {
      const container = { resources: { limits: { "nvidia.com/gpu": 20 } } };
      await node.apply(server("large", { container }));
      await becomes("large", { blocker: { message: expect.stringContaining("Insufficient nvidia.com/gpu") } });
      await node.setGpus({ healthy: 40, unhealthy: 2 });
      await becomes("large", { state: "ready" });
    });
  });

  it("GPUs that turn unhealthy are blamed on their node, and trip --fail-fast", async () => {
    await becomes("large", { state: "ready" });
    await node.setGpus({ healthy: 0, unhealthy: 42 });
    // A pod that still runs is not made unready.
    await becomes("large", { state: "ready", warnings: [expect.stringContaining("advertises 0 of its 42")] });

    await node.apply(server("sick", { container: { resources: { limits: { "nvidia.com/gpu": 1 } } } }));
    // If the scheduler hears of it late, the kubelet rejects the pods that it is sent.
    const reason = expect.toBeOneOf(["GpusUnhealthy", "AdmissionRejected"]);
    const blocker = { ref: { kind: "Node", name: node.name }, reason, waitsForCapacity: false };
    await becomes("sick", { state: "failing", blocker });
    expect(await wait("sick", "--fail-fast", "--fail-after", "5s")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("Gave up"),
    });

    await node.setGpus({ healthy: 42 });
    await becomes("sick", { state: "ready" });
    await becomes("large", { state: "ready", warnings: [] });
  });

  it("a lost kubelet is blamed for all that ran on its node, until it is back", async () => {
    await becomes("healthy", { state: "ready" });
    await node.stopKubelet();
    const lost = { state: "failing", blocker: { ref: { kind: "Node", name: node.name }, reason: "NodeNotReady" } };
    await becomes("healthy", { ...lost, serving: { ready: 0, desired: 2, down: true } });
    await becomes("crash", lost);
    await node.startKubelet();
    await becomes("healthy", { state: "ready", serving: { ready: 2 } });
  });
});
