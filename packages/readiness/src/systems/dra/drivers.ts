import { rule } from "@muster/predicates";
import type { View } from "@muster/predicates";
import { ifVisible } from "../../authoring.js";
import type { ReadinessView, Verdict } from "../../authoring.js";
import { DeviceClass } from "../../kubernetes/kinds.js";

/** One of NVIDIA's two DRA drivers. */
export interface Driver {
  readonly name: string;
  /** The container of the kubelet plugin that serves it. */
  readonly container: string;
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

export const gpuDriver: Driver = {
  name: "gpu.nvidia.com",
  container: "gpus",
  classes: /^(gpu|mig|.*\.gpu)\.nvidia\.com$/,
  gives: "GPUs",
};

export const drivers: readonly Driver[] = [channelDriver, gpuDriver];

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

/** What keeps the driver's kubelet plugin from running on the node. Undefined if nothing known does. */
export function pluginBlockerOn(node: string, { name }: Driver, view: ReadinessView): Verdict | undefined {
  return view.hooks.draPlugins.flatMap((plugins) => ifVisible(() => plugins.blockerOn(node, name, view)) ?? []).at(0);
}

export const driversReads = [selectedDriver];
