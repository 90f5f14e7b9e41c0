// Whatever keeps a command from starting gives one line and the documented exit code.
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { casesFolder } from "../packages/readiness/test/cases.js";
import { killAfterTest, muster, startOperator } from "./support/muster.js";
import { deadAddress, occupyPort } from "./support/ports.js";

const folder = await mkdtemp(join(tmpdir(), "muster-failures-"));
afterAll(() => rm(folder, { recursive: true }));

async function file(name: string, text: string) {
  await writeFile(join(folder, name), text);
  return join(folder, name);
}

const nowhere = await deadAddress();
const broken = await file("broken", "clusters: [\n  a: b: c\n");
const unreachable = await file(
  "unreachable",
  JSON.stringify({
    "current-context": "east",
    contexts: [{ name: "east", context: { cluster: "east", user: "admin" } }],
    clusters: [{ name: "east", cluster: { server: `https://${nowhere}` } }],
    users: [{ name: "admin", user: { token: "unused" } }],
  }),
);
const dump = join(casesFolder, "dynamo/worker-image-pull.yaml");

const anyPort = "127.0.0.1:0";
const operator = ["operator", "--listen", anyPort, "--http", anyPort];

async function expectFailure(args: readonly string[], code: number, ...mentions: string[]) {
  const outcome = await muster(args);
  expect(outcome).toEqual({ code, stdout: "", stderr: expect.stringMatching(/^error: .+\n$/) });
  for (const text of mentions) expect(outcome.stderr).toContain(text);
}

describe.each([["status"], operator])("muster %s", (...command) => {
  it("names the line of a broken kubeconfig", () =>
    expectFailure([...command, "--kubeconfig", broken], 2, broken, "line 2"));

  it("names a kubeconfig that is not there", () =>
    expectFailure([...command, "--kubeconfig", join(folder, "absent")], 2, "absent: no such file"));

  it("lists the contexts when given an unknown one", () =>
    expectFailure([...command, "--kubeconfig", unreachable, "--context", "eats"], 2, '"eats"', "east"));

  it("names the line of a broken dump", () => expectFailure([...command, "-f", broken], 2, `${broken}:2: `));
});

it.each(["--listen", "--http"])("names the %s port that is in use", async (flag) => {
  const port = await occupyPort();
  onTestFinished(() => port.release());
  await expectFailure([...operator, "-f", dump, flag, port.address], 2, port.address, "in use");
});

it.each([["status", "--check"], ["explain", "dgd/chat"], ["wait", "dgd/chat"], ["dump"]])(
  "muster %s exits with 3 if the cluster cannot be reached",
  (...command) => expectFailure([...command, "--kubeconfig", unreachable], 3, "cluster east", nowhere, "refused"),
);

it.each([
  ["status", "--watch"],
  ["wait", "dgd/chat"],
])("muster %s exits with 3 if the operator cannot be reached", (...command) =>
  expectFailure([...command, "--server", nowhere], 3, nowhere, "refused"),
);

it("warns if the collector cannot be reached, and goes on answering", async () => {
  const env = {
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://${nowhere}`,
    OTEL_EXPORTER_OTLP_TIMEOUT: "500",
    OTEL_BSP_SCHEDULE_DELAY: "20",
  };
  const running = await startOperator(["-f", dump], { env });
  killAfterTest(running);

  await expect
    .poll(() => running.logs().find(({ level }) => level === "warn"))
    .toMatchObject({ msg: "cannot export spans", detail: expect.stringContaining(nowhere) });
  expect((await running.client.listStatuses({})).items).toHaveLength(1);
});

it("keeps the operator running when a cluster cannot be reached, and never calls its objects absent", async () => {
  const running = await startOperator(["--kubeconfig", unreachable]);
  killAfterTest(running);

  await expectFailure(["explain", "dgd/chat", "--server", running.address], 3, "cluster east", "refused");
  expect(await running.client.listStatuses({})).toEqual({ items: [], unsynced: ["east"] });
  await expect
    .poll(() => running.logs().filter(({ level }) => level !== "info"))
    .toMatchObject([{ cluster: "east", msg: "cluster unreachable", detail: expect.stringContaining("refused") }]);
  expect((await running.stop()).code).toBe(0);
});
