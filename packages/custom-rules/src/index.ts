import { builtInSystems, defineSystem } from "@muster/readiness";
import {
  catalog,
  catalogOf as catalogOfSystems,
  DaemonSet,
  Deployment,
  Job,
  PersistentVolumeClaim,
  Pod,
  StatefulSet,
} from "@muster/readiness/rules";
import type { Catalog } from "@muster/readiness/rules";
import { systemOf } from "./judge.js";
import { kindOf } from "./rule.js";
import type { CustomRule } from "./rule.js";

export { problemsOf, type CustomRule } from "./rule.js";

/** Muster's rules and these, which must have no problems. */
export function catalogOf(rules: readonly CustomRule[]): Catalog {
  const custom = rules.map((rule) => ({ rule, kind: kindOf(rule) }));
  const builtIn = [Deployment, StatefulSet, DaemonSet, Job, Pod, PersistentVolumeClaim];
  const ownable = [...new Set([...custom.map(({ kind }) => kind), ...catalog.topLevel.keys(), ...builtIn])];
  const systems = custom.map(({ rule, kind }) => systemOf(rule, kind, ownable));
  const judges = systems.flatMap(({ judge }) => judge);
  const reads = systems.map(({ reads }) => reads);
  return catalogOfSystems([...builtInSystems, defineSystem({ name: "custom-rules", judges, reads })]);
}
