import { FleetError, rankCauses } from "@muster/api/fleet";
import type { ClusterInfo, Filter, Ref, Status } from "@muster/api/fleet";
import { Option } from "commander";
import type { Command } from "commander";
import { asOneKind, findByName } from "../bare-name.js";
import type { StatusSource } from "../bare-name.js";
import { exitCodes } from "../exit.js";
import {
  clusterSelectorOption,
  examples,
  noLogsOption,
  outputOption,
  parseObject,
  withNamespace,
  withSources,
} from "../options.js";
import type { QueryOptions } from "../options.js";
import { loadLayouts, printAnswer } from "../output/answer.js";
import { formatEvent, isStructured } from "../output/structured.js";
import { note, print, printLines, screenOf, warnOfUnsynced } from "../output/terminal.js";
import { isDump, withFleet } from "../sources.js";

interface StatusOptions extends QueryOptions {
  readonly selector?: string;
  readonly notReady?: boolean;
  readonly byCause?: boolean;
  readonly check?: boolean;
  readonly watch?: boolean;
}

export function addStatus(program: Command): void {
  const command = program
    .command("status")
    .alias("get")
    .description("one row per top-level object, or per object of a kind")
    .argument("[KIND[/NAME]]", "a kind as for kubectl, or just a name")
    .argument("[NAME]");
  withNamespace(command)
    .option("-l, --selector <labels>", "a label selector, as for kubectl")
    .option("--not-ready", "leave out what is ready")
    .option("--by-cause", "one entry per root cause, with what it blocks, worst first")
    .addOption(noLogsOption())
    .option("--check", "exit 1 unless something matches, all of it is ready and every cluster is in sync")
    .addOption(new Option("-w, --watch", "keep printing changes").conflicts(["check", "byCause"]))
    .addOption(outputOption("json", "yaml", "wide"));
  withSources(command)
    .addOption(clusterSelectorOption())
    .addHelpText(
      "after",
      examples(
        "muster status --all-contexts --not-ready",
        "muster status chat --all-contexts",
        "muster status --example --by-cause",
        "muster status dgd -n serving --check --server localhost:50051",
      ),
    )
    .action(async (first: string | undefined, second: string | undefined, options: StatusOptions) => {
      const { cluster: clusters, clusterSelector, namespace, selector: labelSelector, notReady } = options;
      const filter = {
        clusters,
        clusterSelector,
        namespace,
        labelSelector,
        notReady,
        ...(first !== undefined && parseObject(first, second)),
      };
      await withFleet(options, async (fleet) => {
        const show = options.watch ? watch : showStatus;
        try {
          await show(fleet, filter, options);
        } catch (error) {
          const isBare = filter.kind !== undefined && filter.name === undefined;
          const mayBeName = isBare && FleetError.from(error).code === "invalid-argument";
          const found = mayBeName ? await findByName(fleet, filter) : undefined;
          if (!found) throw error;
          await show(asOneKind(fleet, found), { ...filter, name: filter.kind }, options);
        }
      });
    });
}

export async function showStatus(fleet: StatusSource, filter: Filter, options: StatusOptions): Promise<void> {
  // Ready objects are needed too: "all ready" and "nothing matches" are different answers.
  const [all, clusters] = [await fleet.listStatuses({ ...filter, notReady: false }), await fleet.listClusters()];
  const { unsynced } = all;
  if (all.items.length === 0) await explainAbsence(fleet, filter, options);
  const passes = all.items.length > 0 && all.items.every(({ ready }) => ready) && unsynced.length === 0;
  if (options.check && !passes) process.exitCode = exitCodes.notReady;

  const wide = options.output === "wide";
  const items = all.items.filter(({ ready }) => !(filter.notReady && ready));
  if (options.byCause) {
    const perCluster = await fleet.listCauses(filter, { logs: options.logs });
    const causes = { ...perCluster, items: rankCauses(perCluster.items).map(({ whole }) => whole) };
    await printAnswer(causes, options.output, clusters, ({ causeLines }, screen) =>
      causeLines(screen, causes.items, wide),
    );
  } else {
    await printAnswer({ items, unsynced }, options.output, clusters, ({ createStatusTable }, screen) =>
      createStatusTable(screen, wide).lines(items),
    );
  }

  if (isStructured(options.output)) return;
  if (all.items.length === 0) note(nothingFound(filter));
  else if ((filter.notReady ?? options.byCause) && all.items.every(({ ready }) => ready))
    note(`All ready (${all.items.length}).`);
  warnOfUnsynced(unsynced, clusters);
  if (filter.kind === undefined) noteWhatIsUnlisted(clusters.filter((cluster) => isSelected(cluster, filter)));
}

