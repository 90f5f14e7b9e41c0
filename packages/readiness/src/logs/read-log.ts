import { joined } from "../core/text.js";
import { finalBurst } from "./burst.js";
import type { Burst } from "./burst.js";
import { entriesOf, isWindingDown, soundsLikeError } from "./entries.js";
import type { Entry, Said, Statement } from "./entries.js";
import { linesOf } from "./lines.js";
import type { LogTail } from "./lines.js";
import { maskSecrets } from "./mask.js";
import { quote, quoteLimits } from "./quote.js";
import { beats } from "./signatures.js";
import type { FaultSignature, Matcher } from "./signatures.js";

/** What a log says about why its container is not ready. It holds no secret. */
export interface Reading {
  /** The few lines that decide, in the log's order. */
  readonly lines: readonly string[];
  /** They show an error, and are not merely the last thing said. */
  readonly erred: boolean;
  readonly fault?: FaultSignature | undefined;
  /** What to do about the way in which it was stopped. */
  readonly remedy?: string | undefined;
  /** How far it has come, if it shows no error: `loading weights, 63 %`. */
  readonly progress?: string | undefined;
}

/** `failed`: the process ended with an error of its own. Not so if it still runs, or was killed. */
export function readLog(tail: LogTail, matcher: Matcher, failed: boolean): Reading {
  const entries = entriesOf(linesOf(tail), matcher);
  const burst = finalBurst(entries, failed);
  const { byWorth, ...reading } = decidingLines(burst) ?? lastWords(entries, failed);
  return { ...reading, lines: quote(byWorth, entries.flatMap(allSaidIn)) };
}

/** For lines that an earlier reading chose. They are all kept, and only their remedy or progress is looked up. */
export function readExcerpt(
  excerpt: { readonly class: string; readonly lines: readonly string[] },
  matcher: Matcher,
): Reading {
  const said = excerpt.lines
    .slice(0, quoteLimits.lines)
    .map(maskSecrets)
    .map((text) => ({ text, match: matcher(text) }));
  const { erred, progress } = readLog({ text: said.map(({ text }) => text).join("\n") }, matcher, false);
  const fault = said
    .map(({ match }) => match?.signature)
    .find((one): one is FaultSignature => one?.type === "fault" && one.class === excerpt.class);
  return { lines: quote(said), erred: erred || fault !== undefined, fault, progress };
}

type Choice = Omit<Reading, "lines"> & { readonly byWorth: readonly Said[] };

function allSaidIn({ statements }: Entry): Said[] {
  return statements.flat();
}

interface Clue {
  readonly entry: Entry;
  readonly said: Said;
  readonly fault: FaultSignature;
}

function cluesIn(entries: readonly Entry[]): Clue[] {
  return entries.flatMap((entry) =>
    allSaidIn(entry).flatMap((said) => {
      const fault = said.match?.signature;
      return fault?.type === "fault" ? [{ entry, said, fault }] : [];
    }),
  );
}

function decidingLines(burst: Burst): Choice | undefined {
  const { errors, forebodings, doubtful } = burst;
  const exceptions = errors.filter(({ type }) => type === "exception");
  const first = exceptions.length > 0 ? firstCause(exceptions) : errors[0];
  if (!first) return undefined;
  const upToFirst = errors.slice(0, errors.indexOf(first) + 1);
  const counts = ({ entry, fault }: Clue): boolean =>
    !fault.secondary ||
    first.type !== "exception" ||
    entry === first ||
    (entry.type === "error" && upToFirst.includes(entry));
  const clues = doubtful ? [] : cluesIn(errors).filter(counts);
  if (clues.length > 0) return classified(clues, forebodings, first);

  const last = exceptions.at(-1) ?? errors.at(-1) ?? first;
  const around =
    first.type === "exception" && !doubtful ? beforeException(upToFirst, forebodings) : aroundErrors(burst);
  return {
    erred: true,
    byWorth: [...gistOf(first).slice(0, 3), ...(cluesIn([last]).length > 0 ? [] : gistOf(last).slice(0, 2)), ...around],
  };
}

/** A rank that loses its peer may report before that peer does. */
function firstCause(exceptions: readonly Entry[]): Entry | undefined {
  const [first] = exceptions;
  const isSecondary = (entry: Entry): boolean => cluesIn([entry]).some(({ fault }) => fault.secondary);
  if (!first || first.process === "" || !isSecondary(first)) return first;
  return exceptions.find((entry) => ![first.process, ""].includes(entry.process) && !isSecondary(entry)) ?? first;
}

function classified(clues: readonly Clue[], forebodings: readonly Entry[], first: Entry): Choice {
  const earlier = cluesIn(forebodings);
  const { entry, said, fault } = [...clues, ...earlier].reduce((best, next) =>
    beats(next.fault, best.fault) ? next : best,
  );
  // A warning of the same fault often has the detail that the exception lacks.
  const alike = [...earlier.slice(-1), ...clues]
    .filter((clue) => clue.fault.class === fault.class)
    .map((clue) => clue.said);
  const statement = entry.statements.find((one) => one.includes(said)) ?? [said];
  // A failure to talk says little. Its reason follows a heading, or is in the library's last warning.
  const reasons = fault.secondary
    ? [
        ...statement.filter((_, at) => statement[at - 1]?.text.endsWith(":")).slice(0, 1),
        ...forebodings
          .slice(-1)
          .map(headOf)
          .filter(({ text }) => soundsLikeError(text)),
      ]
    : [];
  const raised = first.type === "exception" ? gistOf(first).slice(0, 1) : [];
  // A script goes on after a step has failed, and stops only at what follows from that.
  const warned = first.type === "exception" ? [] : forebodings.slice(-2).filter(isFailedStep).slice(0, 1).map(headOf);
  const byWorth = new Set([said, statement[0], ...raised, ...alike.slice(0, 2), ...warned]);
  return { erred: true, fault, byWorth: [...[...byWorth].slice(0, 3), ...reasons] };
}

