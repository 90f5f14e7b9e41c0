import { entry as entryIn } from "@muster/predicates";
import type { Entry } from "./entries.js";
import { isBar } from "./lines.js";

/** After this much ordinary work an error is history. An exception takes more, since ranks and threads lag behind. */
const activityToOutlive = { error: 4, exception: 8 };

/** How much work a line shows. One without a level may as well be the rest of the error. */
const weights: Partial<Record<Entry["type"], number>> = { served: 3, activity: 1, progress: 1, other: 0.1 };

/** What came after some point of a log. */
class Sequel {
  ready = false;
  readonly #all = { activity: 0, progress: false };
  readonly #byProcess = new Map<string, { activity: number; progress: boolean; raised: boolean }>();

  add({ type, process, statements: [[{ text, match }]] }: Entry): void {
    const own = entryIn(this.#byProcess, process, () => ({ activity: 0, progress: false, raised: false }));
    const weight = /^\s/.test(text) ? 0 : (weights[type] ?? 0);
    own.activity += weight;
    this.#all.activity += weight;
    // A bar is drawn once more when its process dies.
    own.progress ||= type === "progress" && !isBar(text);
    this.#all.progress ||= type === "progress";
    own.raised ||= type === "exception" && match?.signature.type !== "fault";
    this.ready ||= type === "ready";
  }

  /** The program went on to the next step of its start. */
  overcame({ process }: Entry): boolean {
    return this.ready || this.#byProcess.get(process)?.progress === true;
  }

  /** `patience` multiplies the work that it takes. Other ranks work on for a while after one has died. */
  outlived(entry: Entry, patience = 1): boolean {
    if (this.overcame(entry)) return true;
    if (entry.type !== "exception")
      return this.#all.progress || this.#all.activity >= patience * activityToOutlive.error;
    const { activity = 0, raised = false } = this.#byProcess.get(entry.process) ?? {};
    // A process that raises something else later has lived to do so.
    return activity >= patience * (raised ? activityToOutlive.error : activityToOutlive.exception);
  }
}

export interface Burst {
  /** The errors that the program did not get over, in order. */
  readonly errors: readonly Entry[];
  /** Warnings and errors before the last of those, with no progress and little work since. They may name its cause. */
  readonly forebodings: readonly Entry[];
  /** What came after the last error. */
  readonly rest: readonly Entry[];
  /** The program did some work after it, so it may have ended for another reason. */
  readonly doubtful: boolean;
}

function isError({ type }: Entry): boolean {
  return type === "exception" || type === "error";
}

/** `failed`: the process is known to have ended in an error, so some error near the end is likely to be why. */
export function finalBurst(entries: readonly Entry[], failed: boolean): Burst {
  const sure = lastStandingError(entries, 1);
  const end = sure < 0 && failed ? lastStandingError(entries, 3) : sure;
  const sequel = new Sequel();
  const errors: Entry[] = [];
  const forebodings: Entry[] = [];
  for (const entry of entries.slice(0, end + 1).reverse()) {
    if (isError(entry) && !sequel.outlived(entry)) errors.push(entry);
    else if ((isError(entry) || entry.type === "warning") && !sequel.overcame(entry) && !sequel.outlived(entry, 5))
      forebodings.push(entry);
    sequel.add(entry);
  }
  return {
    errors: errors.reverse(),
    forebodings: forebodings.reverse(),
    rest: entries.slice(end + 1),
    doubtful: sure < 0,
  };
}

function lastStandingError(entries: readonly Entry[], patience: number): number {
  const sequel = new Sequel();
  let wrapped = false;
  return entries.findLastIndex((entry) => {
    // A wrapper says that the cause is above it, however far.
    if (isError(entry) && !(wrapped ? sequel.overcame(entry) : sequel.outlived(entry, patience))) return true;
    if (entry.type === "wrapper") wrapped ||= !sequel.outlived(entry, 3);
    if (entry.type === "stopped") wrapped = false;
    sequel.add(entry);
    return false;
  });
}
