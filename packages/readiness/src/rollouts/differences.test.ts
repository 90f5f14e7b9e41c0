import { expect, it } from "vitest";
import { differencesBetween } from "./differences.js";

const pod = (container: object, spec = {}) => ({
  spec: { containers: [{ name: "c", image: "i", ...container }], ...spec },
});
const between = (before: unknown, after: unknown) =>
  differencesBetween({ "": before }, { "": after }).map(({ field, name, change, before, after }) =>
    [field, name, change, before, after].filter(Boolean).join(" | "),
  );
const script = (text: string) => ({ command: ["sh", "-c"], args: [text] });
const probe = (fields: object) => ({ readinessProbe: { periodSeconds: 10, ...fields } });

it.each<[object, object, string[]]>([
  [{ args: ["--tp", "4"] }, { args: ["--tp=4"] }, []],
  [
    { args: ["--tp", "4", "--eager"] },
    { args: ["--tp", "8"] },
    ["args | --tp | changed | 4 | 8", "args | --eager | removed"],
  ],
  [script("vllm serve a \\\n --tp 4"), script("vllm serve b --tp 4"), ["args | changed | vllm serve a | vllm serve b"]],
  [
    { resources: { limits: { "nvidia.com/gpu": 4 } } },
    { resources: { limits: { "nvidia.com/gpu": "8", memory: "1Gi" } } },
    ["resources | limits.nvidia.com/gpu | changed | 4 | 8", "resources | limits.memory | added | 1Gi"],
  ],
  [
    probe({ httpGet: { port: 80, path: "/health" } }),
    probe({ httpGet: { port: 81, path: "/health" } }),
    ["probe | readinessProbe.httpGet | changed | :80/health | :81/health"],
  ],
  [
    { env: [{ name: "A", value: "1" }] },
    { env: [{ name: "B", value: "1" }] },
    ["env | B | added", "env | A | removed"],
  ],
  [{}, { volumeMounts: [{ name: "shm", mountPath: "/dev/shm" }] }, ["mount | /dev/shm | added | shm"]],
  [{}, { securityContext: { runAsUser: 1 } }, ["other | securityContext | added"]],
])("compares the containers %j and %j", (before, after, lines) => {
  expect(between(pod(before), pod(after))).toEqual(lines);
});

it("compares placement and volumes, and names a new container by its image alone", () => {
  const spec = (gpu: string) => ({
    nodeSelector: { gpu },
    tolerations: [{ effect: "NoSchedule", key: "pool", operator: "Equal", value: gpu }],
    volumes: [{ name: "weights", persistentVolumeClaim: { claimName: gpu } }],
  });
  const initContainers = [{ name: "fetch", image: "curl", args: ["-s"] }];
  expect(between(pod({}, spec("a100")), pod({}, { ...spec("h100"), initContainers }))).toEqual([
    "image | added | curl",
    "placement | nodeSelector gpu | changed | a100 | h100",
    "placement | tolerations | changed | pool Equal a100 NoSchedule | pool Equal h100 NoSchedule",
    "volume | weights | changed | persistentVolumeClaim a100 | persistentVolumeClaim h100",
  ]);
});

it.each<[string, (secret: string) => object]>([
  ["a variable", (value) => pod({ env: [{ name: "ANY", value }] })],
  ["a flag's next word", (value) => pod({ args: ["--api-key", value] })],
  ["a flag", (value) => pod({ command: [`--hf-token=${value}`] })],
  ["a flag in a script", (value) => pod(script(`vllm serve --api-key ${value}`))],
  ["a variable in a script", (value) => pod(script(`export ANY="a ${value}"; vllm serve`))],
  ["a URL", (value) => pod({ args: ["--model", `https://user:${value}@host/m`] })],
  ["a probe's header", (value) => pod(probe({ httpGet: { port: 80, httpHeaders: [{ name: "X", value }] } }))],
  ["a probe's command", (value) => pod(probe({ exec: { command: ["check", "--password", value] } }))],
  [
    "a volume's options",
    (value) => pod({}, { volumes: [{ name: "v", csi: { driver: "d", volumeAttributes: { value } } }] }),
  ],
  ["an annotation", (value) => ({ ...pod({}), metadata: { annotations: { any: value } } })],
  ["a hook", (value) => pod({ lifecycle: { postStart: { exec: { command: [value] } } } })],
])("tells that %s has changed, and never its secret", (_where, template) => {
  for (const before of [template("planted1"), pod({})]) {
    const lines = between(before, template("planted2"));
    expect(lines).not.toEqual([]);
    expect(lines.join()).not.toContain("planted");
  }
});

it("names a role only if the others do not share the change", () => {
  const after = { leader: pod({ image: "j" }), worker: pod({ image: "j", args: ["--x"] }) };
  const differences = differencesBetween({ leader: pod({}), worker: pod({}) }, after);
  expect(differences.map(({ container }) => container)).toEqual(["c", "worker/c"]);
});

it("cuts long values where they differ, and takes nonsense", () => {
  const long = (end: string) => pod({ args: ["--config", `${"x,".repeat(100_000)}${end}`] });
  expect(between(long("a"), long("b"))).toEqual([
    expect.stringMatching(/^args \| --config \| changed \| ….{40}a \| ….{40}b$/),
  ]);
  expect(between({ spec: { containers: "no", volumes: [null] } }, 7)).toEqual([]);
});
