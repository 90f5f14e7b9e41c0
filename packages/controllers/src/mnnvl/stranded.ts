import { domainFinalizer } from "@muster/mnnvl";
import { defineIndex, kindId } from "@muster/predicates";
import type { View } from "@muster/predicates";
import { PodCliqueSet } from "@muster/readiness/rules";
import { planner } from "../controller.js";
import type { Planner } from "../controller.js";
import { nothingToDo } from "../plan.js";
import type { Note, Plan } from "../plan.js";
import { release } from "./changes.js";
import { controllerOf, domainFields } from "./fields.js";
import type { Domain } from "./fields.js";

const setIdentity = PodCliqueSet.select({});

const waitingFor = defineIndex(domainFields, ({ metadata }) =>
  metadata.deletionTimestamp === undefined ? [] : metadata.finalizers,
);

const ownerless: Note = {
  reason: "FinalizerStranded",
  message: `it waits for ${domainFinalizer}, but no PodCliqueSet controls it; remove that finalizer by hand`,
};

/** Once a set is gone the garbage collector deletes its domains, and no plan of that set is left to release them. */
export const strandedPlanner: Planner = planner(domainFields, planStranded, { subjects: waitingFor(domainFinalizer) });

function planStranded(domain: Domain, view: View): Plan {
  const { apiVersion = "", kind = "", name = "", uid } = controllerOf(domain) ?? {};
  if (kindId({ apiVersion, kind }) !== PodCliqueSet.id) return { changes: [], notes: [ownerless] };
  // A lagging cache does no harm here: a set that is there releases its terminating domains too.
  if (view.get(setIdentity, name)?.metadata.uid === uid) return nothingToDo;
  return { changes: [release(domain, `it is terminating, and its PodCliqueSet/${name} is gone`)], notes: [] };
}

export const strandedReads = [setIdentity];
