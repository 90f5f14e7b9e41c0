import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { FleetError } from "@muster/api";
import { findBinary } from "@muster/testing";
import { beforeAll, expect, it } from "vitest";
import { chat, hangingFleet, ready, start, statusOf, streamOf } from "../test/fleet.js";

const service = "muster.v1.ReadinessService";

let binary: string;
beforeAll(async () => {
  binary = await findBinary("grpcurl");
});

async function startGrpcurl(fleet: Parameters<typeof start>[0]) {
  const { serving } = await start(fleet);
  return async (command: string[], request?: object, flags: string[] = []) => {
    const data = request ? ["-d", JSON.stringify(request)] : [];
    const { stdout } = await promisify(execFile)(binary, [
      "-plaintext",
      ...flags,
      ...data,
      serving.address,
      ...command,
    ]);
    return stdout;
  };
}

it("lists and describes the services, with their comments", async () => {
  const grpcurl = await startGrpcurl({});
  expect((await grpcurl(["list"])).trim().split("\n")).toEqual(["grpc.health.v1.Health", service]);
  expect(await grpcurl(["describe"])).toMatch(/rpc WaitReady \(.*\) returns \( stream /);
  expect(await grpcurl(["describe", "muster.v1.Status"])).toContain("// Stable CamelCase");
  expect(await grpcurl(["describe", "grpc.health.v1.HealthListResponse"])).toContain("statuses");
});

it.each(["", service])("checks the health of %j", async (name) => {
  const grpcurl = await startGrpcurl({});
  expect(JSON.parse(await grpcurl(["grpc.health.v1.Health/Check"], { service: name }))).toEqual({ status: "SERVING" });
});

it("lists with an empty request, under the model's field names", async () => {
  const blocker = { ref: ready.ref, reason: "Unschedulable", message: "no GPUs", waitsForCapacity: true };
  const status = statusOf("chat", { blocker });
  const defaults = { lastKnown: null, flapping: false, serving: null, mentions: [], labels: {}, release: null };
  const grpcurl = await startGrpcurl({ listStatuses: () => Promise.resolve({ items: [status], unsynced: ["eu"] }) });
  expect(JSON.parse(await grpcurl([`${service}/ListStatuses`], undefined, ["-emit-defaults"]))).toEqual({
    items: [
      { ...status, state: "STATE_PROGRESSING", generation: "3", ...defaults, blocker: { ...blocker, mentions: [] } },
    ],
    unsynced: ["eu"],
    nextPageToken: "",
  });
});

it("succeeds in a wait only once the object is ready", async () => {
  const request = { ref: chat, minGeneration: 3 };
  const succeeding = await startGrpcurl({ waitReady: () => streamOf(statusOf("chat"), ready) });
  expect(await succeeding([`${service}/WaitReady`], request)).toMatch(/STATE_PROGRESSING.*STATE_READY/s);
  const hanging = await startGrpcurl(hangingFleet().fleet);
  await expect(hanging([`${service}/WaitReady`], request, ["-max-time", "2"])).rejects.toThrow(/deadline/i);
});

it("shows an error's code and message", async () => {
  const grpcurl = await startGrpcurl({ explain: () => Promise.reject(new FleetError("not-found", "no such DGD")) });
  await expect(grpcurl([`${service}/Explain`], { ref: chat })).rejects.toThrow(/NotFound\s+Message: no such DGD/);
});
