import { expect, it } from "vitest";
import { fleetOfDumps } from "../../../packages/fleet/test/dumps.js";
import { crashing, node } from "../../../packages/readiness/test/build.js";
import { application, resource, workload } from "../../../packages/readiness/test/releases.js";
import { asOneKind, findByName } from "./bare-name.js";

const onCpus = { spec: { template: { spec: { containers: [{ name: "main" }] } } } };
const open = () =>
  fleetOfDumps({
    east: [...workload("chat"), ...workload("pods"), application("chat", [resource("chat")]), node("gpu-1")],
    west: workload("chat", crashing, onCpus),
  });

async function find(kind: string, filter = {}) {
  const found = await findByName(await open(), { kind, ...filter });
  return found?.items.map(({ ref, state }) => `${ref.cluster} ${ref.kind} ${state}`);
}

it("finds a name in every cluster and kind, with or without GPUs, the worst first", async () => {
  expect(await find("chat")).toEqual(["west Deployment failing", "east Application ready", "east Deployment ready"]);
  expect(await find("chat", { clusters: ["east"], namespace: "serving" })).toEqual(["east Deployment ready"]);
});

it("looks among pods and nodes if no workload has the name", async () => {
  expect([await find("gpu-1"), await find("pods-1-a")]).toEqual([["east Node ready"], ["east Pod ready"]]);
});

it("takes a word for a kind first", async () => {
  expect([await find("pods"), await find("secrets")]).toEqual([undefined, undefined]);
});

it("says that there is neither such a kind nor such an object", async () => {
  await expect(find("summarizer", { namespace: "ml" })).rejects.toMatchObject({
    code: "invalid-argument",
    message: 'no kind "summarizer"\nNor is any object in namespace ml called that.',
  });
});

it("watches all the kinds that were found, under one marker", async () => {
  const fleet = await open();
  const found = asOneKind(fleet, (await findByName(fleet, { kind: "chat" }))!);
  const types = [];
  for await (const { type } of found.watchStatuses({ name: "chat" })) if (types.push(type) && type === "synced") break;
  expect(types).toEqual(["status", "status", "status", "synced"]);
});
