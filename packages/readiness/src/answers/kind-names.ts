import type { Kind, Resource } from "@muster/predicates";

/** A cluster may lack an optional kind, and use its name for another: OpenShift's Route, Istio's Gateway. */
export function yieldsName(kind: Kind, catalog: { isOptional(kind: Kind): boolean }): boolean {
  return kind.group !== "" && catalog.isOptional(kind);
}

/** The names that kubectl takes for a kind, in lower case. */
export function namesOf({ kind, plural, shortNames = [] }: Resource): string[] {
  return [kind.toLowerCase(), plural, ...shortNames];
}

/** Takes any case, the plural or a short name, alone or followed by `.group` or `.version.group`. The first fit wins. */
export function findKind<R extends Resource>(text: string, among: readonly R[]): R | undefined {
  const [name = "", ...rest] = text.toLowerCase().split(".");
  const qualifier = rest.join(".");
  const group = qualifier.replace(/^v\d+((alpha|beta)\d+)?(\.|$)/, "");
  const named = among.filter((resource) => namesOf(resource).includes(name));
  if (qualifier === "") return named[0];
  return (
    named.find((resource) => resource.group === group) ??
    named.find((resource) => group !== "" && resource.group.startsWith(`${group}.`))
  );
}
