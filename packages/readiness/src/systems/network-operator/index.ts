import { defineSystem } from "../../authoring.js";
import type { System } from "../../authoring.js";
import { rdmaReads, repairsOfRdma } from "./rdma.js";

export const networkOperator: System = defineSystem({
  name: "network-operator",
  nodeRepairs: [repairsOfRdma],
  reads: rdmaReads,
});
