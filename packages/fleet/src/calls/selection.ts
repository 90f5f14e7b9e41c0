import { FleetError, listed } from "@muster/api/fleet";
import type { Filter } from "@muster/api/fleet";
import { parseSelector, rowTest } from "@muster/engine";
import type { Row, RowFilter } from "@muster/engine";
import type { Resource } from "@muster/predicates";
import { catalog, findKind, namesOf, yieldsName } from "@muster/readiness/rules";
import type { Description, MemberCluster } from "../members/member-cluster.js";
import { untilSettled } from "../members/mirror.js";
import type { Mirror } from "../members/mirror.js";
import { fanOut } from "./fan-out.js";
import { didYouMean } from "./suggest.js";

/** One cluster's share of a request. */
export interface Part {
  readonly member: MemberCluster;
  /** Absent for top-level objects. */
  readonly resource: Resource | undefined;
  readonly filter: RowFilter;
  readonly matches: (row: Row) => boolean;
  readonly mirror: Mirror;
}

export interface Selected {
  readonly parts: readonly Part[];
  /** The clusters that could not even say whether they have the kind. */
  readonly undiscovered: readonly MemberCluster[];
}

export function unsyncedOf({ parts, undiscovered }: Selected): string[] {
  const behind = parts
    .filter(({ mirror, filter }) => !mirror.isCompleteFor(filter.namespace))
    .map(({ member }) => member);
  return [...behind, ...undiscovered].map(({ name }) => name).sort();
}

/** A cluster whose labels are unknown might match. If it were left out, a release gate would pass without it. */
export function clusterTest(selector: string | undefined): (cluster: Description) => boolean {
  const hasLabels = parseSelector(selector);
  return ({ labels, labelsUnknown = false }) => labelsUnknown || hasLabels(labels);
}

/** Turns filters into mirrors of the clusters and kinds that they name. */
export class Selector {
  readonly #members: ReadonlyMap<string, MemberCluster>;
  readonly #syncTimeoutMs: number;

  constructor(members: ReadonlyMap<string, MemberCluster>, syncTimeoutMs: number) {
    this.#members = members;
    this.#syncTimeoutMs = syncTimeoutMs;
  }

  members(names: readonly string[] = []): MemberCluster[] {
    if (names.length === 0) return [...this.#members.values()];
    return [...new Set(names)].map((name) => {
      const member = this.#members.get(name);
      if (member) return member;
      const known = [...this.#members.keys()].sort();
      const hint = didYouMean(
        name,
        known.map((label) => ({ label, spellings: [label] })),
      );
      throw new FleetError(
        "not-found",
        `no cluster ${JSON.stringify(name)}${hint || `; the clusters are ${listed(known)}`}`,
      );
    });
  }

  /** The mirrors stay current until the signal is aborted. */
  async select(filter: Filter, signal: AbortSignal): Promise<Selected> {
    const isSelected = clusterTest(filter.clusterSelector);
    const members = this.members(filter.clusters).filter(({ description }) => isSelected(description));
    const selected = await this.among(members, filter, signal);
    signal.throwIfAborted();
    if (selected.parts.some(({ mirror }) => !mirror.settled)) {
      await fanOut(selected.parts, (part) => this.untilSettled([part], signal));
    }
    return selected;
  }

  untilSettled(parts: readonly Part[], signal: AbortSignal): Promise<void> {
    const mirrors = parts.map(({ mirror }) => mirror);
    return untilSettled(mirrors, this.#syncTimeoutMs, signal);
  }

  /** Like `select`, but in these clusters, and without waiting for them to be listed. */
  async among(members: readonly MemberCluster[], wanted: Filter, signal: AbortSignal): Promise<Selected> {
    const { kind, namespace, name, labelSelector, notReady } = wanted;
    const filter = { namespace, name, labelSelector, notReady };
    const matches = rowTest(filter);
    if (kind) return this.#ofKind(kind, members, filter, signal);
    const parts = members.map((member) => ({ member, resource: undefined, filter, matches, mirror: member.topLevel }));
    return { parts, undiscovered: [] };
  }

  async #ofKind(
    kind: string,
    members: readonly MemberCluster[],
    wanted: RowFilter,
    signal: AbortSignal,
  ): Promise<Selected> {
    const { found, undiscovered } = await this.resolve(kind, members, signal);
    // Once, and not once a cluster: a selector may be long.
    const anywhere = { ...wanted, namespace: undefined };
    const [matchesWanted, matchesAnywhere] = [rowTest(wanted), rowTest(anywhere)];
    const parts = found.map(({ member, resource }): Part => {
      // As with kubectl, a namespace is no obstacle to finding what has none.
      const [filter, matches] = resource.namespaced ? [wanted, matchesWanted] : [anywhere, matchesAnywhere];
      const mirror = member.watch({ resource, namespace: filter.namespace, name: filter.name }, signal);
      return { member, resource, filter, matches, mirror };
    });
    return { parts, undiscovered };
  }

  /** What the word for a kind means in each of these clusters. */
  async resolve(
    kind: string,
    members: readonly MemberCluster[],
    signal: AbortSignal,
  ): Promise<{ found: { member: MemberCluster; resource: Resource }[]; undiscovered: MemberCluster[] }> {
    const known = knownResource(kind);
    const everywhere = known && { found: members.map((member) => ({ member, resource: known })), undiscovered: [] };
    if (everywhere && (kind.includes(".") || !yieldsName(catalog.kindFor(known), catalog))) return everywhere;
    if (findKind(kind, [secrets])) throw new FleetError("invalid-argument", "Muster never reads Secrets");

    const asked = members.map((member) => ({ member }));
    const lists = await fanOut(asked, ({ member }) => member.ask("discover", undefined, signal).catch(() => undefined));
    const answers = members.map((member, at) => ({ member, served: lists[at] }));
    signal.throwIfAborted();
    const undiscovered = answers.filter(({ served }) => !served).map(({ member }) => member);
    const found = answers.flatMap(({ member, served = [] }) => {
      const resource = findKind(kind, served);
      return resource ? [{ member, resource }] : [];
    });
    if (found.length > 0) return { found, undiscovered };
    if (everywhere) return everywhere;
    if (undiscovered.length > 0 && undiscovered.length === members.length)
      throw cannotSee(undiscovered.map(({ topLevel }) => topLevel));
    const all = [...catalog.kinds, ...answers.flatMap(({ served = [] }) => served)];
    const hint = didYouMean(
      kind,
      all.map((resource) => ({ label: resource.kind, spellings: namesOf(resource) })),
    );
    throw new FleetError("invalid-argument", `no kind ${JSON.stringify(kind)}${hint}`);
  }
}

const secrets: Resource = { group: "", kind: "Secret", plural: "secrets", versions: ["v1"], namespaced: true };

/** Without its selections, which cannot cross a thread. */
const knownResources = catalog.kinds.map(({ group, kind, plural, shortNames, versions, namespaced }): Resource => ({
  group,
  kind,
  plural,
  shortNames,
  versions,
  namespaced,
}));

/** A kind that the rules read. */
export function knownResource(kind: string): Resource | undefined {
  // Programs spell a kind as its objects do, and call often.
  return knownResources.find((resource) => resource.kind === kind) ?? findKind(kind, knownResources);
}

export function cannotSee(mirrors: readonly Mirror[]): FleetError {
  const reasons = mirrors.map(
    ({ sync }) =>
      `cluster ${sync.name}${sync.state === "syncing" ? " is still syncing" : ""}: ${sync.message || "discovery failed"}`,
  );
  return new FleetError("unavailable", listed(reasons, "\n"));
}
