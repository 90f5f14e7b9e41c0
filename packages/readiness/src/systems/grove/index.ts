import { defineSystem, linkOrder, peersByLabels } from "../../authoring.js";
import type { System } from "../../authoring.js";
import { cliqueJudge, cliqueReads } from "./clique.js";
import { gangJudge, gangReads } from "./gang.js";
import { gateLink, gateReads } from "./gate.js";
import { incompleteGangLink, incompleteGangReads } from "./incomplete-gang.js";
import { setManifests } from "./manifest.js";
import { membershipReads } from "./membership.js";
import { misbuiltReads } from "./misbuilt.js";
import { scalingGroupJudge } from "./scaling-group.js";
import { setJudge } from "./set.js";
import { shortageReads } from "./shortage.js";
import { startupLink, startupOrderReads } from "./startup-order.js";
import { cliqueRollouts, rolloutsReads } from "./rollouts.js";

const peers = peersByLabels("grove.io/podcliquescalinggroup", "grove.io/podcliquescalinggroup-replica-index");

export const grove: System = defineSystem({
  name: "grove",
  judges: [setJudge, scalingGroupJudge, cliqueJudge, gangJudge],
  podLinks: [
    { order: linkOrder.gang, link: gateLink },
    { order: linkOrder.gang, link: startupLink },
    { order: linkOrder.fit, link: incompleteGangLink },
  ],
  logLinks: [peers.link],
  manifests: [setManifests],
  rollouts: [cliqueRollouts],
  reads: [
    rolloutsReads,
    peers.reads,
    cliqueReads,
    gangReads,
    gateReads,
    incompleteGangReads,
    membershipReads,
    misbuiltReads,
    shortageReads,
    startupOrderReads,
  ],
});
