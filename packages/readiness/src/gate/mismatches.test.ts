// e2e/gate-specs.test.ts has the same with the records that real tools leave on a real API server.
import { describe, expect, it } from "vitest";
import { mismatchesOf } from "./mismatches.js";
import type { MatchOptions } from "./mismatches.js";
import { lastApplied } from "./provenance.js";

const deployment = (spec: object, metadata = {}) => ({
  ...{ apiVersion: "apps/v1", kind: "Deployment", metadata: { name: "chat", ...metadata } },
  spec,
});
const custom = (spec: object, metadata = {}) => ({ ...deployment(spec, metadata), apiVersion: "example.com/v1" });
const written = (spec: object) => ({ annotations: { [lastApplied]: JSON.stringify({ spec }) } });
const managed = (...managers: [manager: string, fields: object, more?: object][]) => ({
  managedFields: managers.map(([manager, fields, more]) => ({
    ...{ manager, operation: "Update", time: "2026-01-01T00:00:00Z", fieldsV1: { "f:spec": fields } },
    ...more,
  })),
});

function found(...[manifest, object, options]: [object, object, MatchOptions?]) {
  const { mismatches } = mismatchesOf(manifest as never, object as never, options);
  return mismatches.map(({ path, problem }) => `${path} ${problem}`);
}

const [a, b] = [{ name: "a" }, { name: "b" }];
const mounts = ["/x", "/y"].map((mountPath) => ({ ...a, mountPath }));

describe("values", () => {
  it.each([
    [
      "quantities",
      { limits: { cpu: 0.5, memory: "1024Mi", gpu: 1 } },
      { limits: { cpu: "500m", memory: "1Gi", gpu: "1" } },
    ],
    ["durations", { interval: "90m" }, { interval: "1h30m0s" }],
    ["what is not stored", { hostNetwork: false, args: [], nodeSelector: {}, x: null, y: { z: "" } }, {}],
    [
      "what gives way to a default",
      { timeoutSeconds: 0, imagePullPolicy: "" },
      { timeoutSeconds: 1, imagePullPolicy: "Always" },
    ],
    ["the order of named items", { env: [a, b] }, { env: [b, a] }],
    ["the order of other items", { volumeMounts: mounts }, { volumeMounts: mounts.toReversed() }],
    [
      "a variable that is set twice",
      {
        env: [
          { ...a, value: "1" },
          { ...a, value: "2" },
        ],
      },
      { env: [{ ...a, value: "2" }] },
    ],
  ])("no difference: %s", (_, wanted, held) => expect(found(deployment(wanted), deployment(held))).toEqual([]));

  it.each([
    [{ env: [{ ...a, value: "1000m" }] }, { env: [{ ...a, value: "1" }] }, "spec.env[a].value differs"],
    [{ limits: { memory: "1G" } }, { limits: { memory: "1Gi" } }, "spec.limits.memory differs"],
    [{ args: ["x", "y"] }, { args: ["y", "x"] }, "spec.args differs"],
    [{ args: ["x"] }, { args: ["x", "y"] }, "spec.args differs"],
    [{ initContainers: [a, b] }, { initContainers: [b, a] }, "spec.initContainers differs"],
    [{ env: [a, b] }, { env: [a] }, "spec.env[b] is missing"],
    [{ volumeMounts: mounts }, { volumeMounts: [mounts[1]] }, "spec.volumeMounts[a] is missing"],
    [{ runAsUser: 0 }, {}, "spec.runAsUser is missing"],
    [{ automountServiceAccountToken: false }, {}, "spec.automountServiceAccountToken is missing"],
    [
      { terminationGracePeriodSeconds: 0 },
      { terminationGracePeriodSeconds: 30 },
      "spec.terminationGracePeriodSeconds differs",
    ],
    [{ constructor: "x" }, {}, "spec.constructor is missing"],
  ])("%j is not held by %j", (wanted, held, said) =>
    expect(found(deployment(wanted), deployment(held))).toEqual([said]),
  );

  it("takes an empty map of a custom kind for a switch", () => {
    expect(found(custom({ scheduler: {} }), custom({}))).toEqual(["spec.scheduler is missing"]);
    expect(found(custom({}), custom({ scheduler: {} }, written({ scheduler: {} })))).toEqual([
      "spec.scheduler is left over",
    ]);
  });

  it("compares the manifest's labels, but for those that tools overwrite", () => {
    const labels = (version: string) => ({ labels: { version, "app.kubernetes.io/instance": version } });
    expect(found(deployment({}, labels("2")), deployment({}, labels("1")))).toEqual([
      "metadata.labels.version differs",
    ]);
    expect(found(deployment({}), deployment({}, labels("1")))).toEqual([]);
  });

  it.each(["spec", "spec.containers", "spec.containers[a]", "spec.containers[*].image"])("can ignore %s", (path) => {
    const at = (image: string) => deployment({ containers: [{ ...a, image }] });
    expect(found(at("new"), at("old"), { ignored: [path] })).toEqual([]);
    expect(found(at("new"), at("old"), { ignored: [`${path}x`] })).toHaveLength(1);
  });

  it("can ignore one variable of every container", () => {
    const at = (value: string) =>
      deployment({ containers: [{ ...a, env: [a, b].map(({ name }) => ({ name, value })) }] });
    expect(found(at("new"), at("old"), { ignored: ["spec.containers[*].env[a]"] })).toEqual([
      "spec.containers[a].env[b].value differs",
    ]);
  });
});

