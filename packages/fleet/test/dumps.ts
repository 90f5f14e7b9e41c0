import { readOnly } from "@muster/controllers/settings";
import { onTestFinished } from "vitest";
import { openFleet } from "../src/local.js";
import type { LocalOptions } from "../src/local.js";

/** A fleet of these clusters and their objects, until the test ends. */
export async function fleetOfDumps(clusters: Record<string, readonly object[]>, options?: LocalOptions) {
  const specs = Object.entries(clusters).map(([name, objects]) => {
    const inputs = [{ type: "bytes", path: name, bytes: Buffer.from(JSON.stringify(objects)) }] as const;
    return { type: "dump", dump: { name, inputs }, policy: readOnly } as const;
  });
  const fleet = await openFleet(specs, options);
  onTestFinished(() => fleet.close());
  return fleet;
}
