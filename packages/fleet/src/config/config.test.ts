import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readOnly } from "@muster/controllers/settings";
import { expect, it, onTestFinished } from "vitest";
import { configure, extensionsOf, policyOf } from "./policy.js";
import { readConfig } from "./read.js";

async function read(text: string | Buffer) {
  const folder = await mkdtemp(join(tmpdir(), "muster-config-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, "muster.yaml"), text);
  return readConfig(join(folder, "muster.yaml"));
}

const fleet = `manage: [mnnvl]
gpucluster:
  images: { dcgm: dcgm:1 }
clusters:
  canary:
    manage: [mnnvl, gpucluster]
    gpucluster:
      images: { draDriver: dra:2 }
  frozen:
    manage: []
`;

it("manages nothing by default", async () => {
  for (const text of ["", "# nothing yet\n", "---\n", "mnnvl:\n  # groups: union\nclusters:\n"]) {
    expect(policyOf("any", await read(text), {}, {})).toEqual(readOnly);
  }
});

it.each([
  ["alerts: {alertmanagers: ['http://bob:hunter2/x@am:9093']}", "alerts.alertmanagers[0]: must be an http"],
  ["alerts: {alertmanagers: ['http://bob:2/hunter2@am']}", "alerts.alertmanagers[0]: must be an http"],
  ["alerts: {alertmanagers: ['am:9093']}", "alerts.alertmanagers[0]: must be an http"],
  ["alerts: {externalLabels: {severity: page}}", "not one that Muster or Prometheus sets"],
  ["statusLabels: [my-team, my.team]", "differ only in punctuation"],
  ["statusLabels: ['team=a']", "must be the key of a label"],
])("refuses %s, and repeats no password", async (text, message) => {
  const refusal = String(await read(text).catch((error: unknown) => error));
  expect(refusal).toContain(message);
  expect(refusal).not.toContain("hunter2");
});

it("layers the environment, the file, the flags and the cluster's entry", async () => {
  const config = await read(fleet);
  const env = { DRA_DRIVER_IMAGE: "dra:1", DCGM_IMAGE: "dcgm:0", VALIDATOR_IMAGE: "" };
  const of = (cluster: string) => policyOf(cluster, config, { manage: ["dgd-status"], operandNamespace: "gpu" }, env);
  expect(["canary", "frozen", "constructor"].map((cluster) => of(cluster).manage)).toEqual([
    ["mnnvl", "gpucluster"],
    [],
    ["dgd-status"],
  ]);
  expect(of("canary").settings.gpucluster).toEqual({
    adopt: false,
    operandNamespace: "gpu",
    images: { draDriver: "dra:2", dcgm: "dcgm:1" },
  });
  expect(of("other").settings.gpucluster.images.draDriver).toBe("dra:1");
});

it("puts groups, in their order, between the flags and the cluster's entry", async () => {
  const config = await read(`groups:
  - { selector: env=prod, manage: [mnnvl], writesPerSecond: 5 }
  - { selector: "env=prod,ring in (0,1)", manage: [gpucluster], namespaces: [b, a, b] }
clusters:
  promoted: { labels: { ring: "0" }, writesPerSecond: 9, clusterResources: false }
`);
  const of = (name: string, labels: Record<string, string>) =>
    configure({ name, labels }, config, { manage: ["dgd-status"] }, {});
  expect(of("dev", { env: "dev" })).toMatchObject({ policy: { manage: ["dgd-status"] }, limit: undefined });
  expect(of("prod", { env: "prod" }).policy).toMatchObject({ manage: ["mnnvl"], writesPerSecond: 5 });
  expect(of("promoted", { env: "prod", ring: "7" })).toMatchObject({
    labels: { env: "prod", ring: "0" },
    policy: { manage: ["gpucluster"], writesPerSecond: 9 },
    limit: { namespaces: ["a", "b"], clusterResources: false },
  });
});

it("finds paths beside the file", async () => {
  const { inventory } = await read("inventory:\n  sources: [{type: kubeconfig-dir, path: clusters}]");
  expect(inventory?.sources).toEqual([
    { type: "kubeconfig-dir", path: expect.stringMatching(/muster-config-\w+.clusters$/) },
  ]);
});

it("reads the file as Windows saves it, and as JSON", async () => {
  const clean = await read(fleet);
  expect(await read(`\ufeff${fleet.replaceAll("\n", "\r\n")}`)).toEqual(clean);
  expect(await read(JSON.stringify(clean, null, "\t"))).toEqual(clean);
});

it.each([
  ["manage: [mnvl]", /muster.yaml:1: manage\[0\]: must be one of dgd-status, mnnvl/],
  ["manage: mnnvl", /:1: manage: must be a list/],
  ["clusters:\n  a:\n    manage:\n", /:3: clusters.a.manage: must be a list/],
  ["\nclusters:\n  a:\n    mange: []", /:4: clusters.a.mange: is not a setting; the ones here are manage,/],
  ["gpucluster:\n  adopt: yes", /:2: gpucluster.adopt: .*expected boolean/],
  ["clusters:\n  a:\n    namespaces:\n", /:3: clusters.a.namespaces: must be a list/],
  ["namespaces: []", /:1: namespaces: must name a namespace/],
  ["clusters:\n  a:\n    labels: {ring: 1.10}", /:3: clusters.a.labels.ring: must be text; put it in quotes/],
  ["groups:\n- manage: [mnnvl]", /:2: groups\[0\].selector: must be a label selector/],
  ["groups:\n- selector: env is prod", /:2: groups\[0\].selector: "env is prod" is no label selector/],
  ["inventory:\n  sources:\n  - type: argo", /:3: inventory.sources\[0\].type: must be argocd, /],
  ["inventory:\n  sources:\n  - argocd", /:3: inventory.sources\[0\]: must be argocd, .*type: argocd/],
  [
    "inventory:\n  sources:\n  - {type: argocd, path: a}",
    /sources\[0\].path: is not a setting; the ones here are namespace/,
  ],
  [
    "inventory:\n  allowExec: [{command: bin/login}]",
    /allowExec\[0\].command: must be a program's name or its absolute/,
  ],
  ["```yaml\nmanage: []\n```", /:1: not valid YAML: a Markdown fence/],
  ["groups:\n- selector:\u00a0a=b\n  manage: []", /:2: not valid YAML: a non-breaking space/],
  ["writesPerSecond: 0", /:1: writesPerSecond: /],
  ["manage: []\nmanage: [mnnvl]", /:2: not valid YAML: duplicated mapping key/],
  ["manage: []\n---\nmanage: [mnnvl]", /:2: not valid YAML: it must be one YAML document/],
  ["- mnnvl", /:1: the file: must be a map of manage/],
  [Buffer.from("\ufeffmanage: []", "utf16le"), /cannot read the configuration .*utf-8/],
])("names what is wrong with %j", async (text, message) => {
  await expect(read(text)).rejects.toMatchObject({ code: "invalid-argument", message: expect.stringMatching(message) });
});

it("accepts the manual's examples", async () => {
  const manual = await readFile(new URL("../../../../docs/configuration.md", import.meta.url), "utf8");
  const examples = await Promise.all([...manual.matchAll(/```yaml\n(.*?)```/gs)].map(([, text]) => read(text!)));
  expect(examples.flatMap(({ inventory }) => (inventory ? [Object.keys(inventory)] : []))).toEqual([
    ["sources"],
    ["allowExec", "allowFiles"],
  ]);
});

it("reads deadlines, and says what one must look like", async () => {
  const { deadlines } = extensionsOf(await read("deadlines: { start: 1h30m }"));
  expect(deadlines).toEqual({ startMs: 5_400_000 });
  for (const bad of ["600", "2 hours", "0s", "9999h"]) {
    await expect(read(`deadlines:\n  lostReadiness: ${bad}`)).rejects.toThrow("must be a duration from 1s to 576h");
  }
});
