import { actionOf } from "@muster/controllers";
import type { ObjectChange, Note, Plan, Target } from "@muster/controllers";
import { keyOf } from "@muster/predicates";
import type { Identity, KubeObject, Recorder } from "@muster/predicates";
import type { PlannedChange, PlanNote, Ref } from "@muster/readiness";
import { refIn } from "@muster/readiness/rules";
import type { ClusterParts, ClusterPlan } from "../control.js";
import { diffOf } from "./diff.js";
import { whileReading } from "./planning.js";
import type { Planning } from "./planning.js";

export interface PreviewOptions extends ClusterParts {
  readonly namespace: string | undefined;
  readonly managed: boolean;
  readonly troubleWith: (target: Target) => Note | undefined;
}

/** The cache keeps too little of an object for a true diff. Past this many updates, that is what they get. */
const mostReadForDiffs = 200;

/** One controller's plans as people read them: one entry per object, with a diff. */
export async function preview(planning: Planning, options: PreviewOptions, signal: AbortSignal): Promise<ClusterPlan> {
  await planning.settled(signal);
  const { place, store, namespace, managed, troubleWith } = options;
  const controller = planning.name;
  const refOf = ({ metadata, ...type }: Identity): Ref => refIn(place, { ...type, ...metadata });

  const notes: PlanNote[] = [];
  const byObject = new Map<
    string,
    { readonly subject: Ref; readonly plan: Plan; readonly changes: [ObjectChange, ...ObjectChange[]] }
  >();
  for (const { subject, plan } of planning.plans) {
    if (!subject) continue;
    const ref = refOf(subject);
    for (const { reason, message } of plan.notes) notes.push({ controller, ref, reason, message, ...mentionsOf(plan) });
    for (const change of plan.changes.filter(({ target }) => !namespace || target.namespace === namespace)) {
      const key = `${change.target.kind.id} ${keyOf(change.target)}`;
      const earlier = byObject.get(key);
      if (earlier) earlier.changes.push(change);
      else byObject.set(key, { subject: ref, plan, changes: [change] });
    }
  }

  const updates = [...byObject.values()]
    .flatMap(({ changes }) => changes)
    .filter(({ write, current }) => actionOf(write) === "update" && !current)
    .slice(0, mostReadForDiffs);
  const whole = await readWhole(updates, options, signal);

  const changes = [...byObject.values()].map(({ subject, plan, changes }): PlannedChange => {
    const [{ target, write }] = changes;
    const trouble = troubleWith(target);
    if (trouble)
      notes.push({
        controller,
        ref: subject,
        reason: trouble.reason,
        message: trouble.message,
        ...mentionsOf(trouble),
      });
    const cached = store.table(target.kind).objects.get(keyOf(target));
    const held = changes.every((change) => change.held !== undefined) ? changes[0].held : undefined;
    return {
      action: changes.some((change) => change.write.type === "delete") ? "delete" : actionOf(write),
      controller,
      ref: refIn(place, { ...target, kind: target.kind.kind }),
      subject,
      summary: [...new Set(changes.map(({ summary }) => summary))].join("; "),
      held: held ?? (trouble?.reason === "Contested" ? "another writer keeps undoing it" : ""),
      managed,
      ...mentionsOf(plan),
      diff: changes.map((change) => diffOf(change.write, change.current ?? whole.get(change) ?? cached)).join(""),
    };
  });
  return { changes, notes, complete: !notes.some(({ reason }) => reason === "CannotSee") };
}

function mentionsOf({ mentions }: Plan | Note): Pick<PlanNote, "mentions"> {
  return mentions ? { mentions } : {};
}

async function readWhole(
  changes: readonly ObjectChange[],
  parts: ClusterParts,
  signal: AbortSignal,
): Promise<Map<ObjectChange, KubeObject | undefined>> {
  const asOf = `preview ${performance.now()}`;
  const look = (recorder: Recorder): (KubeObject | undefined)[] =>
    changes
      .map(({ target }) => recorder.live(target.kind, target, asOf))
      .map((read) => (read.state === "found" ? read.object : undefined));
  const observation = parts.store.observe(look, () => undefined);
  try {
    const objects = await whileReading(parts, signal, () => observation.read());
    return new Map(changes.map((change, at) => [change, objects[at]]));
  } finally {
    observation.close();
  }
}
