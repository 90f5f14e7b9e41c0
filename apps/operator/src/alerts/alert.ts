// How a root cause reads as an alert.
import { visible } from "@muster/api/fleet";
import { prometheusName } from "@muster/fleet/policy";
import { entry } from "@muster/predicates";
import type { BlockedWorkload, Diagnosis, ObjectRef, ReportedCause } from "@muster/readiness/rules";
import type { AlertSettings } from "./settings.js";

export type Labels = Readonly<Record<string, string>>;

/** As Alertmanager takes it. The labels are its identity. */
export interface Alert {
  readonly labels: Labels;
  readonly annotations: Labels;
  readonly startsAt: string;
  readonly generatorURL?: string | undefined;
}

export const alertname = "MusterRootCause";

/** A cause, with those of its workloads that share one set of routing labels. */
export interface RoutedCause extends ReportedCause {
  /** All of its alert's but `severity`. */
  readonly labels: Labels;
  /** How many more workloads it blocks, under other labels. */
  readonly others: number;
}

export type Wording = Pick<AlertSettings, "pageUrl" | "externalLabels">;

const mostListed = 20;
const longestText = 1000;

export function fingerprintOf(labels: Labels): string {
  return JSON.stringify(Object.entries(labels).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** A label has one value, so a cause that hits two teams takes two alerts. */
export function routesOf(cluster: string, reported: ReportedCause, { externalLabels }: Wording): RoutedCause[] {
  const { namespace, cause, reason, blocks } = reported;
  const routes = new Map<string, BlockedWorkload[]>();
  for (const workload of blocks) entry(routes, JSON.stringify(workload.labels ?? {}), () => []).push(workload);
  return [...routes.values()].map((some) => ({
    ...reported,
    blocks: some,
    others: blocks.length - some.length,
    labels: {
      ...externalLabels,
      ...prometheusLabels(some[0]?.labels),
      // Alertmanager drops a label that is empty.
      ...(namespace !== "" && { namespace }),
      // It may name a Secret that does not exist, which can be called anything.
      ...{ alertname, cluster, cause: asText(cause), reason },
    },
  }));
}

/** Whether a Muster with these settings could have sent it, and so it is not another installation's. */
export function isOurs({ labels }: Alert, { externalLabels = {}, statusLabels = [] }: Partial<AlertSettings>): boolean {
  const varying = [
    "alertname",
    "cluster",
    "namespace",
    "cause",
    "reason",
    "severity",
    ...statusLabels.map(prometheusName),
  ];
  return Object.keys({ ...labels, ...externalLabels }).every(
    (name) => varying.includes(name) || labels[name] === externalLabels[name],
  );
}

export function prometheusLabels(labels: Labels = {}): Labels {
  return Object.fromEntries(Object.entries(labels).map(([key, value]) => [prometheusName(key), value]));
}

export function severityOf({ blocks }: RoutedCause): string {
  return blocks.some(({ serving }) => serving?.down) ? "critical" : "warning";
}

export function textOf(
  routed: RoutedCause,
  diagnosis: Diagnosis | undefined,
  { pageUrl }: Wording,
): Pick<Alert, "annotations" | "generatorURL"> {
  const { labels, objects, count, message, blocks, others, standing, phase } = routed;
  const cluster = labels.cluster ?? "";
  const listed = blocks.slice(0, mostListed);
  const remedy = diagnosis?.remedy ?? routed.remedy;
  const [first = "", ...alike] = objects.map(nameOf);
  const link = pageUrl !== undefined && blocks[0] ? linkTo(pageUrl, cluster, blocks[0].ref) : undefined;
  const description = [
    `${first}: ${message}`,
    diagnosis && `Class: ${diagnosis.class}`,
    count > 1 && `Likewise: ${alike.join(", ")}${count > objects.length ? ` and ${count - objects.length} more` : ""}`,
    "Blocks:",
    ...listed.map((workload) => `- ${workload.id}${servingOf(workload)}`),
    blocks.length > listed.length && `- and ${blocks.length - listed.length} more`,
    others > 0 && `- and ${others} with other labels, alerted apart`,
    `Next: ${remedy}`,
  ];
  const total = (count: "ready" | "desired"): number =>
    blocks.reduce((sum, one) => sum + (one.serving?.[count] ?? 0), 0);
  return {
    generatorURL: link,
    annotations: {
      summary: asText(`${impactOf(blocks)} in ${cluster}: ${headlineOf(routed, diagnosis)}`),
      description: description.flatMap((line) => (line ? asText(line) : [])).join("\n"),
      remedy: asText(remedy),
      blocks: listed.map(({ id }) => asText(id)).join("\n"),
      ...(total("desired") > 0 && { serving: `${total("ready")} of ${total("desired")}` }),
      ...(diagnosis && { class: asText(diagnosis.class) }),
      ...(standing === "broken" && phase && { phase }),
      ...(link !== undefined && { link }),
    },
  };
}

function headlineOf({ cause, reason, standing, count, objects, message }: RoutedCause, diagnosis?: Diagnosis): string {
  if (standing === "capacity") return "no capacity";
  if (standing !== "broken") return `${objects.slice(0, 1).map(nameOf).join()}: ${message}`;
  const alike = count === 1 ? objects.map(nameOf).join() : `${count} ${cause}s`;
  return `${reason}${diagnosis ? ` (${diagnosis.class})` : ""}, ${cause.includes("/") ? cause : alike}`;
}

function impactOf(blocks: readonly BlockedWorkload[]): string {
  const [only] = blocks;
  if (only && blocks.length === 1) {
    const { ref, serving } = only;
    if (serving?.down) return `${nameOf(ref)} is down`;
    return `${nameOf(ref)} ${serving?.ready ? `serves ${serving.ready} of ${serving.desired}` : "is not ready"}`;
  }
  const down = blocks.filter(({ serving }) => serving?.down).length;
  if (down === blocks.length) return `${down} workloads are down`;
  return `${blocks.length} workloads are not ready${down > 0 ? ` (${down} down)` : ""}`;
}

function servingOf({ serving }: BlockedWorkload): string {
  return serving ? `: ${serving.down ? "down, " : ""}serving ${serving.ready} of ${serving.desired}` : "";
}

function nameOf({ kind, name }: ObjectRef): string {
  return `${kind}/${name}`;
}

/** One line. Alertmanager's templates for Slack pass `<!channel>` and `<url|label>` on as markup. */
function asText(text: string): string {
  const short = text.length > longestText ? `${text.slice(0, longestText)}…` : text;
  return visible(short)
    .replace(/<([^<>]*)>/g, "‹$1›")
    .replaceAll("<", "‹");
}

/** The page's address of a workload, which it opens with its root causes. */
export function linkTo(pageUrl: string, cluster: string, { apiVersion, kind, namespace, name }: ObjectRef): string {
  const url = new URL(pageUrl);
  const open = [cluster, namespace, [kind, ...apiVersion.split("/").reverse()].join("."), name].join("/");
  return `${url.origin}${url.pathname}?${new URLSearchParams({ open }).toString().replaceAll("%2F", "/")}`;
}
