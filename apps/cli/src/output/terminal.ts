import { once } from "node:events";
import { styleText } from "node:util";
import type { ClusterInfo } from "@muster/api/fleet";
import { visible } from "./visible.js";

export type Style = "bold" | "dim" | "red" | "green" | "yellow" | "blue" | "magenta" | "cyan";

/** What text is laid out for. */
export interface Screen {
  /** Infinite for a pipe or a file, where nothing is cut or wrapped. */
  readonly columns: number;
  paint(style: Style, text: string): string;
  /** The time against which a cluster's timestamps are aged. */
  now(cluster: string): number;
}

export function screenOf(stream: NodeJS.WriteStream, clusters: readonly ClusterInfo[] = []): Screen {
  const coloured = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  const takenAt = new Map(
    clusters.filter((cluster) => cluster.takenAt).map(({ name, takenAt }) => [name, Date.parse(takenAt)]),
  );
  return {
    columns: stream.isTTY && stream.columns > 0 ? stream.columns : Infinity,
    paint: (style, text) => (coloured && text !== "" ? styleText(style, text, { validateStream: false }) : text),
    now: (cluster) => takenAt.get(cluster) ?? Date.now(),
  };
}

/** Waits for a slow pipe, so that a watch does not pile its output up in memory. */
export async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

export function printLines(lines: readonly string[]): Promise<void> {
  return print(lines.map((line) => `${line}\n`).join(""));
}

/** For what is not the answer. */
export function note(text: string): void {
  process.stderr.write(`${visible(text)}\n`);
}

export function warnOfUnsynced(unsynced: readonly string[], clusters: readonly ClusterInfo[]): void {
  for (const name of unsynced) {
    const { state = "synced", message = "" } = clusters.find((cluster) => cluster.name === name) ?? {};
    note(
      `warning: cluster ${name} ${state === "synced" ? `could not list everything that this needs${message && `: ${message}`}` : `is ${state}: ${message}`}`,
    );
  }
}
