import { ComputeDomain, PodCliqueSet } from "@muster/readiness/rules";
import type { ControllerFactory } from "../controller.js";
import { toBlockDeletion, toMaintain } from "../permission.js";
import { setPlanner } from "./set.js";
import { strandedPlanner } from "./stranded.js";

/** Keeps one ComputeDomain for each replica and MNNVL group of a PodCliqueSet. */
export const mnnvl: ControllerFactory = (settings) => ({
  planners: [setPlanner(settings.mnnvl), strandedPlanner],
  reads: [],
  writes: [toMaintain(ComputeDomain), toBlockDeletion(PodCliqueSet)],
});
