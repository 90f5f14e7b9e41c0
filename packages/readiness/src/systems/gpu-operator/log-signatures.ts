import type { LogSignature } from "../../authoring.js";

/** What the driver container, its manager and the validator say. */
export const operandLogSignatures: readonly LogSignature[] = [
  {
    type: "fault",
    class: "DriverBuildFailed",
    match: [
      "Could not resolve Linux kernel version",
      "ERROR: modpost:",
      "Unable to locate package linux-headers",
      "/usr/src/nvidia-…: error: ",
    ],
    remedy: "Use a driver that can be built for the node's kernel",
    ofNode: true,
  },
  {
    type: "fault",
    class: "DriverInUse",
    match: ["Could not unload NVIDIA driver kernel modules"],
    remedy: "Drain the pods and processes that use the GPUs, or reboot the node",
    ofNode: true,
    atAnyLevel: true,
  },
  { type: "waiting", stage: "waiting for the driver", match: ["failed to validate the driver, retrying"] },
  { type: "progress", stage: "building the driver", match: ["Compiling NVIDIA driver kernel modules"] },
  { type: "ready", match: ["Done, now waiting for signal"] },
];
