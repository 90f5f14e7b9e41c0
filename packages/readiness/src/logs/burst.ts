import { entry as entryIn } from "@muster/predicates";
import type { Entry } from "./entries.js";
import { isBar } from "./lines.js";

/** After this much ordinary work an error is history. An exception takes more, since ranks and threads lag behind. */
const activityToOutlive = { error: 4, exception: 8 };

/** A line without a level may be work, or the rest of the error. */
const weightOfOther = 0.2;

/** What came after some point of a log. */
class Sequel {
  ready = false;
  readonly #all = { activity: 0, progress: false };
  readonly #byProcess = new Map<string, { activity: number; progress: boolean }>();

  add({ type, process, statements: [[{ text }]] }: Entry): void {
    const own = entryIn(this.#byProcess, process, () => ({ activity: 0, progress: false }));
    const weight = type === "activity" || type === "progress" ? 1 : type === "other" ? weightOfOther : 0;
    own.activity += /^\s/.test(text) ? 0 : weight;
    this.#all.activity += /^\s/.test(text) ? 0 : weight;
    // A bar is drawn once more when its process dies.
    own.progress ||= type === "progress" && !isBar(text);
    this.#all.progress ||= type === "progress";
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
    return (this.#byProcess.get(entry.process)?.activity ?? 0) >= patience * activityToOutlive.exception;
  }
}

export interface Burst {
  /** The errors that the program did not get over, in order. */
  readonly errors: readonly Entry[];
  /** Warnings and errors before the last of those, with no progress since. They may name its cause. */
  readonly forebodings: readonly Entry[];
}

function isError({ type }: Entry): boolean {
  return type === "exception" || type === "error";
}

/** `failed`: the process is known to have ended in an error, so some error near the end is likely to be why. */
export function finalBurst(entries: readonly Entry[], failed: boolean): Burst {
  const end = lastStandingError(entries, failed);
  const sequel = new Sequel();
  const errors: Entry[] = [];
  const forebodings: Entry[] = [];
  for (const entry of entries.slice(0, end + 1).reverse()) {
    if (isError(entry) && !sequel.outlived(entry)) errors.push(entry);
    else if ((isError(entry) || entry.type === "warning") && !sequel.overcame(entry)) forebodings.push(entry);
    sequel.add(entry);
  }
  return { errors: errors.reverse(), forebodings: forebodings.reverse() };
}

function lastStandingError(entries: readonly Entry[], failed: boolean): number {
  const sequel = new Sequel();
  let wrapped = false;
  return entries.findLastIndex((entry) => {
    // A wrapper says that the cause is above it, however far.
    if (isError(entry) && !(wrapped ? sequel.overcame(entry) : sequel.outlived(entry, failed ? 3 : 1))) return true;
    if (entry.type === "wrapper") wrapped ||= !sequel.outlived(entry, 3);
    if (entry.type === "stopped") wrapped = false;
    sequel.add(entry);
    return false;
  });
}
