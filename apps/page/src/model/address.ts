import type { Ref } from "@muster/api/fleet";
import { traits, type Trait } from "./traits.js";

/** Whatever is empty matches everything. */
export interface Filters {
  readonly q: string;
  readonly cluster: string;
  readonly namespace: string;
  readonly kind: string;
  /** A workload needs any one of them. */
  readonly show: readonly Trait[];
}

/** Which page of each list is shown, from 1. */
export interface Pages {
  readonly causes: number;
  readonly rows: number;
}

/** All that the URL says. */
export interface Address extends Filters, Pages {
  /** Empty for the workloads. */
  readonly view: "" | "gpus";
  readonly open: Ref | undefined;
}

export const noFilters: Filters = { q: "", cluster: "", namespace: "", kind: "", show: [] };
export const firstPages: Pages = { causes: 1, rows: 1 };

/** What it cannot make sense of is left out. */
export function parseAddress(search: string): Address {
  const parameters = new URLSearchParams(search);
  const text = (name: keyof Address): string => parameters.get(name) ?? "";
  const page = (name: keyof Pages): number => (/^[1-9]\d{0,8}$/.test(text(name)) ? Number(text(name)) : 1);
  return {
    q: text("q"),
    cluster: text("cluster"),
    namespace: text("namespace"),
    kind: text("kind"),
    show: traits.filter((trait) => text("show").split(",").includes(trait)),
    causes: page("causes"),
    rows: page("rows"),
    view: text("view") === "gpus" ? "gpus" : "",
    open: parseRef(text("open")),
  };
}

/** With its `?`, or empty. */
export function formatAddress({ q, cluster, namespace, kind, show, causes, rows, view, open }: Address): string {
  const values = { view, q, cluster, namespace, kind, show: show.join(), causes, rows, open: formatRef(open) };
  const given = Object.entries(values).filter(([, value]) => value !== "" && value !== 1);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  // A query may hold these as they are, and then reads better in a chat.
  return query && `?${query.replaceAll("%2F", "/").replaceAll("%2C", ",")}`;
}

/** `cluster/namespace/Kind.version.group/name`, with the kind as kubectl would take it. */
function formatRef(ref: Ref | undefined): string {
  if (!ref) return "";
  return [ref.cluster, ref.namespace, [ref.kind, ...ref.apiVersion.split("/").reverse()].join("."), ref.name].join("/");
}

function parseRef(text: string): Ref | undefined {
  const match = /^(.+)\/([^/]*)\/([^./]+)\.([^./]+)(?:\.([^/]+))?\/([^/]+)$/s.exec(text);
  if (!match) return undefined;
  const [, cluster = "", namespace = "", kind = "", version = "", group, name = ""] = match;
  return { cluster, apiVersion: group ? `${group}/${version}` : version, kind, namespace, name };
}
