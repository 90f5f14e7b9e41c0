import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { startControlPlane } from "../control-plane.js";
import type { ControlPlane } from "../control-plane.js";
import { hasRealOperators } from "./folder.js";
import { startRealOperator } from "./real-operator.js";

/** Refuses everything, with the text of its file `answer` and the path that was called. */
const program = `#!${process.execPath}
const { readFileSync: read } = require("node:fs");
const { PORT, CERTS } = process.env;
const answer = read("answer", "utf8");
require("node:https").createServer({ cert: read(CERTS + "/tls.crt"), key: read(CERTS + "/tls.key") }, async (call, reply) => {
  const { request, ...review } = await require("node:stream/consumers").json(call);
  const response = { uid: request.uid, allowed: false, status: { message: answer + " at " + call.url } };
  reply.setHeader("content-type", "application/json").end(JSON.stringify({ ...review, response }));
}).listen(PORT, "127.0.0.1");`;

const webhooks = `
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: { name: webhooks }
webhooks:
  - name: secrets.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: { service: { namespace: system, name: webhooks, path: /check } }
    rules: [{ apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [secrets] }]`;

let plane: ControlPlane;

beforeAll(async () => {
  plane = await startControlPlane();
  await mkdir(join(plane.directory, "refuser.d"));
  await writeFile(join(plane.directory, "refuser.d/webhooks.yaml"), webhooks);
  await writeFile(join(plane.directory, "refuser"), program, { mode: 0o755 });
  vi.stubEnv("MUSTER_OPERATORS", plane.directory);
});

afterAll(async () => {
  vi.unstubAllEnvs();
  await plane.stop();
});

it("serves a program's webhooks until it is stopped, with new files after a restart", async () => {
  let answer = "no";
  const operator = await startRealOperator(plane, "refuser", ({ webhookPort, certDir }) => ({
    env: { PORT: String(webhookPort), CERTS: certDir },
    files: { answer },
  }));
  const secret = { apiVersion: "v1", kind: "Secret", metadata: { generateName: "a-" } };
  const create = () => plane.client.create(secret).then(() => "created", String);

  await expect.poll(create).toContain("no at /check");
  answer = "never";
  await operator.restart();
  await expect.poll(create).toContain("never at /check");
  await operator.stop();
  await expect.poll(create).toBe("created");
});

it("quotes the log of a program that exits", async () => {
  await expect(startRealOperator(plane, "refuser", () => ({}))).rejects.toThrow(/refuser exited:.*answer/s);
});

it("tells a missing program from a mistyped folder", () => {
  expect([hasRealOperators("refuser"), hasRealOperators("refuser", "other")]).toEqual([true, false]);
  vi.stubEnv("MUSTER_OPERATORS", join(plane.directory, "mistyped"));
  expect(() => hasRealOperators("refuser")).toThrow("is not a folder");
});
