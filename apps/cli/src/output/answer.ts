import type { ClusterInfo } from "@muster/api/fleet";
import type * as layouts from "./layouts.js";
import { formatDocument, isStructured } from "./structured.js";
import { print, printLines, screenOf } from "./terminal.js";
import type { Screen } from "./terminal.js";

export type Layouts = typeof layouts;

/** Measuring and wrapping text is slow to load, and JSON needs none of it. */
export function loadLayouts(): Promise<Layouts> {
  return import("./layouts.js");
}

/** Prints `value` if a program asked, and its layout if a person did. */
export async function printAnswer(
  value: unknown,
  format: string | undefined,
  clusters: readonly ClusterInfo[],
  layOut: (layouts: Layouts, screen: Screen) => readonly string[],
): Promise<void> {
  if (isStructured(format)) await print(await formatDocument(value, format));
  else await printLines(layOut(await loadLayouts(), screenOf(process.stdout, clusters)));
}
