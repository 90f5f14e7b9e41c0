import { expect, it } from "vitest";
import { workloadName } from "./workload-name.js";

const uid = "3f2b8c1e-7a4d-4e69-9b05-c1d2e3f4a5b6";
const long = "deepseek-r1-distill-llama-70b-prefill-us-east-1";
const a = (count: number) => "a".repeat(count);

// The names that Kueue's own function gives.
it.each([
  [uid, "llama", 0, 253, "llama-0-8adf3"],
  [uid, "llama", 0, 63, "llama-0-8adf3"],
  [uid, "llama", 1, 253, "llama-1-74327"],
  ["00000000-0000-0000-0000-000000000001", "llama", 0, 253, "llama-0-fcd8a"],
  [uid, "llama-1", 10, 253, "llama-1-10-ff108"],
  [uid, long, 12, 253, `${long}-12-77167`],
  [uid, long, 12, 63, "deepseek-r1-distill-llama-70b-prefill-us--77167"],
  [uid, long, 13, 63, "deepseek-r1-distill-llama-70b-prefill-us--bcfe4"],
  [uid, a(229), 7, 253, `${a(229)}-7-7609b`],
  [uid, a(230), 7, 253, `${a(230)}--a84c8`],
  [uid, a(253), 0, 253, `${a(231)}-21110`],
] as const)("names a Workload as Kueue does: %#", (uid, name, group, maxLength, want) => {
  expect(workloadName({ name, uid }, group, maxLength)).toBe(`leaderworkerset-${want}`);
});