/** A cluster selector is the server's to apply, so with one nothing is said. */
function isSelected({ name }: ClusterInfo, { clusters = [], clusterSelector }: Filter): boolean {
  return !clusterSelector && (clusters.length === 0 || clusters.includes(name));
}

function noteWhatIsUnlisted(clusters: readonly ClusterInfo[]): void {
  const sum = (count: "ready" | "total"): number =>
    clusters.reduce((all, { barePods }) => all + (barePods?.[count] ?? 0), 0);
  const total = sum("total");
  if (total > 0) {
    const pods = total === 1 ? "1 GPU pod has" : `${total} GPU pods have`;
    note(`${pods} no owner (${sum("ready")} ready). To see pods: muster status pods`);
  }
  const narrow = clusters.filter(
    ({ state, missingPermissions }) => state === "synced" && missingPermissions.length > 0,
  );
  const [first] = narrow;
  if (first)
    note(`note: cluster ${first.name}${narrow.length > 1 ? ` and ${narrow.length - 1} more` : ""}: ${first.message}`);
}

function nothingFound({ kind, namespace, labelSelector }: Filter): string {
  const narrowed = [
    namespace ? ` in namespace ${namespace}` : "",
    labelSelector ? ` with labels ${labelSelector}` : "",
  ].join("");
  return kind
    ? `Nothing matches${narrowed}.`
    : `No top-level objects found${narrowed}. To see others, name their kind: muster status deployments`;
}

/** Asking for an object by name that is not there is an error, except for `--check`, to which it is an answer. */
async function explainAbsence(
  fleet: StatusSource,
  { kind, name, namespace, clusters = [] }: Filter,
  { check }: StatusOptions,
): Promise<void> {
  if (kind === undefined || name === undefined || check) return;
  const attempts = (clusters.length > 0 ? clusters : [undefined]).map((cluster) =>
    fleet.getStatus({ cluster, kind, namespace, name }),
  );
  const failures = (await Promise.allSettled(attempts)).flatMap((attempt) =>
    attempt.status === "rejected" ? [FleetError.from(attempt.reason)] : [],
  );
  const [failure] = failures;
  // Otherwise it exists, and the label selector left it out.
  if (failure && failures.length === attempts.length && failures.every(({ code }) => code !== "ambiguous"))
    throw failure;
}

async function watch(fleet: StatusSource, filter: Filter, options: StatusOptions): Promise<void> {
  const { output } = options;
  const table = (await loadLayouts()).createStatusTable(
    screenOf(process.stdout, await fleet.listClusters()),
    output === "wide",
  );
  /** Held back until the marker, so that the first screenful lines up. */
  let held: (Status | Ref)[] | undefined = [];
  for await (const event of fleet.watchStatuses(filter)) {
    if (isStructured(output)) {
      await print(await formatEvent(event.type === "status" ? { type: event.type, ...event.status } : event, output));
    } else if (event.type === "synced") {
      await printLines(table.lines(held ?? []));
      if (event.disconnected !== undefined) note(`warning: ${event.disconnected}; trying again`);
      // The watch outlives a server that goes away at this very moment, and so must this.
      else if (event.unsynced.length > 0) warnOfUnsynced(event.unsynced, await fleet.listClusters().catch(() => []));
      else if (!held) note("All clusters are in sync again.");
      held = undefined;
    } else {
      const item = event.type === "status" ? event.status : event.ref;
      if (held) held.push(item);
      else await printLines(table.lines([item]));
    }
    if (event.type === "synced" && isDump(options)) return;
  }
}
