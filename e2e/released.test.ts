// What users stored with version 0.1.0. That version wrote the dump, the Lease, the role and the objects. Never refresh them.
import { readFileSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findBinary } from "@muster/testing";
import type { Loose } from "@muster/testing";
import { expect, it, onTestFinished } from "vitest";
import { parse } from "yaml";
import { readConfig } from "../packages/fleet/src/config/read.js";
import { findDumps, readObjects } from "../packages/kube/src/dump/index.js";
import { decodeLease } from "../packages/kube/src/leases/record.js";
import { casesFolder } from "../packages/readiness/test/cases.js";
import { musterJson } from "./support/muster.js";
import { repository, run } from "./support/programs.js";

const sample = (name: string) => join(import.meta.dirname, "samples/0.1.0", name);
const text = (name: string) => readFileSync(sample(name), "utf8");

it("opens a dump whole, and gives its verdicts", async () => {
  const [record, ...items] = parse(text("dump.yaml")).items;
  const { objects, kinds, takenAt } = await readObjects((await findDumps([sample("dump.yaml")]))[0]!);
  expect(new Set(objects)).toEqual(new Set(items));
  expect([kinds.length, takenAt]).toEqual([record.kinds.length, new Date(record.takenAt)]);

  const statuses = (await musterJson(["status", "-f", sample("dump.yaml")])).items;
  expect(Object.fromEntries(statuses.map(({ ref, state }: Loose) => [ref.kind, state]))).toMatchObject({
    GPUCluster: "ready",
    DynamoGraphDeployment: "ready",
    LeaderWorkerSet: "ready",
    PodCliqueSet: "progressing",
  });
});

it("reads every key of a configuration", async () => {
  expect(await readConfig(sample("muster.yaml"))).toMatchObject(parse(text("muster.yaml")));
});

it("takes the chart's values", async () => {
  const args = ["template", "muster", "deploy/muster", "-f", sample("values.yaml")];
  const manifests = await run(repository, await findBinary("helm"), args);
  for (const part of ["kind: PrometheusRule", "members", "sre", "mnnvl"]) expect(manifests).toContain(part);
});

it("reads a replica's Lease", () => {
  expect(decodeLease(parse(text("lease.yaml")))).toMatchObject({
    identity: "muster-operator-0",
    address: "muster-operator-0.muster:50051",
    durationSeconds: 15,
    claims: ["us-east"],
  });
});

async function planned(edit: (object: Loose) => void = () => undefined) {
  const objects = text("objects.jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  objects.forEach(edit);
  const args = ["plan", "-f", "-", "--config", sample("muster.yaml")];
  const { changes } = await musterJson(args, { stdin: JSON.stringify(objects) });
  return changes.map(({ action, ref, held }: Loose) => `${action} ${ref.kind}${held ? " (held)" : ""}`);
}

it("has nothing to change in what the four controllers wrote", async () => {
  // The sample leaves out the operands' admission policy, so 0.1.0 plans these too.
  expect(await planned()).toEqual([
    "create ValidatingAdmissionPolicy",
    "create ValidatingAdmissionPolicyBinding",
    "update GPUCluster",
  ]);
});

it("still knows that as its own", async () => {
  const changes = await planned(({ kind, spec }) => {
    if (kind === "PodCliqueSet") spec.replicas = 0;
    if (kind === "GPUCluster") spec.daemonsets = { priorityClassName: "gpu-stack" };
  });
  expect(changes).toEqual(expect.arrayContaining(["delete ComputeDomain", "update DaemonSet"]));
});

it("still lets a custom rule decide on an InferenceService, under its pods", async () => {
  const explain = async (name: string, target: string, current: string) => {
    const folder = await mkdtemp(join(tmpdir(), "muster-rule-"));
    onTestFinished(() => rm(folder, { recursive: true }));
    const rules = [{ apiVersion: "serving.kserve.io/v1beta1", kind: "InferenceService", current }];
    await writeFile(join(folder, "muster.yaml"), JSON.stringify({ rules }));
    const source = ["-f", join(casesFolder, `serving/${name}.yaml`), "--config", join(folder, "muster.yaml")];
    return musterJson(["explain", `isvc/${target}`, ...source]);
  };
  const loaded = "status.modelStatus.states.activeModelState == 'Loaded'";

  expect(await explain("isvc-multinode-worker-unschedulable", "guard", loaded)).toMatchObject({
    ready: true,
    reason: "Current",
  });
  expect(await explain("isvc-multinode-worker-unschedulable", "guard", `!(${loaded})`)).toMatchObject({
    reason: "NotCurrent",
  });
  expect(await explain("isvc-frozen-ready-download-fails", "summarizer", loaded)).toMatchObject({
    reason: "PodsNotReady",
    rootCauses: [{ ref: { kind: "Pod" } }],
  });
});

it("still gives a bare name to the kind that a cluster has, such as OpenShift's Route", async () => {
  const status = { conditions: [{ type: "Ready", status: "True" }] };
  const route = { apiVersion: "route.openshift.io/v1", kind: "Route", metadata: { name: "a", namespace: "b" }, status };
  expect(await musterJson(["explain", "route/a", "-f", "-"], { stdin: JSON.stringify(route) })).toMatchObject({
    ready: true,
  });
});
