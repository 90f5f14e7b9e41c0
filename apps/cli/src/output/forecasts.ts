import type { Fits, Forecast, State } from "@muster/api/fleet";
import type { Screen } from "./terminal.js";
import { visible } from "./visible.js";
import { hanging, inStateColour, markOf, nameOf } from "./words.js";

const looksLike: Record<Fits, State> = { now: "ready", later: "progressing", never: "failing", unknown: "unknown" };

/** A line for each workload and cluster, with its reasons below it. */
export function forecastLines(screen: Screen, forecasts: readonly Forecast[]): string[] {
  return forecasts.flatMap(({ ref, fits, reasons }) => {
    const state = looksLike[fits];
    const place = visible(`${ref.cluster}/${ref.namespace}`);
    return [
      `${markOf(screen, state)} ${place}  ${screen.paint("bold", nameOf(ref))}  ${inStateColour(screen, state, fits)}`,
      ...reasons.flatMap((reason) => hanging(screen, "    ", "      ", visible(reason))),
    ];
  });
}
