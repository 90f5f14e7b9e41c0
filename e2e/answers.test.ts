// What the command says of a fleet of dumps, by itself and through an operator.
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Loose } from "@muster/testing";
import { afterAll, describe, expect, it } from "vitest";
import { parse } from "yaml";
import { merge, pod, unready } from "../packages/readiness/test/build.js";
import { objectsOf } from "../packages/readiness/test/cases.js";
import { muster, musterJson, startOperator } from "./support/muster.js";

const imagePull = objectsOf("dynamo/worker-image-pull");
const anyUid = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g;
const copyInStaging = JSON.parse(
  JSON.stringify(imagePull).replaceAll('"demo"', '"staging"').replace(anyUid, "$&-copy"),
);
const clusters = {
  east: [...imagePull, ...objectsOf("kueue-lws/healthy")],
  west: [...imagePull, ...copyInStaging],
  north: objectsOf("cross/driver-crash-blocks-mnnvl-graph"),
};

const folder = await mkdtemp(join(tmpdir(), "muster-answers-"));
for (const [name, objects] of Object.entries(clusters)) {
  await mkdir(join(folder, name));
  await writeFile(join(folder, name, "all.json"), JSON.stringify(objects));
}
const dumps = Object.keys(clusters).flatMap((name) => ["-f", join(folder, name)]);
const operator = await startOperator(dumps);

afterAll(async () => {
  await operator.kill();
  await rm(folder, { recursive: true });
});

describe.each([
  ["files", dumps],
  ["an operator", ["--server", operator.address]],
])("from %s", (_, source) => {
  it.each([
    ["explain dgd/quikstart", 'no DynamoGraphDeployment "quikstart"; did you mean quickstart?'],
    [
      "status dgd/reasoner -n serving",
      'no DynamoGraphDeployment "reasoner" in namespace serving; did you mean reasoner in namespace inference?',
    ],
    ["explain dgd/nothing-alike", 'no DynamoGraphDeployment "nothing-alike"'],
    ["status podcliqe", 'no kind "podcliqe"; did you mean PodClique?'],
    ["status --cluster nort", 'no cluster "nort"; did you mean north?'],
    [
      "wait dgd/quickstart",
      [
        "DynamoGraphDeployment/quickstart exists in 3 places; say which:",
        "  cluster east, namespace demo",
        "  cluster west, namespace demo",
        "  cluster west, namespace staging",
        "Narrow it with --cluster or -n.",
      ].join("\n"),
    ],
  ])("muster %s exits with 2 and helps", async (command, message) => {
    const outcome = await muster([...command.split(" "), ...source]);
    expect(outcome).toEqual({ code: 2, stdout: "", stderr: `error: ${message}\n` });
  });

  it("needs no more of an address than tells the object apart", async () => {
    expect(await musterJson(["explain", "DGD", "quickstart", "-n", "staging", ...source])).toMatchObject({
      ref: { cluster: "west", kind: "DynamoGraphDeployment", namespace: "staging" },
    });
  });

  it("--by-cause gives each cause once, and first the one that blocks most", async () => {
    const { items } = await musterJson(["status", "--by-cause", ...source]);
    const summary = items.map(({ ref, reason, count, blocks }: Loose) => {
      return [`${ref.cluster}/${ref.namespace}`, reason, count, blocks.map(({ name }: Loose) => name)];
    });
    expect(summary).toEqual([
      ["north/gpu-operator", "CrashLoopBackOff", 1, ["reasoner", "gpu-cluster", "ranker", "default"]],
      ["east/demo", "ImagePullBackOff", 2, ["quickstart"]],
      ["west/demo", "ImagePullBackOff", 2, ["quickstart"]],
      ["west/staging", "ImagePullBackOff", 2, ["quickstart"]],
    ]);
  });

  it("--by-cause takes the filters of status, and takes no folder's name for a context", async () => {
    const { stdout } = await muster(["status", "lws", "-n", "search", "--by-cause", ...source]);
    expect(stdout).toMatch(/Blocks 1: LeaderWorkerSet\/ranker in search\n +Next: kubectl -n gpu-operator logs /);
  });
});

describe("control characters in a cluster's text", () => {
  const hostile = "\u001b]0;title\u0007\u001b[2J\u009b31m\u007f\u0008";
  const name = `chat${hostile}\r\n\u202e`;
  const waiting = { reason: "ErrImagePull", message: `denied${hostile}` };
  const stdin = JSON.stringify(merge(pod(name, unready({ state: { waiting } })), { spec: { nodeName: hostile } }));
  const obeyed = /(?!\n)\p{Cc}/u;

  it.each([
    "status pods -o wide",
    "status pods --by-cause",
    "status pods --watch",
    "explain pod NAME",
    "wait pod NAME",
    "explain pod/chat",
  ])("are shown, not obeyed, by muster %s", async (command) => {
    const args = command.split(" ").map((word) => (word === "NAME" ? name : word));
    const { stdout, stderr } = await muster([...args, "-f", "-"], { stdin });
    expect(stdout + stderr).toContain(String.raw`chat\u001b]0;title\u0007`);
    expect(stdout + stderr).not.toMatch(obeyed);
    expect(stdout + stderr).not.toContain("\u202e");
  });

  it.each(["json", "yaml"])("are escaped in %s, and read back the same", async (format) => {
    const status = await muster(["status", "pods", "-f", "-", "-o", format], { stdin });
    const dump = await muster(["dump", "-f", "-", "-o", format], { stdin });
    expect(status.stdout + dump.stdout).not.toMatch(obeyed);
    expect(parse(status.stdout).items[0].ref.name).toBe(name);
    expect(parse(dump.stdout).items[1].metadata.name).toBe(name);
  });
});

it("checks a gate on dumps once, and quotes the log of a cause and what changed", async () => {
  const { code, stdout } = await muster([
    "wait",
    "dgd/reasoner",
    "--example",
    "--cluster",
    "us-east",
    "--cluster",
    "eu-west",
  ]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/eu-west.*does not exist yet.*> Could not resolve Linux kernel version.*Changed.*image/s);
});
