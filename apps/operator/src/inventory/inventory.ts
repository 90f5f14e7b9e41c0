import type { Logger } from "@muster/engine";
import { describe } from "@muster/kube/kubeconfig";
import { deepEqual } from "@muster/predicates";
import { broken } from "./source.js";
import type { ClusterSource, Entry, Report } from "./source.js";

/** The clusters as they are now. It rejects if any source cannot be read, since the list would be short. */
export async function readInventory(sources: readonly ClusterSource[]): Promise<Entry[]> {
  const lists = sources.map(async (source) => {
    for await (const report of source.follow(new AbortController().signal)) {
      if (report.type === "failed") throw report.error;
      return report.entries;
    }
    return [];
  });
  return withDistinctNames((await Promise.all(lists)).flat());
}

/**
 * Tells the clusters once every source has been tried, which is when it resolves, and again whenever they change.
 * It rejects if a source is the user's mistake from the start.
 */
export async function followInventory(
  sources: readonly ClusterSource[],
  tell: (entries: readonly Entry[]) => void,
  logger: Logger,
  signal: AbortSignal,
): Promise<void> {
  const known = new Map<ClusterSource, readonly Entry[]>();
  let told: readonly Entry[] | undefined;

  function update(source: ClusterSource, entries: readonly Entry[]): void {
    known.set(source, entries);
    if (known.size < sources.length || signal.aborted) return;
    const all = withDistinctNames(sources.flatMap((one) => known.get(one) ?? []));
    if (!deepEqual(all, told)) tell((told = all));
  }

  async function follow(source: ClusterSource, onTried: () => void): Promise<void> {
    const log = troubleLog(source, logger);
    let wasRead = false;
    for await (const report of source.follow(signal)) {
      if (report.type === "failed" && report.error.code === "invalid-input" && !known.has(source)) throw report.error;
      log(report);
      wasRead ||= report.type === "listed";
      if (report.type === "listed") update(source, report.entries);
      else if (!wasRead) update(source, [standIn(source, report.error.message)]);
      onTried();
    }
  }

  const tried = sources.map(
    (source) =>
      new Promise<void>((resolve, reject) => {
        const following = follow(source, resolve);
        following.then(resolve, reject);
        following.catch((error: unknown) => {
          if (known.has(source)) logger.error({ inventory: source.name, detail: describe(error) }, "inventory stopped");
        });
      }),
  );
  await Promise.all(tried);
}

/** Until a source has been read once, the fleet must not pass for whole. */
function standIn({ name }: ClusterSource, problem: string): Entry {
  return { access: { ...broken(problem), name: `inventory:${name}` }, labels: {}, labelsUnknown: true, origin: name };
}

/** Each trouble once, and its end. */
function troubleLog({ name: inventory }: ClusterSource, logger: Logger): (report: Report) => void {
  let logged = new Set<string>();
  return (report) => {
    const troubles = new Set(report.type === "failed" ? [report.error.message] : report.warnings);
    for (const detail of troubles) {
      if (!logged.has(detail)) logger.warn({ inventory, detail }, "inventory unreadable; keeping the clusters it had");
    }
    if (logged.size > 0 && troubles.size === 0) logger.info({ inventory }, "inventory readable again");
    logged = troubles;
  };
}

/** The first keeps the name, so that a new entry can neither take over a cluster's policy nor hide it. */
function withDistinctNames(entries: readonly Entry[]): Entry[] {
  const holders = new Map<string, Entry>();
  for (const entry of entries) {
    const { origin, access } = entry;
    const holder = holders.get(access.name);
    // Sources may overlap.
    if (holder?.origin === origin) continue;
    const name = holder ? `${access.name} (${origin})` : access.name;
    const problem = holder && `${origin}: its name ${JSON.stringify(access.name)} is taken by ${holder.origin}`;
    if (!holders.has(name)) holders.set(name, problem ? { ...entry, access: { ...broken(problem), name } } : entry);
  }
  return [...holders.values()];
}
