// What a short command leaves unloaded. Losing that would change no answer, only how long it takes.
import { join } from "node:path";
import { expect, it } from "vitest";
import { muster } from "./support/muster.js";

const env = { NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, "support/start-probe.cjs"))}` };
const pod = { apiVersion: "v1", kind: "Pod", metadata: { name: "a", namespace: "serving" } };

it("explains a JSON dump, and loads nothing slow", async () => {
  const outcome = await muster(["explain", "pod/a", "-f", "-"], { env, stdin: JSON.stringify(pod) });

  expect(outcome).toEqual({ code: 0, stdout: expect.stringContaining("Pod/a"), stderr: "" });
});

it("loads the YAML parser and measures text when it has to", async () => {
  const { stderr } = await muster(["status", "--example"], { env });

  expect(stderr).toBe("segmenter yaml");
});
