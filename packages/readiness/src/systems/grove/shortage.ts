import { rule } from "@muster/predicates";
import { latestWarning, podsRefused, progressing, refOf, verdictOn } from "../../authoring.js";
import type { Verdict } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import { asRefusal } from "./errors.js";
import { PodClique } from "./kinds.js";

/** As Grove counts: a pod that has ended still holds its place, and one that is being deleted does not. */
const holdsPlace = rule(
  Pod.select({ metadata: { deletionTimestamp: String } }),
  ({ metadata }) => metadata.deletionTimestamp === undefined,
  { groupOf: String },
);

/** The clique as a cause, if it has too few pods. It asks for no pod's verdict, so a pod's link may ask for it. */
export const shortage = rule(
  PodClique.select({
    metadata: { generation: Number },
    spec: { replicas: Number },
    status: { lastErrors: [{ code: String, description: String }] },
  }),
  (clique, view): Verdict | undefined => {
    const want = clique.spec.replicas ?? 1;
    const created = view.owned(holdsPlace).count("true");
    if (created >= want) return undefined;
    const summary = `${created} of ${want} pods created`;
    // `lastErrors` outlives the error, so it is quoted only while pods are really lacking.
    const refusal =
      latestWarning(view, clique, ["PodCreateFailed"])?.message ??
      clique.status.lastErrors.findLast(({ code }) => code === "ERR_CREATE_POD")?.description;
    const finding =
      refusal === undefined ? progressing("PodsMissing", summary) : podsRefused(summary, asRefusal(refusal), []);
    return verdictOn(refOf(clique), finding, clique.metadata.generation);
  },
  { groupOf: (verdict) => verdict?.state ?? "" },
);

export const shortageReads = [holdsPlace, shortage];
