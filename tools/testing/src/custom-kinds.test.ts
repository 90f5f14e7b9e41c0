import { expect, it } from "vitest";
import { readUpstream } from "./crds.js";
import { customKinds } from "./custom-kinds.js";
import type { CustomKindInfo } from "./custom-kinds.js";
import type { Loose } from "./index.js";

const upstream = process.env.MUSTER_UPSTREAM;

it.runIf(upstream).each(Object.entries<CustomKindInfo>(customKinds))(
  "%s is as upstream defines it",
  async (key, info) => {
    const { kind = key, group, version, plural, scope, shortNames, status } = info;
    const { spec }: Loose = await readUpstream(upstream!, info);
    expect({ ...spec, names: { shortNames: [], ...spec.names } }).toMatchObject({
      group,
      scope,
      names: { kind, plural, shortNames },
    });
    const { served, subresources } = spec.versions.find(({ name }: Loose) => name === version);
    expect([served, subresources?.status !== undefined]).toEqual([true, status]);
  },
);
