import { ambiguity, FleetError } from "@muster/api/fleet";
import type { History, Ref, Target } from "@muster/api/fleet";
import { timestampOf } from "@muster/engine";
import type { Located, Row } from "@muster/engine";
import { apiVersionOf, kindId } from "@muster/predicates";
import type { Resource } from "@muster/predicates";
import { cannotSee } from "./selection.js";
import type { Part, Selected, Selector } from "./selection.js";
import { didYouMean } from "./suggest.js";

export interface Found {
  readonly part: Part;
  readonly located: Located;
}

export async function selectTarget(
  selector: Selector,
  { cluster, kind, namespace, name }: Target,
  signal: AbortSignal,
): Promise<Selected> {
  if (kind === "" || name === "") throw new FleetError("invalid-argument", "both a kind and a name are needed");
  const filter = { clusters: cluster ? [cluster] : [], kind, namespace, name };
  const selected = await selector.select(filter, signal);
  // If no other cluster has the object, the answer depends on the unresponsive ones.
  const skipped = selected.parts.filter(({ member, mirror }) => member.unresponsive && !mirror.settled);
  if (skipped.length > 0 && !onlyMatch(selected)) await selector.untilSettled(skipped, signal);
  return selected;
}

/** The one object that fits, or undefined if none does. */
export function onlyMatch({ parts }: Selected): (Found & { readonly row: Row }) | undefined {
  const found = withResource(parts).flatMap(({ part, resource }) =>
    [...part.mirror.rows.values()].filter(part.matches).map((row) => {
      const { namespace, name } = row.status.ref;
      return { part, row, located: { resource, namespace, name } };
    }),
  );
  return onlyOne(found);
}

export function onlyOne<T extends Found>(found: readonly T[]): T | undefined {
  const [first, second] = found;
  if (!first || !second) return first;
  throw ambiguity(refOf(first), found.map(refOf));
}

export function refOf({ part, located: { resource, namespace, name } }: Found): Ref {
  return { cluster: part.member.name, apiVersion: apiVersionOf(resource), kind: resource.kind, namespace, name };
}

/** The objects that would fit, had they not been deleted lately. */
export function deletedIn({ parts }: Pick<Selected, "parts">): History[] {
  return withResource(parts).flatMap(({ part: { member, filter }, resource }) =>
    member.history.deleted(
      (ref) =>
        kindId(ref) === kindId(resource) &&
        ref.name === filter.name &&
        (!filter.namespace || ref.namespace === filter.namespace),
    ),
  );
}

/** Why nothing fits. It is `not-found` only if every cluster that might have the object can be seen. */
export async function absenceOf(
  { name, namespace }: Target,
  { parts, undiscovered }: Selected,
  signal: AbortSignal,
): Promise<FleetError> {
  const searched = withResource(parts);
  const seeing = searched.filter(
    ({ part, resource }) => part.mirror.sees(resource) && part.mirror.covers(part.filter.namespace),
  );
  const unseen = [
    ...searched.filter((one) => !seeing.includes(one)).map(({ part }) => part.mirror),
    ...undiscovered.map(({ topLevel }) => topLevel),
  ];
  const [first] = seeing;
  if (!first) return cannotSee(unseen);

  const addresses = await Promise.all(
    seeing.map(({ part, resource }) => part.member.ask("addresses", resource, signal)),
  );
  const candidates = addresses.flat().map((address) => ({
    spellings: [address.name],
    label:
      namespace && address.namespace && address.namespace !== namespace
        ? `${address.name} in namespace ${address.namespace}`
        : address.name,
  }));
  const where = namespace && first.resource.namespaced ? ` in namespace ${namespace}` : "";
  const isLimited = !namespace && first.resource.namespaced && seeing.some(({ part }) => part.mirror.sync.namespaces);
  const within = isLimited ? " in the namespaces that Muster is limited to" : where;
  const [deletedAt] = deletedIn({ parts })
    .flatMap((history) => history.deletedAt ?? [])
    .sort()
    .reverse();
  const remark = deletedAt ? `: it was deleted at ${timestampOf(new Date(deletedAt))}` : didYouMean(name, candidates);
  const message = `no ${first.resource.kind} ${JSON.stringify(name)}${within}${remark}`;
  if (unseen.length === 0) return new FleetError("not-found", message);
  return new FleetError("unavailable", `${message}\nIt may be where Muster cannot see:\n${cannotSee(unseen).message}`);
}

export function withResource(parts: readonly Part[]): { readonly part: Part; readonly resource: Resource }[] {
  return parts.flatMap((part) => (part.resource ? [{ part, resource: part.resource }] : []));
}
