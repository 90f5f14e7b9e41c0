import { deepEqual, optional } from "@muster/predicates";
import { failing, joined, judge, judgeRelease, progressing, quoted, ready } from "../../authoring.js";
import type { Finding, Judged, ReleaseFacts } from "../../authoring.js";
import { Application } from "./kinds.js";

// Not the repository's URL or Helm's values, which may hold credentials.
const source = { path: String, chart: String, targetRevision: String } as const;
const sources = { source, sources: [source] } as const;

const applicationFields = Application.select({
  metadata: { annotations: { "argocd.argoproj.io/refresh": String } },
  spec: {
    ...sources,
    sourceHydrator: optional({ syncSource: { path: String, targetBranch: String } }),
    destination: { server: String, name: String },
  },
  status: {
    conditions: [{ type: String, message: String, lastTransitionTime: String }],
    health: { status: String },
    sync: { status: String, revision: String, revisions: [String], comparedTo: optional(sources) },
    operationState: { phase: String, message: String },
    resources: [
      {
        group: String,
        version: String,
        kind: String,
        namespace: String,
        name: String,
        hook: Boolean,
        requiresPruning: Boolean,
      },
    ],
  },
});
type App = Judged<typeof applicationFields>;

export const applicationJudge = judge(applicationFields, (app, view) => {
  const { health, sync, resources } = app.status;
  const applied = resources.flatMap(
    ({ hook, requiresPruning, group = "", version = "", kind, namespace = "", name }) =>
      hook || requiresPruning || !kind || !name ? [] : [{ group, version, kind, namespace, name }],
  );
  const claimsReady = sync.status === undefined ? undefined : sync.status === "Synced" && health.status === "Healthy";
  const own = { ...byOwnStatus(app), claimsReady, warnings: warningsOf(app) };
  return judgeRelease(app, { own, applied, destination: destinationOf(app) }, view);
});

function destinationOf({ spec }: App): ReleaseFacts["destination"] {
  const { server = "", name = "" } = spec.destination;
  const isHere = server
    ? /^https:\/\/kubernetes\.default\.svc(\.cluster\.local)?(:443)?\/*$/.test(server)
    : name === "in-cluster" || name === "";
  return isHere ? undefined : { name, server };
}

const fatalConditions = ["ComparisonError", "InvalidSpecError"];

function byOwnStatus({ metadata, spec, status: { conditions, sync } }: App): Finding {
  const error = conditions.find(({ type = "" }) => fatalConditions.includes(type));
  if (error?.type)
    return failing(error.type, joined(": ", error.type, quoted(error.message)), { since: error.lastTransitionTime });

  // Every write of the status raises the generation, so only this tells whether the spec has been looked at.
  const { comparedTo } = sync;
  if (comparedTo && !deepEqual(sourcesOf(comparedTo), sourcesOf(hydrated(spec) ?? spec)))
    return progressing("SpecNotProcessed", "Argo CD has not yet compared its present source");
  if (metadata.annotations["argocd.argoproj.io/refresh"] !== undefined)
    return progressing("Refreshing", "Argo CD has been asked to refresh it");

  const revision = (sync.revision ? [sync.revision] : sync.revisions).map(shortened).join(", ");
  if (sync.status === "Synced") return ready("Synced", joined(" to ", "synced", revision));
  if (sync.status === "OutOfSync") return progressing("OutOfSync", joined(" with ", "out of sync", revision));
  return progressing("NotApplied", "Argo CD has not yet compared it with its source");
}

type Sources = Pick<App["spec"], "source" | "sources">;

/** With a hydrator, what is compared is the branch that it writes to. */
function hydrated({ sourceHydrator }: App["spec"]): Sources | undefined {
  if (!sourceHydrator) return undefined;
  const { path, targetBranch } = sourceHydrator.syncSource;
  return { source: { path, chart: undefined, targetRevision: targetBranch }, sources: [] };
}

function sourcesOf({ source, sources }: Sources): string[] {
  return (sources.length > 0 ? sources : [source]).map(({ path = "", chart = "", targetRevision = "" }) =>
    [path, chart, targetRevision].join("\n"),
  );
}

function shortened(revision: string): string {
  return /^[0-9a-f]{40,}$/.test(revision) ? revision.slice(0, 7) : quoted(revision);
}

/** A sync also fails by a hook, which may be the very gate that asks. One that failed to apply leaves it out of sync. */
function warningsOf({ status: { operationState, conditions } }: App): string[] {
  const { phase, message } = operationState;
  const hasFailed = phase === "Failed" || phase === "Error";
  const errors = conditions.filter(
    ({ type = "" }) =>
      type.endsWith("Error") && !fatalConditions.includes(type) && !(hasFailed && type === "SyncError"),
  );
  return [
    ...(hasFailed ? [joined(": ", "its last sync failed", quoted(message))] : []),
    ...errors.map(({ type, message }) => joined(": ", quoted(type), quoted(message))),
  ];
}
