// `--manifests`: what somebody is about to apply, or has just applied.
import type { Manifest } from "@muster/api/fleet";
import { Option } from "commander";
import { usageError } from "./exit.js";
import { collect } from "./options.js";
import type { OriginOptions } from "./options.js";

export interface ManifestOptions extends Pick<OriginOptions, "filename"> {
  readonly manifests?: readonly string[] | undefined;
  readonly namespace?: string | undefined;
}

export function manifestsOption(): Option {
  return new Option("--manifests <path>", "a file, a folder or - (repeatable)").argParser(collect);
}

/**
 * The objects in the order in which they were written, read as tolerantly as a dump. Those that name no namespace get
 * the one of `-n`, if it is given. Secrets are among them: pass on only what is needed.
 */
export async function readManifests({ manifests = [], filename, namespace }: ManifestOptions): Promise<Manifest[]> {
  if (manifests.includes("-") && filename?.includes("-")) {
    throw usageError("standard input can hold the manifests or a dump, but not both");
  }
  // As from a variable that was never set.
  if (namespace === "") throw usageError("-n needs the name of a namespace");
  const { readInOrder } = await import("@muster/kube/dump");
  const objects = await readInOrder(manifests, namespace);
  return namespace === undefined
    ? objects
    : objects.map((one) => ({ ...one, metadata: { namespace, ...one.metadata } }));
}
