export type Level = "debug" | "info" | "warning" | "error";

/** A line, with what its logger put before it taken apart. */
export interface Line {
  /** With its indentation, which tells a stack frame from a message. */
  readonly text: string;
  readonly level: Level | undefined;
  /** Which process or rank wrote it. Empty if it does not say. */
  readonly process: string;
  /** All that was taken off. Loggers repeat it on each line of one message. */
  readonly prefix: string;
}

const levels: readonly (readonly [Level, RegExp])[] = [
  ["debug", /^(?:d|debug|debu|dbg|trace|verbose)$/i],
  ["info", /^(?:i|info|inf|notice)$/i],
  ["warning", /^(?:w|warn|warning|wrn)$/i],
  ["error", /^(?:e|f|error|erro|err|fatal|fata|ftl|critical|c|crit|emerg|alert|severe|d?panic)$/i],
];

export function levelNamed(word: string | undefined): Level | undefined {
  return word === undefined ? undefined : levels.find(([, names]) => names.test(word))?.[0];
}

const clock = String.raw`\d\d:\d\d:\d\d(?:[.,:]\d{1,9})?(?:Z| ?[+-]\d\d:?\d\d| UTC)?`;
const time = String.raw`(?:(?:\d{2,4}[-/])?\d\d[-/]\d{2,4}[T -])?${clock}`;
const levelWords = "TRACE|DEBUG|DBG|INFO|INF|NOTICE|WARNING|WARN|WRN|ERROR|ERR|FATAL|FTL|CRITICAL|SEVERE";
const level = `(?<level>${levelWords})`;

/** Any of these may come first, in any order. Each takes at most one space after it. */
const prefixes: readonly RegExp[] = [
  String.raw`${time}(?::| -| \|)?(?:\s|$)`,
  // vLLM and Ray: (EngineCore_DP0 pid=271)
  String.raw`\((?<process>[^()]{0,60}pid=\d+)[^()]{0,40}\) ?`,
  String.raw`\[(?<process>rank\d+|default\d+|\d+,\d+)\](?:<std\w+>)?: ?`,
  String.raw`\[(?<process>RANK \d+)\] ?`,
  // SGLang: [2026-08-14 08:22:28 DP0 TP1]
  String.raw`\[${time}(?: (?<process>[A-Z]+\d+(?: [A-Z]+\d+){0,4}))?\] ?`,
  // klog and glog, which PyTorch puts in brackets.
  String.raw`\[?(?<level>[DIWEF])\d{3,4} ${clock} [^\]]{0,200}\] ?`,
  String.raw`\[(?<level>[IWE]) [\w.]{1,60}:\d+\] ?`,
  String.raw`(?<level>[IWEF]) [\w./-]{1,200}:\d+\] ?`,
  String.raw`[\w.-]{1,253}:\d+:\d+ \[\d+\] (?:[\w./]{1,80}:\d+ )?(?=NCCL (?<level>INFO|WARN))`,
  // Ray's C++: [2026-08-14 07:00:02,100 E 41 41] (raylet) main.cc:73:
  String.raw`\[${time} (?<level>[DIWEC]) \d+ \d+\] (?:\([\w.-]{1,40}\) )?[\w.]{1,80}:\d+: {0,2}`,
  // llama.cpp
  String.raw`\d{1,5}\.\d\d\.\d{3}\.\d{3} (?<level>[DIWE]) `,
  // Python's default: ERROR:root:
  String.raw`${level}:[\w.]{1,80}:`,
  // `ERROR: ` reads as part of the message, and stays.
  String.raw` {0,2}${level}(?: {0,5}[-|])?(?:\s|$)`,
  String.raw`(?<level>INFO|DEBUG): {1,5}`,
  String.raw`(?<level>DEBU|INFO|WARN|ERRO|FATA)\[[^\]]{1,40}\] ?`,
  // Brackets that hold a level or a place in the source, and a name before other brackets. Not [Errno 13].
  String.raw`\[(?:${time} )? ?(?<level>${levelWords}|${levelWords.toLowerCase()}|[IWE]|crit|emerg)(?: [^\]]{0,80})?\]:? ?`,
  String.raw`\[?[\w./-]{1,120}\.(?:py|go|cc|cpp|rs):\d+(?:\]|\s(?:--? )?) ?`,
  String.raw`\[[\w.:-]{1,60}\] ?(?=\[(?!Errno))`,
].map((source) => new RegExp(source, "y"));

/** After a time, a logger's name or a process number may stand before the level. */
const loggerName = new RegExp(String.raw`(?:[\w.:[\]-]{1,80} (?:[-|] )?){1,2}(?=${level}\b)`, "y");

/** A level that is part of the sentence. */
const spokenLevel =
  /^\W{0,4}(warning|warn|error|fatal|critical)\b ?[:!\]]|^\S{1,300}:\d+: \w{0,40}(Warning):|^(W|E): /i;

const mostPrefixes = 10;

export function withoutPrefixes(whole: string): Line {
  let at = 0;
  let process = "";
  let found: Level | undefined;
  for (let count = 0; count < mostPrefixes; count++) {
    const match = firstMatch(at > 0 && !found ? [...prefixes, loggerName] : prefixes, whole, at);
    if (!match) break;
    at += match[0].length;
    process ||= match.groups?.process ?? "";
    found = levelNamed(match.groups?.level) ?? found;
  }
  const text = whole.slice(at).trimEnd();
  const [, ...spoken] = spokenLevel.exec(text) ?? [];
  return { text, level: found ?? levelNamed(spoken.find(Boolean)), process, prefix: whole.slice(0, at) };
}

function firstMatch(patterns: readonly RegExp[], text: string, at: number): RegExpExecArray | undefined {
  for (const pattern of patterns) {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) return match;
  }
  return undefined;
}
