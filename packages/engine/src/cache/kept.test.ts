import { controllers } from "@muster/controllers";
import { whyJson } from "@muster/kube";
import { catalog } from "@muster/readiness/rules";
import { expect, it } from "vitest";
import { prunerFor } from "./kept.js";

it.each(["Pod", "Node", "Event", "Deployment.apps", "ReplicaSet.apps", "StatefulSet.apps", "DaemonSet.apps"])(
  "can read all that rules and controllers select of %s as protobuf; if not, add to kube's protobuf/schema.ts",
  (id) => {
    // Importing the controllers has made their selections.
    expect(controllers).toBeDefined();
    const kind = catalog.kinds.find((each) => each.id === id)!;
    expect(whyJson(kind, "v1", prunerFor(kind).mask)).toBeUndefined();
  },
);