describe("what the manifest does not have", () => {
  const wanted = deployment({ env: [a] });
  const fields = { "f:env": { 'k:{"name":"a"}': { "f:name": {} } } };

  it("is left over only if the release wrote it", () => {
    const both = { "f:env": { ...fields["f:env"], 'k:{"name":"b"}': { "f:name": {} } } };
    const holding = (metadata: object) => found(wanted, deployment({ env: [a, b] }, metadata));
    expect(holding(managed(["helm", both]))).toEqual(["spec.env[b] is left over"]);
    expect(holding(written({ env: [a, b] }))).toEqual(["spec.env[b] is left over"]);
    expect(holding(managed(["helm", fields]))).toEqual([]);
    expect(holding(managed(["helm", fields], ["kubectl-set", { "f:env": { 'k:{"name":"b"}': {} } }]))).toEqual([]);
    expect(holding(written({ env: [a] }))).toEqual([]);
  });

  it("is seen under a tool that has adopted the object", () => {
    const metadata = managed(["kubectl-create", fields], ["helm", { "f:hostname": {} }]);
    expect(found(wanted, deployment({ env: [a], hostname: "x" }, metadata))).toEqual(["spec.hostname is left over"]);
  });

  it("is not the release's if a release tool wrote it as the object's controller", () => {
    const syncing = { time: "2026-01-02T00:00:00Z", fieldsV1: { "f:operation": { "f:sync": {} } } };
    const metadata = managed(["helm", fields], ["argocd-application-controller", {}, syncing]);
    expect(found(custom({ env: [a] }), { ...custom({ env: [a] }, metadata), operation: { sync: "v2" } })).toEqual([]);
  });

  it("is no difference if a webhook has filled a map that the release left empty", () => {
    const metadata = managed(["helm", { ...fields, "f:resources": {}, "f:nodeSelector": {} }]);
    const held = { env: [a], resources: { limits: { cpu: "1" } }, nodeSelector: { zone: "a" } };
    expect(found(wanted, deployment(held, metadata))).toEqual(["spec.nodeSelector is left over"]);
  });

  it("is waited for in a list that is tracked as a whole, unless the last manifest is on record", () => {
    const [manifest, held] = [
      deployment({ args: ["x"], tolerations: [{ key: "a" }] }),
      { args: ["x", "y"], tolerations: [{ key: "b" }, { key: "a" }] },
    ];
    expect(found(manifest, deployment(held, managed(["helm", { "f:args": {}, "f:tolerations": {} }])))).toEqual([
      "spec.args differs",
      "spec.tolerations[0] is left over",
    ]);
    expect(found(manifest, deployment(held, written(manifest.spec)))).toEqual([]);
  });

  it("is no difference if it is a default of the schema", () => {
    const schema = { properties: { spec: { properties: { mode: { default: "fast" } } } } };
    const holding = (mode: string) => custom({ env: [a], mode }, managed(["helm", { ...fields, "f:mode": {} }]));
    expect(found(custom({ env: [a] }), holding("fast"), { schema })).toEqual([]);
    expect(found(custom({ env: [a] }), holding("slow"), { schema })).toEqual(["spec.mode is left over"]);
  });

  it("cannot be told without a record", () => {
    expect(mismatchesOf(wanted, deployment({ env: [a, b] }))).toEqual({ mismatches: [], seesRemovals: false });
  });
});

describe("replicas", () => {
  it.each([
    ["kube-controller-manager", { subresource: "scale" }, []],
    ["an-autoscaler", {}, []],
    ["kubectl", { subresource: "scale" }, ["spec.replicas differs"]],
    ["helm", {}, ["spec.replicas differs"]],
  ])("that %s wrote", (manager, more, expected) => {
    const metadata = managed(["ci", { "f:x": {}, "f:y": {} }], [manager, { "f:replicas": {} }, more]);
    const spec = (replicas: number) => ({ x: 1, y: 1, replicas });
    expect(found(deployment(spec(2)), deployment(spec(7), metadata))).toEqual(expected);
  });

  it("may be an autoscaler's within a list, whose other changes still count", () => {
    const metadata = managed(["helm", { "f:x": {}, "f:y": {} }], ["an-autoscaler", { "f:groups": {} }]);
    const spec = (replicas: number, ...env: object[]) => ({ x: 1, y: 1, groups: [{ replicas, env }] });
    expect(found(custom(spec(1, a)), custom(spec(5, a), metadata))).toEqual([]);
    expect(found(custom(spec(1, a)), custom(spec(5, a, b), metadata))).toEqual(["spec.groups[0].env[b] is left over"]);
    const bare = custom({ x: 1, y: 1, groups: [{ replicas: 1 }] });
    expect(found(bare, custom(spec(5, a), metadata))).toEqual(["spec.groups[0].env is left over"]);
  });
});

it("takes long lists in its stride", () => {
  const items = Array.from({ length: 20_000 }, (_, key) => ({ key }));
  const env = items.map(({ key }) => ({ name: `v${key}` }));
  const began = process.cpuUsage();
  expect(found(deployment({ items, env }), deployment({ items, env }, written({ items, env })))).toEqual([]);
  // Searching the list for each item takes several times this.
  expect(process.cpuUsage(began).user / 1e6).toBeLessThan(5);
});
