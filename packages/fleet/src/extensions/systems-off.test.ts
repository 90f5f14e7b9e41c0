// A system that leans on what another one declares works until that one is switched off.
import { readOnly } from "@muster/controllers/settings";
import { builtInSystems } from "@muster/readiness";
import { expect, it } from "vitest";
import { caseNames, expectationOf, objectsOf } from "../../../readiness/test/cases.js";
import { openFleet } from "../local.js";

const dumps = caseNames.map((name) => {
  const bytes = Buffer.from(JSON.stringify(objectsOf(name)));
  const now = new Date(expectationOf(name).now ?? "2026-12-01T00:00:00Z");
  return { name, now, inputs: [{ type: "bytes", path: name, bytes }] } as const;
});

const names = builtInSystems.map(({ name }) => name);
const bug = /[^"]*(?:RuleFailed|PlannerFailed|has it in its reads)[^"]*/g;

async function bugsWithout(off: string[], plans: boolean) {
  const systems = Object.fromEntries(off.map((name) => [name, false]));
  const bugs = [];
  for (const dump of dumps) {
    const fleet = await openFleet([{ type: "dump", dump, policy: readOnly, systems, logs: true }], { plans });
    try {
      const { items } = await fleet.listStatuses({});
      const answers = plans
        ? [await fleet.plan({})]
        : [
            items,
            await fleet.listStatuses({ kind: "pods" }),
            ...(await Promise.all(items.map(({ ref }) => fleet.explain(ref)))),
          ];
      for (const found of new Set(JSON.stringify(answers).match(bug))) bugs.push(`${dump.name}: ${found}`);
    } finally {
      fleet.close();
    }
  }
  return bugs;
}

it.each(names)("judges every case without %s", async (name) => {
  expect(await bugsWithout([name], false)).toEqual([]);
});

it("plans for every case without any system", async () => {
  expect(await bugsWithout(names, true)).toEqual([]);
});
