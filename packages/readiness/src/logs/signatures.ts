export interface TextMatch {
  /** A line fits if it holds one of these, in any case. `…` stands for up to 200 characters. */
  readonly match: readonly string[];
  /** A line that holds one of these does not fit after all. */
  readonly unless?: readonly string[];
}

/** A well-known fault. */
export interface FaultSignature extends TextMatch {
  readonly type: "fault";
  /** Stable CamelCase. */
  readonly class: string;
  /** What to do, as a sentence without its full stop. */
  readonly remedy: string;
  /** The pod would run on another node. */
  readonly ofNode?: boolean;
  /** Classes whose messages this fault brings with it. Otherwise the first in the log wins. */
  readonly beats?: readonly string[];
  /** Often follows from some other error, as a lost connection does. Any error before it wins, and any other class. */
  readonly secondary?: boolean;
  /** The program logs it as a warning, or as mere information. */
  readonly atAnyLevel?: boolean;
}

/** A step of starting up. An error before it was survived. */
export interface ProgressSignature extends TextMatch {
  readonly type: "progress" | "waiting";
  /** Such as `loading weights`. */
  readonly stage: string;
}

export interface PlainSignature extends TextMatch {
  readonly type:
    /** It has started. Every error before was survived. */
    | "ready"
    /** Looks like an error and is none. In a traceback's frame, it goes for the whole traceback. */
    | "harmless"
    /** Says only that something above failed. */
    | "wrapper";
}

/** The process was told to stop, or killed. That is no fault of its own, and gets no class. */
export interface StopSignature extends TextMatch {
  readonly type: "stopped";
  readonly remedy?: string;
}

/** What a well-known line of a log means. */
export type LogSignature = FaultSignature | ProgressSignature | PlainSignature | StopSignature;

export interface Match {
  readonly signature: LogSignature;
  /** Where in the line. */
  readonly index: number;
}

/** Finds what a line means. If it fits several: harmless before all, then the fault that beats the others. */
export type Matcher = (text: string) => Match | undefined;

const precedence: readonly LogSignature["type"][] = [
  "harmless",
  "fault",
  "stopped",
  "wrapper",
  "ready",
  "waiting",
  "progress",
];

const matchers = new WeakMap<readonly LogSignature[], Matcher>();

export function matcherFor(signatures: readonly LogSignature[]): Matcher {
  const matcher = matchers.get(signatures) ?? createMatcher(signatures);
  matchers.set(signatures, matcher);
  return matcher;
}

function createMatcher(signatures: readonly LogSignature[]): Matcher {
  const compiled = signatures
    .toSorted((a, b) => precedence.indexOf(a.type) - precedence.indexOf(b.type))
    .map((signature) => ({ signature, match: patternOf(signature.match), unless: patternOf(signature.unless ?? []) }));
  return (text) => {
    const lowered = text.toLowerCase();
    let best: Match | undefined;
    for (const { signature, match, unless } of compiled) {
      if (best && !beats(signature, best.signature)) continue;
      const index = lowered.search(match);
      if (index >= 0 && !unless.test(lowered)) best = { signature, index };
    }
    return best;
  };
}

export function beats(one: LogSignature, other: LogSignature): boolean {
  if (one.type !== "fault" || other.type !== "fault") return false;
  return one.beats?.includes(other.class) === true || (other.secondary === true && one.secondary !== true);
}

/** Fragments and not regular expressions, so that no signature can make reading slow. */
function patternOf(fragments: readonly string[]): RegExp {
  const escaped = fragments
    .filter((fragment) => fragment !== "")
    .map((fragment) => fragment.toLowerCase().replace(/[\\^$.*+?()[\]{}|]/g, String.raw`\$&`));
  return new RegExp(escaped.map(withGaps).join("|") || "(?!)");
}

/** Each gap ends at the first place that fits: a look-ahead is never tried again. */
function withGaps(fragment: string, number: number): string {
  const [first = "", ...rest] = fragment.split("…");
  return (
    first + rest.map((part, at) => String.raw`(?=(?<g${number}_${at}>.{0,200}?${part}))\k<g${number}_${at}>`).join("")
  );
}
