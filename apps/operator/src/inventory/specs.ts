import type { ClusterSpec } from "@muster/fleet";
import { configure, extensionsOf, mostNamespaces } from "@muster/fleet/policy";
import type { Config, PolicyFlags } from "@muster/fleet/policy";
import { broken } from "./source.js";
import type { Entry } from "./source.js";

/** The entry with what the configuration and the flags say of it. `version` is Muster's. */
export function specOf(entry: Entry, config: Config | undefined, flags: PolicyFlags, version?: string): ClusterSpec {
  const { name } = entry.access;
  const { limit, labels, policy } = configure({ name, labels: entry.labels, limit: entry.access.limit }, config, flags);
  const count = limit?.namespaces.length ?? 0;
  const access =
    count > mostNamespaces
      ? {
          ...broken(`${entry.origin}: it names ${count} namespaces, and Muster follows at most ${mostNamespaces}`),
          name,
        }
      : { ...entry.access, limit };
  return { type: "live", access, version, labels, labelsUnknown: entry.labelsUnknown, policy, ...extensionsOf(config) };
}
