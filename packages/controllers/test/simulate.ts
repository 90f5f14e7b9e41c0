// Plans on a fixed set of objects, and carries plans out in memory. For property tests; e2e/ has the real thing.
import { createSnapshot, keyOf, kindId } from "@muster/predicates";
import type { Coverage, Kind, KubeObject } from "@muster/predicates";
import { catalog } from "@muster/readiness/rules";
import { merge, now } from "../../readiness/test/build.js";
import { actionOf, defaultSettings } from "../src/index.js";
import type { ObjectChange, ControllerDefinition, Permission, Plan, Settings, Verb, Write } from "../src/index.js";

export interface World {
  /** Merged over the defaults. */
  settings?: object;
  /** By default every kind is synced. */
  coverage?: (kind: Kind) => Coverage | undefined;
}

export function setUp({ create }: ControllerDefinition, settings: object = {}) {
  return create({ settings: merge<Settings>(defaultSettings, settings), catalog });
}

export function planFor(controller: ControllerDefinition, objects: readonly KubeObject[], world: World = {}): Plan {
  const snapshot = createSnapshot(objects, { now, coverage: (kind) => world.coverage?.(kind) ?? { state: "synced" } });
  const { planners, writes } = setUp(controller, world.settings);
  const plans = planners.flatMap(({ rule, subjects }) =>
    snapshot
      .objects(rule.selection.kind)
      .filter((object) => subjects.index.keysOf(object).includes(subjects.key))
      .map((object) => snapshot.evaluate(rule, object).result),
  );
  const changes = plans.flatMap((plan) => plan.changes);
  for (const change of changes) checkDeclared(change, writes, objects);
  return { changes, notes: plans.flatMap(({ notes }) => notes) };
}

/** `muster rbac` grants only what a controller declares, so no plan in any test may need more. */
function checkDeclared(
  { target, write }: ObjectChange,
  declared: readonly Permission[],
  objects: readonly KubeObject[],
) {
  const subresource = write.type === "patch" ? write.subresource : undefined;
  const allowed = declared
    .filter((permission) => kindId(permission.kind) === target.kind.id && permission.subresource === subresource)
    .flatMap(({ verbs }) => verbs);
  const lacking = verbsFor(write, objects).find((verb) => !allowed.includes(verb));
  if (lacking) throw new Error(`the controller's writes do not declare ${lacking} on ${target.kind.plural}`);
}

function verbsFor(write: Write, objects: readonly KubeObject[]): Verb[] {
  if (write.type === "apply") return write.uid === undefined ? ["create", "patch"] : ["patch"];
  if (write.type !== "delete" || write.releasing === undefined) return [write.type];
  const isTerminating = objects.some(({ metadata }) => metadata.uid === write.uid && metadata.deletionTimestamp);
  return isTerminating ? ["patch"] : ["patch", "delete"];
}

/** `create ComputeDomain/chat-0`, and so on. */
export function actions({ changes }: Plan) {
  return changes.map(({ write, target }) => `${actionOf(write)} ${target.kind.kind}/${target.name}`);
}

let uids = 0;

/** The objects after one round of the executor: per object, the first change, unless it is held. */
export function carryOut(objects: readonly KubeObject[], { changes }: Plan): KubeObject[] {
  const byId = new Map(objects.map((object) => [`${kindId(object)}/${keyOf(object.metadata)}`, object]));
  const touched = new Set<string>();
  for (const change of changes.filter(({ held }) => held === undefined)) {
    const id = `${change.target.kind.id}/${keyOf(change.target)}`;
    if (touched.has(id)) continue;
    touched.add(id);
    const after = written(byId.get(id), change);
    const finalizers = (after?.metadata.finalizers ?? []) as string[];
    if (after && !(after.metadata.deletionTimestamp && finalizers.length === 0)) byId.set(id, after);
    else byId.delete(id);
  }
  return [...byId.values()];
}

function written(current: KubeObject | undefined, { write }: ObjectChange): KubeObject | undefined {
  const resourceVersion = String(++uids);
  if (write.type === "create" || write.type === "apply") {
    if (!current)
      return merge(write.object, { metadata: { uid: `created-${resourceVersion}`, generation: 1, resourceVersion } });
    const onlyCreates = write.type === "create" || write.uid === undefined;
    return onlyCreates ? current : merge(current, write.object, { metadata: { resourceVersion } });
  }
  if (current?.metadata.uid !== write.uid)
    throw new Error(`${write.type} of an object that is not there: ${write.uid}`);
  if (write.type === "patch") return merge(current, write.patch, { metadata: { resourceVersion } });
  const finalizers = ((current.metadata.finalizers ?? []) as string[]).filter((name) => name !== write.releasing);
  return merge(current, { metadata: { finalizers, deletionTimestamp: now.toISOString(), resourceVersion } });
}

/** Plans and carries out until only held changes are left. Throws if that does not happen. */
export function settle(
  controller: ControllerDefinition,
  objects: readonly KubeObject[],
  world: World = {},
): KubeObject[] {
  let current = [...objects];
  for (let round = 0; round < 20; round++) {
    const plan = planFor(controller, current, world);
    if (plan.changes.every(({ held }) => held !== undefined)) return current;
    current = carryOut(current, plan);
  }
  throw new Error(`does not settle: ${actions(planFor(controller, current, world)).join(", ")}`);
}
