import { defineSystem, peersByLabels } from "../../authoring.js";
import type { System } from "../../authoring.js";
import { appliedSpecReads } from "./applied-spec.js";
import { groupsReads } from "./groups.js";
import { groupIndexLabel, nameLabel } from "./kinds.js";
import { setManifests } from "./manifest.js";
import { loopsRule, recreationEvents } from "./recreation-loops.js";
import { recreationReads } from "./recreation.js";
import { leaderWorkerSetJudge, setReads } from "./set.js";
import { rolloutsReads, setRollouts } from "./rollouts.js";

const peers = peersByLabels(nameLabel, groupIndexLabel);

export const lws: System = defineSystem({
  name: "lws",
  judges: [leaderWorkerSetJudge],
  logLinks: [peers.link],
  manifests: [setManifests],
  normalEvents: [recreationEvents],
  rollouts: [setRollouts],
  reads: [appliedSpecReads, peers.reads, groupsReads, loopsRule, recreationReads, rolloutsReads, setReads],
});
