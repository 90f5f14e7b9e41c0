import { expect, it } from "vitest";
import { ago, judged, loading, merge, under, warning } from "../../../test/build.js";
import { proxyless, rayCluster, rayService, withPods } from "../../../test/ray.js";
import { withMaskedTerminations } from "../../logs/termination.js";

const service = rayService();
const cluster = rayCluster("chat-a", under(service));

function crash(startedAgo: number, deletedAgo: number, code = 1, said = "no weights") {
  const started = `${ago(startedAgo).slice(0, 19).replace("T", " ")} +0000 UTC`;
  const state = `&ContainerStateTerminated{ExitCode:${code},Signal:0,Reason:Error,Message:${said}\n,StartedAt:${started},}`;
  const message = `Deleted worker Pod serving/chat-a-gpu-worker-p${deletedAgo}; Ray container terminated status: ${state}`;
  const own = { metadata: { name: `e${deletedAgo}`, uid: `e${deletedAgo}` }, type: "Normal" };
  return merge(warning(cluster, "DeletedWorkerPod", message), own, { lastTimestamp: ago(deletedAgo) });
}
const hostFailed = (at: number) => ({
  ...crash(at, at),
  message: `Deleted worker Pod serving/chat-a-gpu-worker-p${at} for group gpu: The worker Pod p status is Failed which is`,
});
const loop = [crash(100, 70), crash(60, 30)];

it.each([
  ["its successor has crashed too", loading, loop, "failing"],
  ["the third looks proxyless", proxyless, loop, "failing"],
  ["the third is ready", {}, loop, "ready"],
  ["the third has outlasted them", proxyless, [crash(300, 270), crash(260, 230)], "ready"],
  ["they crashed together", proxyless, [crash(100, 31), crash(100, 30)], "ready"],
  ["they exited with 0", proxyless, [crash(100, 70, 0), crash(60, 30, 0)], "ready"],
  ["they were hosts that only failed", proxyless, [hostFailed(70), hostFailed(30)], "ready"],
  ["a third host has failed", proxyless, [crash(130, 110), hostFailed(70), hostFailed(30)], "failing"],
  ["each had run for long", proxyless, [crash(3000, 1500), crash(1400, 30)], "ready"],
])("after KubeRay has replaced two workers, and %s", (_, worker, events, state) => {
  const got = judged(service, ...withPods(cluster, {}, worker), ...events);
  expect(got.state).toBe(state);
  if (!got.ready) expect(got.blocker?.message).toMatch(/again and again: exit 1: no weights$/);
});

it("masks what the container said in KubeRay's Event", () => {
  expect(withMaskedTerminations(crash(9, 1, 1, "HF_TOKEN=planted")).message).toContain("HF_TOKEN=***");
});
