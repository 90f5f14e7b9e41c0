import { SourceError } from "@muster/kube/source";
import type { LogRequest, LogText } from "@muster/kube/source";
import { kindId } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";
import { catalog, Pod } from "@muster/readiness/rules";
import { expect, it, onTestFinished, vi } from "vitest";
import { ago, crashing, loading, pod, unready } from "../../../readiness/test/build.js";
import { MemorySource } from "../../test/memory-source.js";
import { Cluster } from "../cluster.js";

const oom = { text: "torch.OutOfMemoryError: CUDA out of memory.", truncated: false };

function clusterWith(subject: KubeObject, answer: (request: LogRequest) => Promise<LogText>, logs = true) {
  const readLog = vi.fn(answer);
  const source = Object.assign(new MemorySource(), { readLog, traffic: { lastContactAt: 1, watchRestarts: 0 } });
  const cluster = new Cluster({ place: { cluster: "a" }, source, logs, onBatch: () => undefined });
  onTestFinished(() => cluster.close());
  for (const kind of catalog.kinds)
    source.tell(kind, { type: "listed", objects: kindId(kind) === "Pod" ? [subject] : [] });
  const target = { resource: Pod, namespace: "serving", name: subject.metadata.name };
  const cause = async () => (await cluster.explain(target, new AbortController().signal))!.rootCauses[0]!;
  return { source, readLog, cause };
}

const failed = { terminated: { reason: "Error", exitCode: 1 } };

it.each([
  ["waits", crashing, true],
  ["has just ended", unready({ restartCount: 5, state: failed, lastState: failed }), false],
  ["runs again", unready({ restartCount: 5, state: { running: { startedAt: ago(1) } }, lastState: failed }), true],
  ["is only slow", loading, false],
])("asks for the run that tells, once, while the container %s", async (_, state, previous) => {
  const { cause, readLog } = clusterWith(pod("a", state), () => Promise.resolve(oom));
  await Promise.all([cause(), cause()]);
  expect((await cause()).log?.class).toBe("GpuOutOfMemory");
  expect(readLog.mock.calls.map(([request]) => request)).toMatchObject([{ pod: "a", container: "main", previous }]);
});

it("reads again after a restart", async () => {
  const { cause, readLog, source } = clusterWith(pod("a", crashing), () => Promise.resolve(oom));
  await cause();
  readLog.mockResolvedValue({ text: "KeyError: 'a'", truncated: false });
  source.tell(Pod, { type: "applied", object: pod("a", unready({ restartCount: 6, state: failed })) });
  await expect.poll(async () => (await cause()).log?.lines).toEqual(["KeyError: 'a'"]);
});

it("gives the answer without the log if that is late, and has the log for the next", async () => {
  let arrive = (_log: LogText): void => undefined;
  const { cause, readLog } = clusterWith(pod("a", crashing), () => new Promise((resolve) => (arrive = resolve)));
  expect(await cause()).toMatchObject({
    hint: "kubectl -n serving logs pod/a -c main --previous",
    logNote: "the log of container main was not read: no answer in time",
  });
  arrive(oom);
  expect((await cause()).log?.class).toBe("GpuOutOfMemory");
  expect(readLog).toHaveBeenCalledOnce();
});

it("says why a log was refused", async () => {
  const { cause } = clusterWith(pod("a", crashing), () => Promise.reject(new SourceError("forbidden", "no right")));
  expect((await cause()).logNote).toBe("the log of container main was not read: no right");
});

it("reads no log unless told to, and still knows a fault by the termination message", async () => {
  const state = { terminated: { exitCode: 1, message: oom.text } };
  const { cause, readLog } = clusterWith(pod("a", unready({ state })), () => Promise.resolve(oom), false);
  expect((await cause()).log?.class).toBe("GpuOutOfMemory");
  expect(readLog).not.toHaveBeenCalled();
});
