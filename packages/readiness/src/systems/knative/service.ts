import { controlledBy, rule } from "@muster/predicates";
import {
  asksForGpus,
  blockedBy,
  gatherWarnings,
  gpuRequestFields,
  judge,
  missing,
  notReady,
  ofAnyPart,
  plural,
  ready,
  unobserved,
} from "../../authoring.js";
import type { Common, Finding, Judged, JudgeOptions, ReadinessView, Replicas, Verdict } from "../../authoring.js";
import { KnativeConfiguration, KnativeRevision, KnativeRoute, KnativeService } from "./kinds.js";
import { claimOf, statusFields, unreadyByStatus } from "./status.js";

const status = { ...statusFields, latestCreatedRevisionName: String } as const;
const configurationFields = KnativeConfiguration.select({ status });
const serviceFields = KnativeService.select({
  status: { ...status, traffic: [{ revisionName: String, percent: Number }] },
});
type Owner = Judged<typeof configurationFields>;

function runsPods(kind: typeof KnativeService): JudgeOptions {
  const template = kind.select({ spec: { template: { spec: gpuRequestFields } } });
  return { judgesPods: true, onGpus: rule(template, ({ spec }, view) => asksForGpus(spec.template.spec, view)) };
}

export const routeJudge = judge(
  KnativeRoute.select({ status: statusFields }),
  (route) => behind(route) ?? unreadyByStatus(route.status) ?? ready("Ready", "Ready=True"),
);

export const configurationJudge = judge(
  configurationFields,
  (configuration, view) => byRevisions(configuration, configuration.status.latestCreatedRevisionName, [], [], view),
  runsPods(KnativeConfiguration),
);

export const serviceJudge = judge(
  serviceFields,
  (service, view) => {
    const [configuration] = view.list(configurationFields, controlledBy(service));
    const latest = configuration?.status.latestCreatedRevisionName ?? service.status.latestCreatedRevisionName;
    const routed = service.status.traffic.flatMap(({ revisionName, percent = 0 }) =>
      percent > 0 ? (revisionName ?? []) : [],
    );
    // Where they are left out, these are mere stubs that repeat the Revisions.
    const parts = [KnativeConfiguration, KnativeRoute]
      .filter((kind) => view.coverage(kind).state !== "omitted")
      .map((kind) => notReady(view.children(kind).results()));
    // A Route waits for its Configuration, and says so in the same words.
    return byRevisions(service, latest, routed, parts.find((some) => some.length > 0) ?? [], view);
  },
  runsPods(KnativeService),
);

function behind(
  object: Pick<Owner, "metadata"> & { status: Pick<Owner["status"], "observedGeneration"> },
): Finding | undefined {
  return object.status.observedGeneration === undefined ? undefined : unobserved(object);
}

/** Retired Revisions do not count. `others` are what is to blame once the Revisions are ready. */
function byRevisions(
  owner: Owner,
  latest: string | undefined,
  routed: readonly string[],
  others: readonly Verdict[],
  view: ReadinessView,
): Finding {
  const names = [...new Set([...(latest === undefined ? [] : [latest]), ...routed])];
  const revisions = names.flatMap((name) => revisionOf(owner, name, view) ?? []);
  const serving = ofAnyPart(revisions.map((revision) => servingOf(revision, latest)));
  const details = { serving, claimsReady: claimOf(owner.status), warnings: gatherWarnings(revisions) };
  return { ...(behind(owner) ?? findingOf(owner, revisions, others, serving)), ...details };
}

function findingOf(
  owner: Owner,
  revisions: readonly Verdict[],
  others: readonly Verdict[],
  serving: Replicas | undefined,
): Finding {
  const unready = notReady(revisions);
  if (unready.length > 0) {
    const summary = `${revisions.length - unready.length} of ${plural(revisions.length, "revision")} ready`;
    return blockedBy(unready, "RevisionsNotReady", summary);
  }
  const [other] = others;
  if (other) return blockedBy(others, `${other.ref.kind}NotReady`, `its ${other.ref.kind} is not ready`);
  // Unless a Revision is itself behind the facts, this is about something else, such as one that could not be created.
  const unreadyItself = revisions.some(({ drift }) => drift) ? undefined : unreadyByStatus(owner.status);
  if (unreadyItself) return unreadyItself;
  if (!serving) return ready("Ready", "Ready=True");
  if (serving.desired === 0) return ready("ScaledToZero", "scaled to zero");
  return ready("Available", `${serving.ready} of ${plural(serving.desired, "replica")} available`);
}

function revisionOf({ metadata }: Common, name: string, view: ReadinessView): Verdict | undefined {
  const found = view.verdict(KnativeRevision, name);
  if (found || view.coverage(KnativeRevision).state === "omitted") return found;
  return missing(view, KnativeRevision, name, metadata.namespace);
}

function servingOf({ ref, serving }: Verdict, latest: string | undefined): Replicas | undefined {
  return serving && ref.name !== latest ? { ...serving, old: serving.ready } : serving;
}
