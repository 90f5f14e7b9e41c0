import type { LogSignature } from "../../authoring.js";

/** The device plugin stays Ready when it loses a GPU, and logs that as mere information. */
export const pluginLogSignatures: readonly LogSignature[] = [
  {
    type: "fault",
    class: "GpuMarkedUnhealthy",
    match: ["XidCriticalError…marking device as unhealthy"],
    remedy: "Reset or replace the GPU, then restart the device plugin, which never takes a device back by itself",
    ofNode: true,
    atAnyLevel: true,
  },
];
