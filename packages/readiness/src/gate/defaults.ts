// What an API server makes of a manifest. Fields are known by name, since pod templates turn up anywhere in a custom kind.
import { parseQuantity } from "@muster/predicates";

const anything = Symbol("anything");

/** Those of workloads, pods and claims. They are in Go code, so unlike a CRD's no server publishes them. */
const defaults = new Map<string, readonly unknown[]>(
  Object.entries({
    apiVersion: ["v1"],
    backoffLimit: [6, 2 ** 31 - 1],
    completionMode: ["NonIndexed"],
    completions: [1],
    defaultMode: [0o644],
    divisor: ["0"],
    dnsPolicy: ["ClusterFirst"],
    enableServiceLinks: [true],
    expirationSeconds: [3600],
    failureThreshold: [3],
    imagePullPolicy: ["IfNotPresent"],
    kind: ["PersistentVolumeClaim"],
    manualSelector: [false],
    maxSurge: ["25%", 0],
    maxUnavailable: ["25%", 1],
    parallelism: [1],
    partition: [0],
    path: ["/"],
    periodSeconds: [10],
    phase: ["Pending"],
    podManagementPolicy: ["OrderedReady"],
    podReplacementPolicy: ["TerminatingOrFailed", "Failed"],
    progressDeadlineSeconds: [600],
    protocol: ["TCP"],
    pullPolicy: ["IfNotPresent"],
    // A manifest without them leaves them to an autoscaler.
    replicas: [anything],
    restartPolicy: ["Always"],
    revisionHistoryLimit: [10],
    schedulerName: ["default-scheduler"],
    scheme: ["HTTP"],
    // A copy of serviceAccountName.
    serviceAccount: [anything],
    successThreshold: [1],
    suspend: [false],
    terminationGracePeriodSeconds: [30],
    terminationMessagePath: ["/dev/termination-log"],
    terminationMessagePolicy: ["File"],
    timeoutSeconds: [1],
    type: ["RollingUpdate"],
    volumeMode: ["Filesystem"],
    whenDeleted: ["Retain"],
    whenScaled: ["Retain"],
  }),
);

export function isDefault(name: string, value: unknown): boolean {
  return defaults.get(name)?.some((one) => one === anything || one === value) ?? false;
}

/** It follows from the image that the object was first made with, which may be long gone. */
export function mayBeDefault(name: string, value: unknown): boolean {
  return /^(?:imageP|p)ullPolicy$/.test(name) && value === "Always";
}

/** Their `false` or 0 is not stored, or gives way to the default. Of any other field it means something. */
export const omittedIfZero: ReadonlySet<string> = new Set([
  ...["hostNetwork", "hostPID", "hostIPC", "hostPort", "readOnly", "stdin", "stdinOnce", "tty"],
  ...["paused", "minReadySeconds", "initialDelaySeconds"],
  ...["timeoutSeconds", "periodSeconds", "successThreshold", "failureThreshold"],
]);

/** Maps that a Go program, or a chart, writes as `{}` when they hold nothing. */
export const alwaysSerialized: ReadonlySet<string> = new Set([
  ...["metadata", "labels", "annotations", "spec", "status"],
  ...["resources", "limits", "requests", "securityContext", "affinity"],
]);

/** Lists of objects whose order has a meaning. */
export const ordered: ReadonlySet<string> = new Set(["initContainers", "envFrom", "rules", "filters"]);

/** Whether a field of this name, in a map of that name, has one value in two spellings. */
export function isSpeltOtherwise(parent: string, name: string, a: unknown, b: unknown): boolean {
  const isQuantity = /^(?:limits|requests|overhead)$/.test(parent) || /^(?:sizeLimit|divisor|size)$|Quota$/.test(name);
  const read = isQuantity ? thousandths : /interval|timeout|duration|period|before/i.test(name) ? seconds : undefined;
  return read?.(a) !== undefined && read(a) === read(b);
}

/** The server rounds anything finer up. */
function thousandths(value: unknown): bigint | undefined {
  const quantity = typeof value === "string" || typeof value === "number" ? parseQuantity(String(value)) : undefined;
  return quantity && (quantity.billionths + 999_999n) / 1_000_000n;
}

/** A webhook in Go turns `90m` into `1h30m0s`. */
function seconds(value: unknown): number | undefined {
  const match = typeof value === "string" && value !== "" && /^(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s)?$/.exec(value);
  return match ? Number(match[1] ?? 0) * 3600 + Number(match[2] ?? 0) * 60 + Number(match[3] ?? 0) : undefined;
}
