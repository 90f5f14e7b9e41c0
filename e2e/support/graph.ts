// A healthy DynamoGraphDeployment on Grove, for tests to break.
import { load } from "@muster/testing";
import type { ControlPlane } from "@muster/testing";
import { objectsOf } from "../../packages/readiness/test/cases.js";

export const graphName = "reasoner-large-disagg";

/** Its frontend is a PodClique of one replica, and its decode worker a PodCliqueScalingGroup of two. */
export async function loadGraph(plane: ControlPlane, namespace: string) {
  const objects = await load(plane, objectsOf("dynamo/multinode-long-name-status-stale"), { namespace });
  const first = (kind: string) => objects.find((object) => object.kind === kind)!;
  return {
    objects,
    target: { cluster: plane.name, kind: "dgd", namespace, name: graphName },
    graph: first("DynamoGraphDeployment"),
    set: first("PodCliqueSet"),
    clique: first("PodClique"),
    group: first("PodCliqueScalingGroup"),
  };
}

export type Graph = Awaited<ReturnType<typeof loadGraph>>;
