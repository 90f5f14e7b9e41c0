import { ambiguity, compareTransitions, FleetError } from "@muster/api/fleet";
import type { History, Target, Transition, TransitionFilter, Transitions } from "@muster/api/fleet";
import { rowTest } from "@muster/engine";
import { kindId } from "@muster/predicates";
import { absenceOf, deletedIn, onlyMatch, selectTarget } from "./lookup.js";
import { unsyncedOf } from "./selection.js";
import type { Selector } from "./selection.js";

const mostListed = 100_000;

export async function getHistory(selector: Selector, target: Target, signal: AbortSignal): Promise<History> {
  const selected = await selectTarget(selector, target, signal);
  const found = onlyMatch(selected);
  if (!found) {
    const [first, ...others] = deletedIn(selected);
    if (!first) throw await absenceOf(target, selected, signal);
    if (others.length === 0) return first;
    throw ambiguity(
      first.ref,
      [first, ...others].map(({ ref }) => ref),
    );
  }
  const { status } = found.row;
  const history = found.part.member.history.historyOf(status);
  if (history) return history;
  throw new FleetError(
    "invalid-argument",
    `${status.ref.kind}/${status.ref.name} is not a top-level object, and only those have a history`,
  );
}

export async function listTransitions(
  selector: Selector,
  { kind, sinceSeconds = 0, ...filter }: TransitionFilter,
  signal: AbortSignal,
): Promise<Transitions> {
  const selected = await selector.select(filter, signal);
  const members = selected.parts.map(({ member }) => member);
  const named = kind ? await selector.resolve(kind, members, signal) : undefined;
  const searched = named?.found ?? members.map((member) => ({ member, resource: undefined }));
  const items: Transition[] = [];
  const starts: Transitions["starts"][number][] = [];
  for (const { member, resource } of searched) {
    const { history } = member;
    const from = sinceSeconds > 0 ? history.now() - sinceSeconds * 1000 : 0;
    if (history.startedAt !== undefined && history.startedAt > from)
      starts.push({ cluster: member.name, at: new Date(history.startedAt).toISOString() });
    const matches = rowTest(resource?.namespaced === false ? { ...filter, namespace: undefined } : filter);
    for (const { changes, labels, uid } of history.timelines) {
      const wanted = changes.filter(
        ({ at, status }) =>
          Date.parse(at) >= from &&
          (!resource || kindId(status.ref) === kindId(resource)) &&
          matches({ status, labels, uid }),
      );
      if (items.push(...wanted) > mostListed)
        throw new FleetError("resource-exhausted", `more than ${mostListed} transitions match; ask for a shorter time`);
    }
  }
  const unsynced = new Set(unsyncedOf({ ...selected, undiscovered: named?.undiscovered ?? [] }));
  return { items: items.sort(compareTransitions), unsynced: [...unsynced], starts };
}
