import type { LogSignature } from "../../authoring.js";

/** What the device plugin says. It stays Ready through both, and logs the first as mere information. */
export const pluginLogSignatures: readonly LogSignature[] = [
  {
    type: "fault",
    class: "GpuMarkedUnhealthy",
    match: ["XidCriticalError…marking device as unhealthy"],
    remedy: "Reset or replace the GPU, then restart the device plugin, which never takes a device back by itself",
    ofNode: true,
    atAnyLevel: true,
  },
  {
    type: "fault",
    class: "PluginFindsNoGpu",
    match: ["Incompatible strategy detected auto", "Incompatible platform detected"],
    remedy: "Set up the NVIDIA Container Toolkit, and run the device plugin under the nvidia runtime",
    ofNode: true,
    atAnyLevel: true,
  },
];
