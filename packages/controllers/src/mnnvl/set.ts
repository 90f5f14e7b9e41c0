import {
  autoAnnotation,
  groupAnnotation,
  mixesAnnotations,
  replicaLabel,
  requiredDomains,
  triage,
  validate,
} from "@muster/mnnvl";
import type { ComputeDomain as Manifest, Problem } from "@muster/mnnvl";
import { controlledBy } from "@muster/predicates";
import type { View } from "@muster/predicates";
import { ComputeDomain } from "@muster/readiness/rules";
import { planner } from "../controller.js";
import type { Planner } from "../controller.js";
import type { ObjectChange, Note, Plan } from "../plan.js";
import type { Settings } from "../settings.js";
import { creation, deletion, release } from "./changes.js";
import { controllerOf, domainFields, setFields } from "./fields.js";
import type { CliqueSet, Domain } from "./fields.js";
import { orphaning, stillInUse, unconfirmed } from "./holds.js";

const mixed: Note = {
  reason: "MixedAnnotations",
  message: `the set has both ${autoAnnotation} and ${groupAnnotation}, so Grove may want other ComputeDomains; if Grove's own MNNVL support is off, set mnnvl.groveMnnvlOff`,
};

const notServed: Note = {
  reason: "KindNotServed",
  message: "the set needs ComputeDomains, which the cluster does not serve; install the NVIDIA DRA driver",
  announce: "Warning",
};

export function setPlanner(settings: Settings["mnnvl"]): Planner {
  return planner(setFields, (set, view) => {
    // A set that is going requires nothing, however it is annotated, and Grove agrees.
    if (set.metadata.deletionTimestamp !== undefined) return converge(set, [], view);

    const { errors, warnings } = validate(set, settings);
    if (errors.length > 0) return { changes: [], notes: errors.map((error) => noteOn("InvalidSet", error)) };

    const { changes, notes } = converge(set, requiredDomains(set, settings), view);
    const wouldFight = changes.length > 0 && mixesAnnotations(set) && !settings.groveMnnvlOff;
    return {
      changes: wouldFight ? changes.map((change) => ({ ...change, held: mixed.message })) : changes,
      notes: [
        ...warnings.map((warning) => noteOn("IgnoredAnnotation", warning)),
        ...notes,
        ...(wouldFight ? [mixed] : []),
      ],
    };
  });
}

function converge(set: CliqueSet, required: readonly Manifest[], view: View): Plan {
  if (view.coverage(ComputeDomain).state === "unserved") {
    return { changes: [], notes: required.length > 0 ? [notServed] : [] };
  }
  const existing = [
    ...view.list(domainFields, controlledBy(set)),
    ...required.flatMap(({ metadata }) => view.get(domainFields, metadata.name) ?? []),
  ];
  const sorted = triage(set, required, existing);
  return {
    changes: [
      ...deletions(set, sorted.delete, view),
      ...sorted.release.map((domain) => release(domain, "it was deleted, and must go before it can be made again")),
      ...sorted.create.map((domain) =>
        creation(domain, `replica ${domain.metadata.labels[replicaLabel] ?? ""} needs it`),
      ),
    ],
    notes: sorted.conflicts.map((stranger) => conflict(set, stranger)),
  };
}

function deletions(set: CliqueSet, surplus: readonly Domain[], view: View): ObjectChange[] {
  const summary =
    set.metadata.deletionTimestamp === undefined ? "no replica needs it any more" : "its set is being deleted";
  const allHeld = orphaning(set) ?? unconfirmed(surplus, set, view);
  return surplus.map((domain) => ({ ...deletion(domain, summary), held: stillInUse(domain, set, view) ?? allHeld }));
}

function conflict(set: CliqueSet, stranger: Domain): Note {
  const { kind, name } = controllerOf(stranger) ?? {};
  const domain = `ComputeDomain/${stranger.metadata.name}`;
  if (kind === set.kind && name === set.metadata.name) {
    const message = `${domain} is left from an earlier set of this name, and is made again once it has gone`;
    return { reason: "EarlierDomainRemains", message };
  }
  const owner = kind === undefined ? "has no controller" : `belongs to ${kind}/${name ?? ""}`;
  const message = `the set needs the name of ${domain}, which ${owner} and is left alone`;
  return { reason: "NameTaken", message, announce: "Warning" };
}

function noteOn(reason: string, { field, message }: Problem): Note {
  return { reason, message: `${field}: ${message}`, announce: "Warning" };
}
