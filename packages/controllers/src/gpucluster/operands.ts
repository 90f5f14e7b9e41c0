// Brings one state's objects to what is wanted.
import { formatPath, isRecord } from "@muster/predicates";
import type { Identity, KubeObject, View } from "@muster/predicates";
import { stateLabel } from "@muster/rendering";
import { nothingToDo, targetOf } from "../plan.js";
import type { ObjectChange, Note, Plan, Write } from "../plan.js";
import { editsTo, extrasIn, repeatsIn } from "./edits.js";
import { fromEditors, fromMaker } from "./field-owners.js";
import { appliedDigest, controllerOf, fieldsOf, isWorkload, operatorHash, titleOf } from "./kinds.js";
import type { Existing } from "./kinds.js";
import type { KubeOperand, WantedState } from "./wanted.js";

export interface Owner {
  readonly cluster: Identity;
  readonly adopt: boolean;
}

export interface StatePlan extends Plan {
  /** All its objects exist, and its workloads are the wanted ones, so that their counters mean something. */
  readonly inPlace: boolean;
  readonly error: string | undefined;
}

/** As far as the cache can tell. A `current` object may still have been edited. */
type Standing = "absent" | "foreign" | "terminating" | "unadopted" | "outdated" | "current";

export function planState(state: WantedState, owner: Owner, view: View): StatePlan {
  const changes: ObjectChange[] = [];
  const notes: Note[] = [];
  let { error } = state;
  let inPlace = true;
  let awaited: KubeOperand | undefined;

  for (const operand of state.operands) {
    const existing = view.get(fieldsOf(operand), operand.metadata.name, operand.metadata.namespace);
    const standing = standingOf(operand, existing, owner);
    if (existing && standing === "foreign") error ??= `failed to create/update objects: ${notOurs(existing)}`;

    const plan = planOperand(operand, existing, standing, view);
    // Without its account a pod is refused, and the DaemonSet backs off. Beside a foreign driver it would do harm.
    const held = awaited && isWorkload(operand) ? `${titleOf(awaited)} comes first` : undefined;
    changes.push(...plan.changes.map((change) => ({ ...change, held })));
    notes.push(...plan.notes);

    if (standing === "current") continue;
    if (!isWorkload(operand)) awaited ??= operand;
    if (isWorkload(operand) || (standing !== "outdated" && standing !== "unadopted")) inPlace = false;
  }
  return { changes, notes, inPlace, error };
}

function standingOf(operand: KubeOperand, existing: Existing | undefined, { cluster, adopt }: Owner): Standing {
  if (!existing) return "absent";
  const { annotations, deletionTimestamp } = existing.metadata;
  if (deletionTimestamp !== undefined) return "terminating";
  const controller = controllerOf(existing);
  const digest = annotations[appliedDigest];
  const ours = controller
    ? controller.uid === cluster.metadata.uid
    : digest !== undefined || (adopt && isOperand(existing));
  if (!ours) return "foreign";
  if (digest === undefined || annotations[operatorHash] !== undefined) return "unadopted";
  return digest === operand.metadata.annotations?.[appliedDigest] ? "current" : "outdated";
}

function isOperand({ metadata }: Existing): boolean {
  return (metadata.labels[stateLabel] ?? metadata.annotations[operatorHash]) !== undefined;
}

function notOurs(existing: Existing): string {
  const controller = controllerOf(existing);
  if (controller)
    return `${titleOf(existing)} belongs to another owner, ${controller.kind ?? ""}/${controller.name ?? ""}`;
  const remedy = isOperand(existing) ? "set gpucluster.adopt to take it over" : "remove what installed it";
  return `${titleOf(existing)} exists and does not belong to this GPUCluster; ${remedy}`;
}

function planOperand(operand: KubeOperand, existing: Existing | undefined, standing: Standing, view: View): Plan {
  const { kind } = fieldsOf(operand);
  const target = targetOf(kind, operand);
  if (!existing) {
    const summary = `part of ${operand.metadata.labels?.[stateLabel] ?? ""}`;
    return { changes: [{ target, write: { type: "apply", object: operand }, summary }], notes: [] };
  }
  if (standing === "foreign" || standing === "terminating") return nothingToDo;

  const { uid, resourceVersion = "" } = existing.metadata;
  // An answer from before Muster's own write would call for that write again.
  const read = view.live(kind, existing.metadata, resourceVersion);
  const current = read.state === "found" && read.object.metadata.uid === uid ? read.object : undefined;
  const notes =
    read.state === "failed"
      ? [{ reason: "CannotSee", message: `cannot read ${titleOf(operand)}: ${read.message}` }]
      : [];

  const update = updateOf(operand, current, standing);
  if (!update) return { changes: [], notes };
  const writes: Write[] = [{ type: "apply", object: operand, uid }];
  if (update.first) writes.unshift({ type: "patch", uid, patch: update.first });
  return { changes: writes.map((write) => ({ target, write, summary: update.summary, current })), notes };
}

interface Update {
  readonly summary: string;
  /** A patch without which the apply would leave something behind. */
  readonly first: object | undefined;
}

/** `current` is undefined while it is being read. */
function updateOf(operand: KubeOperand, current: KubeObject | undefined, standing: Standing): Update | undefined {
  if (standing === "unadopted") {
    return current && { summary: `take it over${effectOnPods(operand, current)}`, first: fromMaker(current) };
  }
  const edits = current ? editsTo(operand, current) : [];
  const first = current && fromEditors(current, edits);
  if (standing === "outdated") return { summary: "the spec or the settings have changed", first };
  return edits[0] && { summary: `${formatPath(edits[0])} was edited`, first };
}

function effectOnPods(operand: KubeOperand, current: KubeObject): string {
  if (!isWorkload(operand)) return "";
  const specOf = ({ spec }: KubeObject): Record<string, unknown> => (isRecord(spec) ? spec : {});
  const { template, updateStrategy } = specOf(operand);
  const [repeat] = repeatsIn(specOf(current).template);
  const [edit] = editsTo(template, specOf(current).template);
  const why = repeat ? `${formatPath(repeat)} is there twice` : edit && `${formatPath(edit)} differs`;
  const onDelete = isRecord(updateStrategy) && updateStrategy.type === "OnDelete";
  const effect = `; its pods ${onDelete ? "must then be deleted" : "restart"}`;
  if (why) return `${effect}, since ${why}`;
  // What someone else has added stays.
  const [extra] = extrasIn(template, specOf(current).template);
  if (!extra) return "; its pod template has all that is wanted";
  return `${effect} if the GPU Operator set ${formatPath(extra)}, which is not wanted`;
}
