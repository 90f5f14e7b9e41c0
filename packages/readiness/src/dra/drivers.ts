import { rule } from "@muster/predicates";
import type { View } from "@muster/predicates";
import { ifVisible } from "../core/evidence.js";
import type { PluginContainer } from "../gpu-operator/operands.js";
import { DeviceClass } from "../kubernetes/kinds.js";

/** One of NVIDIA's two DRA drivers. */
export interface Driver {
  readonly name: string;
  /** The container of the kubelet plugin that serves it. */
  readonly container: PluginContainer;
  /** The device classes that it installs. */
  readonly classes: RegExp;
  /** What a pod gets from it, for messages. */
  readonly gives: string;
}

export const channelDriver: Driver = {
  name: "compute-domain.nvidia.com",
  container: "compute-domains",
  classes: /^compute-domain-.*\.nvidia\.com$/,
  gives: "NVLink channel",
};

export const drivers: readonly Driver[] = [
  channelDriver,
  { name: "gpu.nvidia.com", container: "gpus", classes: /^(gpu|mig|.*\.gpu)\.nvidia\.com$/, gives: "GPUs" },
];

const selectedDriver = rule(
  DeviceClass.select({ spec: { selectors: [{ cel: { expression: String } }] } }),
  ({ spec }) =>
    spec.selectors
      .flatMap(({ cel }) => /device\.driver\s*==\s*["']([^"']+)["']/.exec(cel.expression ?? "")?.[1] ?? [])
      .at(0),
);

/** The name of the driver behind a device class: one of NVIDIA's own, or one that an administrator wrote. */
export function driverOfClass(view: View, deviceClass: string): string | undefined {
  return (
    drivers.find(({ classes }) => classes.test(deviceClass))?.name ??
    ifVisible(() => view.result(selectedDriver, deviceClass))
  );
}
