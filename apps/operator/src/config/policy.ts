// `@muster/operator/policy`
import { readOnly } from "@muster/controllers/settings";
import type { ControllerName, Policy } from "@muster/controllers/settings";
import type { Config, PolicyConfig } from "./schema.js";

export type { Config };

/** They stand in for the file's top-level keys. */
export interface PolicyFlags {
  readonly manage?: readonly ControllerName[] | undefined;
  readonly operandNamespace?: string | undefined;
}

/** Later layers win, key by key: the environment, the file, the flags, and the file's entry for this cluster. */
export function policyOf(
  cluster: string | undefined,
  config: Config = {},
  { manage, operandNamespace }: PolicyFlags = {},
  env: NodeJS.ProcessEnv = process.env,
): Policy {
  // The GPU Operator's own names for them.
  const images = {
    draDriver: env.DRA_DRIVER_IMAGE,
    dcgm: env.DCGM_IMAGE,
    dcgmExporter: env.DCGM_EXPORTER_IMAGE,
    validator: env.VALIDATOR_IMAGE,
  };
  const own = Object.entries(config.clusters ?? {}).find(([name]) => name === cluster)?.[1] ?? {};
  const flags = { manage: manage && [...manage], gpucluster: { operandNamespace } };
  return [{ gpucluster: { images } }, config, flags, own].reduce<Policy>(overlay, readOnly);
}

function overlay({ settings, ...policy }: Policy, layer: PolicyConfig): Policy {
  const { images, ...gpucluster } = layer.gpucluster ?? {};
  return {
    manage: [...new Set(layer.manage ?? policy.manage)],
    writesPerSecond: layer.writesPerSecond ?? policy.writesPerSecond,
    settings: {
      mnnvl: over(settings.mnnvl, layer.mnnvl),
      gpucluster: over(settings.gpucluster, { ...gpucluster, images: over(settings.gpucluster.images, images) }),
      lwsWorkloads: over(settings.lwsWorkloads, layer.lwsWorkloads),
    },
  };
}

function over<T extends object>(base: T, layer: Partial<T> = {}): T {
  return {
    ...base,
    ...Object.fromEntries(Object.entries(layer).filter(([, value]) => value !== undefined && value !== "")),
  };
}