function isFailedStep(entry: Entry): boolean {
  return entry.type === "warning" && /^(?:\w+: )?failed to /i.test(headOf(entry).text);
}

const mostErrorsInCascade = 8;

/** The errors just before an exception may be what it is about, as a compiler's are. Go's panics need no help. */
function beforeException(upToIt: readonly Entry[], forebodings: readonly Entry[]): Said[] {
  const outlived = forebodings.filter(({ type }) => type === "exception").slice(-1);
  const heads = upToIt.slice(-mostErrorsInCascade - 1).map(headOf);
  if (heads.pop()?.text.startsWith("panic: ")) return [];
  // Each layer reports in turn, and the lowest, which knows most, comes first.
  return [...heads.slice(0, 1), ...heads.slice(1).slice(-2), ...outlived.map(headOf)];
}

/** With no exception to go by, the cause may also be a warning before the errors, or a last line that sounds like none. */
function aroundErrors({ errors, forebodings, rest, doubtful }: Burst): Said[] {
  const warned = forebodings.filter((entry) => entry.type !== "warning" || soundsLikeError(headOf(entry).text));
  const words = rest.filter((entry) =>
    (doubtful ? ["other", "activity", "warning"] : ["warning"]).includes(entry.type),
  );
  const lastWord = words.map(headOf).findLast(({ text }) => !isWindingDown(text));
  return [...(lastWord ? [lastWord] : []), ...errors.slice(1, 3).flatMap(gistOf), ...warned.slice(-1).map(headOf)];
}

function headOf({ statements }: Entry): Said {
  return (statements.at(-1) ?? statements[0])[0];
}

/** Of a chain, the first exception is the mechanism and the last is often clearer. */
function gistOf({ statements }: Entry): Said[] {
  const real = statements.filter(([{ match }]) => match?.signature.type !== "wrapper");
  const [first = statements[0], ...others] = real;
  const last = others.at(-1);
  return last ? [...withDetail(last).slice(0, 2), ...withDetail(first)] : withDetail(first);
}

/** Such a line promises more: `1 validation error for ModelConfig`, `Last error:`, or a bare name. */
const leadsOn = /:$|validation errors? for|^terminate called|^[\w.]+$/;

/** A message's first line, and of the rest what it leads on to or what names an error. Advice is left out. */
function withDetail([head, ...rest]: Statement): Said[] {
  const before = (index: number): string => (rest[index - 1] ?? head).text.trim();
  const unbroken = rest.findIndex(({ text }, index) => !isWrapped(before(index), text));
  const promised = rest.filter((_, index) => leadsOn.test(before(index)));
  const detail = new Set([
    ...(unbroken < 0 ? rest : rest.slice(0, unbroken)),
    ...promised.slice(0, 1),
    ...rest.filter(({ text }) => /error[:,]/i.test(text) || isIndentedError(text)),
    ...promised,
  ]);
  return [head, ...[...detail].filter(({ text }) => !text.endsWith(":")).slice(0, 2)];
}

/** A program that fits its output to a terminal breaks a sentence over lines. */
function isWrapped(line: string, next: string): boolean {
  return line.length > 60 && line.length < 160 && /[a-z,]$/.test(line) && /^\s*[a-z`'"]/.test(next);
}

function isIndentedError(text: string): boolean {
  return /^\s/.test(text) && soundsLikeError(text);
}

/** With no error to show: how far it had come, and how it ended. */
function lastWords(entries: readonly Entry[], failed: boolean): Choice {
  const sinceReady = entries.slice(
    Math.max(
      0,
      entries.findLastIndex(({ type }) => type === "ready"),
    ),
  );
  const step = sinceReady.findLast(({ type }) => ["progress", "waiting", "ready"].includes(type));
  const after = step ? sinceReady.slice(sinceReady.indexOf(step) + 1) : sinceReady;
  const end = after.find(({ type }) => type === "stopped") ?? after.find(({ type }) => type === "wrapper");
  const spoken = (end ? after.slice(0, after.indexOf(end)) : after).filter(
    ({ type }) => type !== "harmless" && type !== "served",
  );

  // A process that fails straight after a warning of a known fault has failed of it.
  const [clue] = failed ? cluesIn(spoken.slice(-1).filter(({ type }) => type === "warning")) : [];
  if (clue) return { erred: true, fault: clue.fault, byWorth: [clue.said] };

  // Clean-up comes after the reason for it.
  const beforeCleanUp = spoken.slice(0, spoken.findLastIndex((entry) => !isWindingDown(headOf(entry).text)) + 1);
  const lastOnes = failed && !end ? [...new Set([...beforeCleanUp.slice(-2), ...spoken.slice(-2)])] : spoken.slice(-1);
  const chosen = [end, step?.type === "ready" && spoken.length > 0 ? undefined : step, ...lastOnes];
  const stop = end && headOf(end).match?.signature;
  return {
    erred: false,
    remedy: stop?.type === "stopped" ? stop.remedy : undefined,
    progress: step && progressAt(step),
    byWorth: chosen.flatMap((entry) => (entry ? [headOf(entry)] : [])),
  };
}

function progressAt({ statements: [[{ text, match }]] }: Entry): string | undefined {
  const signature = match?.signature;
  const percent = /(?<![\d.])(\d{1,3})(?:\.\d+)?%/.exec(text)?.[1];
  return joined(", ", signature && "stage" in signature && signature.stage, percent && `${percent} %`) || undefined;
}
