import { expect, it } from "vitest";
import { caseNames, expectationOf, objectsOf } from "../../readiness/test/cases.js";
import { actions, planFor, settle } from "../test/simulate.js";
import type { ControllerDefinition } from "./index.js";
import { mnnvl } from "./mnnvl/index.js";

/** Who answers for each of a case's `planKinds`. */
const controllerFor: Record<string, ControllerDefinition | undefined> = {
  ComputeDomain: mnnvl,
};

const planCases = caseNames.flatMap((name) =>
  (expectationOf(name).planKinds ?? []).flatMap((kind) => {
    const controller = controllerFor[kind];
    return controller ? [[name, kind, controller] as const] : [];
  }),
);

it.each(planCases)("%s: %s", (name, kind, controller) => {
  const { plan } = expectationOf(name);
  const objects = objectsOf(name);
  const planned = (from: typeof objects, action: string) =>
    actions(planFor(controller, from))
      .filter((line) => line.startsWith(`${action} ${kind}/`))
      .map((line) => line.slice(action.length + 1));

  for (const action of ["create", "delete"] as const) {
    const want = plan![action].filter((label) => label.startsWith(`${kind}/`));
    expect([...new Set(planned(objects, action))].sort()).toEqual(want.sort());
  }
  expect(() => settle(controller, objects)).not.toThrow();
});
