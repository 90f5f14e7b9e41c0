import { deepEqual, entry } from "@muster/predicates";
import { joined } from "../core/text.js";
import type { Difference } from "../results.js";
import { settingsOf } from "./settings.js";
import type { Setting } from "./settings.js";
import type { Revision } from "./source.js";

type Templates = Readonly<Record<string, unknown>>;

const longestValue = 200;

/** Those that most often break a model come first. */
const fieldOrder: readonly Difference["field"][] = [
  ...(["image", "command", "args", "resources", "probe", "placement"] as const),
  ...(["volume", "mount", "env", "annotation", "other"] as const),
];

/** For the roles that both have. `isNoise` leaves out what differs between pods of one revision. */
export function differencesBetween(
  before: Templates,
  after: Templates,
  isNoise: (setting: Setting) => boolean = () => false,
): Difference[] {
  const roles = Object.keys(after).filter((role) => role in before);
  const found = new Map<string, { readonly difference: Difference; readonly roles: string[] }>();
  for (const role of roles) {
    const [from = [], to = []] = [before[role], after[role]].map((one) => settingsOf(one).filter((s) => !isNoise(s)));
    for (const difference of compare(from, to)) {
      entry(found, JSON.stringify(difference), () => ({ difference, roles: [] })).roles.push(role);
    }
  }
  return [...found.values()]
    .map(({ difference, roles: own }) => ({
      ...difference,
      container: joined("/", own.length < roles.length && own.join(), difference.container),
    }))
    .sort((a, b) => fieldOrder.indexOf(a.field) - fieldOrder.indexOf(b.field));
}

/** For what a revision holds beside its templates. */
export function differencesBeside(before: Revision["settings"], after: Revision["settings"]): Difference[] {
  const listed = (settings: Revision["settings"] = {}): Setting[] =>
    Object.entries(settings).flatMap(([name, value]) =>
      value === undefined ? [] : [{ container: "", field: "other", name, value, shown: value }],
    );
  return compare(listed(before), listed(after));
}

function compare(before: readonly Setting[], after: readonly Setting[]): Difference[] {
  const byId = (settings: readonly Setting[]): Map<string, Setting> =>
    new Map(settings.map((one) => [JSON.stringify([one.container, one.field, one.name]), one]));
  const [from, to] = [byId(before), byId(after)];
  const containers = [before, after].map((settings) => new Set(["", ...settings.map(({ container }) => container)]));
  return [...new Map([...to, ...from])].flatMap(([id, { container, field, name }]): Difference[] => {
    const [old, now] = [from.get(id), to.get(id)];
    if (deepEqual(old?.value, now?.value)) return [];
    // Of a container that has come or gone, its image says enough.
    if (field !== "image" && !containers.every((names) => names.has(container))) return [];
    const change = old && now ? "changed" : now ? "added" : "removed";
    const [was, is] = old?.shown === now?.shown ? ["", ""] : shortened(old?.shown ?? "", now?.shown ?? "");
    return [{ container, field, name: cut(name, 0), change, before: was, after: is }];
  });
}

/** Long values are cut around the place where they begin to differ. */
function shortened(before: string, after: string): [string, string] {
  if (Math.max(before.length, after.length) <= longestValue) return [before, after];
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  const start = Math.max(0, same - longestValue / 5);
  return [cut(before, start), cut(after, start)];
}

function cut(text: string, start: number): string {
  const part = text.slice(start, start + longestValue).replace(/\p{Surrogate}/gu, "");
  return `${start > 0 ? "…" : ""}${part}${start + longestValue < text.length ? "…" : ""}`;
}
