import { ComputeDomain, PodCliqueSet } from "@muster/readiness/rules";
import { defineController } from "../controller.js";
import type { ControllerDefinition } from "../controller.js";
import { toBlockDeletion, toMaintain } from "../permission.js";
import { domainFields } from "./fields.js";
import { holdsReads } from "./holds.js";
import { setPlanner } from "./set.js";
import { strandedPlanner, strandedReads } from "./stranded.js";

/** Keeps one ComputeDomain for each replica and MNNVL group of a PodCliqueSet. */
export const mnnvl: ControllerDefinition = defineController({
  name: "mnnvl",
  create: ({ settings }) => ({
    planners: [setPlanner(settings.mnnvl), strandedPlanner],
    reads: [domainFields, holdsReads, strandedReads],
    writes: [toMaintain(ComputeDomain), toBlockDeletion(PodCliqueSet)],
  }),
});
