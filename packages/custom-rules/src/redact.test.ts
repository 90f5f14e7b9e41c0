import { expect, it } from "vitest";
import { object } from "../../readiness/test/build.js";
import { compile } from "./expression.js";
import { redactorFor } from "./redact.js";

const type = { apiVersion: "example.com/v1", kind: "Model" };
const container = {
  name: "main",
  image: "vllm:0.12",
  command: ["serve", "secret-1"],
  args: ["--trust", "--api-key=secret-2"],
  env: [{ name: "TOKEN", value: "secret-3" }],
  envs: { value: "secret-4" },
  readinessProbe: { httpGet: { httpHeaders: [{ name: "Authorization", value: "secret-5" }] } },
  database: "postgres://me:secret-6@db",
};
const annotations = { tier: "gold", note: "secret-7", name: "secret-8" };
const model = object(type.apiVersion, type.kind, "llama", {
  metadata: { annotations, labels: { team: "search" } },
  spec: { replicas: 2, containers: [container], wanted: { a: "secret-9" } },
  status: { phase: "Serving", applied: { a: "secret-10" }, conditions: [{ type: "Ready", message: "up" }] },
});

it.each([
  "spec.containers.all(c, c.image.startsWith('vllm')) && size(metadata.annotations) == 3",
  "metadata.annotations['tier'].endsWith('old') && status.phase.contains('erv') && spec.replicas == 2",
  "spec.containers.exists(c, '--trust' in c.args && size(c.command) == 2 && c.env[0].value != '')",
  "spec.wanted != status.applied && status.conditions[0].message.size() == 2 && metadata.labels.team > 's'",
])("hides what %s does not need, and it still holds", (current) => {
  const dumped = redactorFor([{ ...type, current }])(model);
  expect(JSON.stringify(dumped)).not.toContain("secret");
  expect(dumped).toMatchObject({ spec: { containers: [{ name: "main", env: [{ name: "TOKEN" }] }] } });
  expect(compile(current).evaluate(dumped)).toBe(true);
});

it("leaves other kinds alone", () => {
  expect(redactorFor([{ ...type, kind: "Other", current: "true" }])(model)).toBe(model);
});
