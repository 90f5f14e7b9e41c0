import type { Address, Resource } from "@muster/predicates";
import { SourceError } from "../source.js";

/** The server decodes a path before it splits it, so escaping cannot make these safe. No object has such a name. */
export function isPathSegment(text: string): boolean {
  return !/^\.{0,2}$|[/%]|\p{Surrogate}/u.test(text);
}

export function isSecret({ group, plural }: Resource): boolean {
  return group === "" && plural.toLowerCase() === "secrets";
}

export function refuseSecrets(resource: Resource): void {
  if (isSecret(resource)) throw new SourceError("forbidden", "Muster does not read Secrets");
}

export function groupVersionPath(group: string, version: string): string {
  return join(group === "" ? ["api", version] : ["apis", group, version]);
}

/**
 * The one namespace that the kind's field selector asks for. It belongs in the path: kube-apiserver 1.34 drops or
 * repeats objects when it pages through all namespaces with such a selector. A Role in that namespace then suffices.
 */
export function selectedNamespace({ fieldSelector = "" }: Resource): string | undefined {
  return /(?:^|(?<!\\),)metadata\.namespace==?([a-z0-9-]+)(?:,|$)/.exec(fieldSelector)?.[1];
}

/** The one object that a kind is narrowed to. A role that lists it in `resourceNames` then suffices. */
export function selectedName({ fieldSelector = "" }: Resource): string | undefined {
  return /(?:^|(?<!\\),)metadata\.name==?([a-z0-9.-]+)(?:,|$)/.exec(fieldSelector)?.[1];
}

/** An empty name means the collection, and an empty namespace all namespaces. */
export function pathOf(
  resource: Resource,
  version: string,
  address: Partial<Address> = {},
  subresource?: string,
): string {
  const { namespace, name } = address;
  const segments = [
    ...(resource.namespaced && namespace ? ["namespaces", namespace] : []),
    resource.plural,
    ...(name ? [name] : []),
    ...(subresource ? [subresource] : []),
  ];
  return groupVersionPath(resource.group, version) + join(segments);
}

function join(segments: readonly string[]): string {
  const invalid = segments.find((segment) => !isPathSegment(segment));
  if (invalid !== undefined) throw new SourceError("invalid-input", `${JSON.stringify(invalid)} is not a valid name`);
  return segments.map((segment) => `/${encodeURIComponent(segment)}`).join("");
}
