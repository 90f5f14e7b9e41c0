import type { ControlPlane } from "@muster/testing";
import { expect } from "vitest";
import { cliqueSet, group } from "../../packages/mnnvl/test/build.js";
import type { Shape } from "../../packages/mnnvl/test/build.js";

export const domainType = { apiVersion: "resource.nvidia.com/v1beta1", kind: "ComputeDomain" };

/** The sets and ComputeDomains of one namespace. */
export function domainsIn({ client }: ControlPlane, namespace: string) {
  const list = () => client.list({ ...domainType, namespace });
  const names = async () => (await list()).map(({ metadata }) => metadata.name).sort();
  return {
    namespace,
    list,
    names,
    find: (name: string) => client.find({ ...domainType, namespace, name }),
    /** Waits until there are exactly these. */
    become: (...wanted: string[]) => expect.poll(names).toEqual(wanted.sort()),
    /** By default `chat`, with one replica in the group `a`. */
    createSet: (shape: Shape = {}) =>
      client.create(cliqueSet({ name: "chat", namespace, annotations: group("a"), ...shape })),
    /** One that no set owns. */
    createForeign: (name: string, metadata: object = {}) =>
      client.create({
        ...domainType,
        metadata: { name, namespace, ...metadata },
        spec: { numNodes: 0, channel: { resourceClaimTemplate: { name } } },
      }),
  };
}
