// What logs add to an answer. The verdicts in the cache are never touched: an answer is made from amended copies.
import { entry } from "@muster/predicates";
import type { Identity } from "@muster/predicates";
import { oncePerList } from "../answers/blocker-lists.js";
import { idOf, rootCauseFinder, rootCausesOf, signatureOf } from "../answers/causes.js";
import type { LogClue, LogLink } from "../core/hooks.js";
import type { ReadinessView } from "../core/judge.js";
import { joined, someNames } from "../core/text.js";
import { isReady, refOf, verdictOn } from "../core/verdict.js";
import type { Finding, Hint, Verdict } from "../core/verdict.js";
import { likenessOf } from "./quote.js";
import type { Reading } from "./read-log.js";
import { containerFor } from "./runs.js";
import type { Container } from "./runs.js";
import { matcherFor } from "./signatures.js";
import { readTerminationMessage } from "./termination.js";

/** The outcome of asking for a container's log. Neither is set if there is none to be had. */
export interface Fetched {
  readonly reading?: Reading | undefined;
  /** Why it could not be read. */
  readonly failure?: string | undefined;
}

/** What the pure part needs from around it. */
export interface LogAccess {
  /** Looks at the cache as it is now. */
  look<T>(pod: Identity | undefined, at: (view: ReadinessView) => T): T;
  /** Never rejects. */
  fetch(container: Container): Promise<Fetched>;
}

/** How many containers' logs one answer reads in one cluster: of root causes, and of what those lead to. */
export const logsPerAnswer = { causes: 8, followed: 3 } as const;

interface Evidence extends Fetched {
  readonly cause: Verdict;
  readonly container: Container;
}

/** The same verdicts, with their root causes' logs quoted and followed. No state differs. */
export async function withLogs(tops: readonly Verdict[], access: LogAccess): Promise<Verdict[]> {
  const groups = groupsOf(tops);
  const found = await gather(groups, logsPerAnswer.causes, access);
  const suspects = new Map(found.map((evidence) => [evidence, suspectsOf(evidence, access)]));

  const known = new Set(found.map(({ cause }) => idOf(cause.ref)));
  const further = groupsOf([...new Set([...suspects.values()].flat())]);
  const unread = further.map((group) => group.filter(({ ref }) => !known.has(idOf(ref))));
  const all = [...found, ...(await gather(unread, logsPerAnswer.followed, access))];
  const byId = new Map(all.map((evidence) => [idOf(evidence.cause.ref), evidence]));

  const amendments = new Map([...further, ...groups].flatMap((group) => amendmentsOf(group, byId)));
  const culprits = new Map(
    [...suspects].map(([victim, some]) => [victim, some.filter((one) => explains(one, victim, byId))]),
  );
  for (const [{ cause }, some] of culprits) {
    const { log } = amendments.get(idOf(cause.ref)) ?? {};
    if (!log) continue;
    for (const id of new Set(some.flatMap(rootCausesOf).map(({ verdict }) => idOf(verdict.ref)))) {
      const { victimLogs = [], ...rest } = amendments.get(id) ?? {};
      amendments.set(id, { ...rest, victimLogs: [...victimLogs, { ...log, pod: cause.ref }] });
    }
  }
  // Two passes, so that a lead is followed one step only and can make no circle.
  const quoted = amender(amendments);
  const following = new Map(amendments);
  for (const [{ cause }, some] of culprits) {
    if (some.length > 0) following.set(idOf(cause.ref), { blockers: some.map(quoted) });
  }
  for (const group of groups) placeUnread(group, byId, following);
  return tops.map(amender(following));
}

/** The root causes that look alike so far, worst first within each top-level object. */
function groupsOf(tops: readonly Verdict[]): Verdict[][] {
  const groups = new Map<string, Verdict[]>();
  const seen = new Set<string>();
  const newCausesOf = rootCauseFinder();
  for (const [index, top] of tops.entries()) {
    for (const { verdict } of newCausesOf(top)) {
      if (seen.has(idOf(verdict.ref))) continue;
      seen.add(idOf(verdict.ref));
      entry(groups, `${signatureOf(verdict)} ${verdict.genericFault ? index : ""}`, () => []).push(verdict);
    }
  }
  const fails = ([first]: readonly Verdict[]): number => Number(first?.state === "failing");
  return [...groups.values()].sort((a, b) => fails(b) - fails(a));
}

/** Takes one of each group before a second of any. */
function gather(groups: readonly (readonly Verdict[])[], most: number, access: LogAccess): Promise<Evidence[]> {
  const inTurn = Array.from({ length: most }, (_, turn) => groups.flatMap((group) => group[turn] ?? [])).flat();
  const chosen = access.look(undefined, (view) => {
    const some: { cause: Verdict; container: Container }[] = [];
    for (const cause of inTurn) {
      const container = containerFor(cause, view);
      if (container && some.push({ cause, container }) === most) break;
    }
    return { some, matcher: matcherFor(view.hooks.logSignatures) };
  });
  return Promise.all(
    chosen.some.map(async ({ cause, container }) => {
      const { reading, failure } = await access.fetch(container);
      const { terminationMessage: text, runs } = container;
      const said = text ? readTerminationMessage(text, chosen.matcher, runs[0]?.failed ?? false) : undefined;
      return { cause, container, failure, reading: worth(said) > worth(reading) ? said : reading };
    }),
  );
}

function worth(reading: Reading | undefined): number {
  if (!reading || reading.lines.length === 0) return 0;
  return reading.fault ? 3 : reading.erred ? 2 : 1;
}

function suspectsOf({ container: { pod }, reading, cause }: Evidence, access: LogAccess): Verdict[] {
  if (!reading?.fault || cause.logOf) return [];
  const clue = { pod, class: reading.fault.class, lines: reading.lines };
  return access.look(pod, (view) =>
    view.hooks.logLinks
      .flatMap((link) => leadsOf(link, clue, view))
      .filter((suspect) => !isReady(suspect) && suspect.state !== "unknown" && idOf(suspect.ref) !== idOf(cause.ref)),
  );
}

/** The answer stands without a lead, so a link that fails costs only itself. */
function leadsOf(link: LogLink, clue: LogClue, view: ReadinessView): readonly Verdict[] {
  try {
    return link(clue, view);
  } catch {
    return [];
  }
}

/** Not if it makes the same complaint. And a peer that merely runs unready may well be waiting for the victim. */
function explains(suspect: Verdict, { reading }: Evidence, byId: ReadonlyMap<string, Evidence>): boolean {
  return rootCausesOf(suspect).some(({ verdict }) => {
    const own = byId.get(idOf(verdict.ref))?.reading;
    if (!reading?.fault?.secondary) return own?.fault?.class !== reading?.fault?.class;
    if (own?.fault?.secondary) return false;
    if (verdict.phase !== "starting") return true;
    return verdict.state === "failing" ? own !== undefined || byId.has(idOf(verdict.ref)) : own?.progress !== undefined;
  });
}

type Amendment = Partial<Finding>;

function amendmentsOf(group: readonly Verdict[], byId: ReadonlyMap<string, Evidence>): [string, Amendment][] {
  const found = group.flatMap(({ ref }) => byId.get(idOf(ref)) ?? []);
  return found.map((evidence) => [idOf(evidence.cause.ref), amendmentOf(evidence, found)]);
}

function amendmentOf(evidence: Evidence, group: readonly Evidence[]): Amendment {
  const { cause, container, reading, failure } = evidence;
  const noted =
    failure === undefined ? {} : { logNote: `the log of container ${container.name} was not read: ${failure}` };
  if (!reading || reading.lines.length === 0) return noted;
  const { fault, lines, progress } = reading;
  const pod = refOf(container.pod);
  const log = {
    container: container.name,
    class: fault?.class ?? "",
    lines,
    image: container.image,
    ...(progress !== undefined && { progress }),
    ...(idOf(pod) !== idOf(cause.ref) && { pod }),
  };
  if (!fault) {
    const gist = reading.erred ? likenessOf((lines[0] ?? "").replaceAll(pod.name, "")) : "";
    const hint = reading.remedy === undefined ? cause.hint : { advice: reading.remedy };
    return { log, ...noted, hint, fault: joined(" ", cause.fault ?? cause.message, gist) };
  }
  const nodes = group.flatMap((other) => (other.reading?.fault === fault ? (other.container.nodeName ?? []) : []));
  return {
    log,
    ...noted,
    hint: remedyOn(fault.ofNode ? nodes : [], fault.remedy),
    fault: `${fault.class} ${container.image}`,
    genericFault: false,
  };
}

function remedyOn(nodes: readonly string[], remedy: string): Hint {
  const names = [...new Set(nodes)].sort();
  if (names.length === 0) return { advice: remedy };
  return {
    advice: `The fault is in ${names.length === 1 ? "node" : "nodes"} ${someNames(names)}, not in the pod. ${remedy}`,
  };
}

/** Pods whose logs were not read stay with those that were, as long as all of those tell the same story. */
function placeUnread(
  group: readonly Verdict[],
  byId: ReadonlyMap<string, Evidence>,
  amendments: Map<string, Amendment>,
): void {
  const ids = group.map(({ ref }) => idOf(ref));
  const isRead = (id: string): boolean => worth(byId.get(id)?.reading) > 0;
  const read = ids.filter(isRead).map((id) => amendments.get(id) ?? {});
  const [first] = read;
  if (!first || read.length === ids.length) return;
  const agree = read.every(({ fault, blockers }) => fault === first.fault && !blockers);
  const logNote = `seen in ${read.length} of these ${ids.length}; the others were not read`;
  const apart = { logNote: `not read: an answer reads at most ${logsPerAnswer.causes} logs in a cluster` };
  for (const id of ids) {
    const own = amendments.get(id);
    if (agree)
      amendments.set(id, {
        ...own,
        fault: first.fault,
        genericFault: first.genericFault ?? group[0]?.genericFault,
        logNote,
      });
    else if (!byId.has(id)) amendments.set(id, { ...own, ...apart });
  }
}

/** Copies what lies above an amended verdict, each once, and shares the rest. */
function amender(amendments: ReadonlyMap<string, Amendment>): (verdict: Verdict) => Verdict {
  const done = new Map<Verdict, Verdict>();
  const allAmended = oncePerList((list) => {
    const copies = list.map(amended);
    return copies.some((one, index) => one !== list[index]) && copies;
  });
  return amended;

  function amended(verdict: Verdict): Verdict {
    return entry(done, verdict, () => {
      const own = amendments.get(idOf(verdict.ref));
      const copies = allAmended(verdict.blockers);
      if (!own && !copies) return verdict;
      const below = copies || verdict.blockers;
      const blockers = own?.blockers ? [...below, ...own.blockers] : below;
      const copy = verdictOn(verdict.ref, { ...verdict, ...own, blockers }, verdict.generation);
      return { ...copy, drift: verdict.drift };
    });
  }
}
