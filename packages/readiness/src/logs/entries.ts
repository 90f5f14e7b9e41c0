import { isBar } from "./lines.js";
import type { Line } from "./prefixes.js";
import type { Match, Matcher } from "./signatures.js";

/** A line with what it is known to mean. */
export interface Said {
  readonly text: string;
  readonly match: Match | undefined;
}

/** A message: its first line, and those that carry on from it, without stack frames. */
export type Statement = readonly [Said, ...Said[]];

/** One thing that a program reported. */
export interface Entry {
  readonly type:
    /** An exception with its chain, or a panic. */
    | "exception"
    | "error"
    | "warning"
    | "wrapper"
    | "stopped"
    | "progress"
    | "waiting"
    | "ready"
    /** Shows that the program went on with its work. */
    | "activity"
    | "served"
    /** Shows nothing: clean-up, usage text, or a line without a level. */
    | "other"
    | "harmless";
  readonly process: string;
  /** Several for a chain of exceptions, the first cause first. */
  readonly statements: readonly [Statement, ...Statement[]];
}

interface Growing extends Entry {
  type: Entry["type"];
  readonly statements: [[Said, ...Said[]], ...[Said, ...Said[]][]];
}

interface Traceback {
  type: "exception" | "error" | "warning" | "harmless";
  /** What stood before its heading. A prefix of an unknown form shows by standing before each of its lines. */
  readonly margin: string;
  lastFrame?: string;
}

/** Where one process is in its output. The lines of several interleave. */
interface Writer {
  /** Its last entry, and the line that began that entry's last statement. */
  last?: { readonly entry: Growing; readonly line: Line } | undefined;
  /** Frames have come, and their exception has not. */
  traceback?: Traceback | undefined;
  /** The next exception belongs to this one's chain. */
  chain?: Growing | undefined;
}

const tracebackStart = /Traceback \(most recent call last\)|^ +File "[^"]+", line \d/;
const nestedTraceback = /^ +File "[^"]+", line \d+, in /;
const chainLink = /^(?:During handling of the above exception|The above exception was the direct cause)/;
/** Python draws a group of exceptions in a box. */
const groupMargin = /^ {2,}\| /;

const frame =
  /^\s+(?:at |File "|raise |[\^~]+$|\.\.\. \d+ more|\d+: +(?:0x|[\w<]+::)|@ +0x)|^\s*(?:frame )?#\d+|^\s*\d+ +0x|^\t\S+:\d+|^goroutine \d+ |^created by |^[\w./-]+\.[\w(][\w().*[\]-]*(?:\([^()]*\))?$|^panic\(|^Exception raised from |^[│╭╰]|^(?:Current t|T)hread 0x|^Extension modules: |^stack backtrace:|^note: run with /;

const exceptionName =
  /^(?:Uncaught |Caused by: |Exception in thread "[^"]*" )?[\w.$]*(?:Error|Exception)(?:\([\w.]+\))?(?: \[\w+\])?: /;
/** After frames, whatever looks like a name is the exception. */
const anyName = /^[A-Za-z_][\w.]*(?:\([\w.]+\))?(?::|$)/;
const crash =
  /^(?:panic: |fatal error: (?!.*No such file)|thread '.{0,200} panicked at|terminate called |Fatal Python error|SIG[A-Z]{3,4}: )|\b(?:Segmentation fault|Illegal instruction|Bus error)\b/;

/** Not as the name of a setting or a flag, and not as a count of none. */
const errorWords =
  /(?<![\w./-]|\b(?:no|0|without|on) )(?:errors?|fatal|failed|failure|exception|cannot|can't|could not|couldn't|unable to|not found|no such|denied|refused|invalid|illegal|unsupported|not supported|not permitted|unrecognized|unknown (?:flag|option|command|argument)|unexpected|unbound variable|unavailable|timed out|timeout(?!:? ?\d)|missing|is required|must be|not set|undefined|does not exist|already in use|out of memory|assertion|mismatch|incompatible|do(?:es)?(?:n't| not) match)(?![\w=/-]|["']:|\.\w)/i;

const windingDown =
  /\b(?:shut(?:ting)? ?down|stop|terminat|clean|exit|clos(?:e|ing)|unload|unmount|kill|abort|cancel|drain|finished server|waiting for|destroy|releas|dump|retry|signal|in-flight|disconnect|graceful|[du][en]register|revok|remov|delet|tear(?:ing)? ?down|flush)|" 5\d\d /i;

const servedRequest = /\bPOST \/\S{0,200} (?:HTTP\/[\d.]{1,3}" )?20\d\b/;

const mostContinuations = 12;

/** Groups lines into what they report, in order. */
export function entriesOf(lines: readonly Line[], matcher: Matcher): Entry[] {
  const entries: Growing[] = [];
  const writers = new Map<string, Writer>();
  let previous = "";

  for (const whole of lines) {
    const line = { ...whole, text: whole.text.replace(groupMargin, "") };
    if (line.text.trim() === "") continue;
    // Many loggers name the process only on a message's first line.
    const carriesOn = line.prefix === "" && !writers.get("")?.traceback && !isBar(line.text);
    const process = carriesOn && writers.get(previous)?.traceback ? previous : line.process;
    const writer = writers.get(process) ?? {};
    writers.set(process, writer);
    const { margin = "" } = writer.traceback ?? {};
    const text = line.text.startsWith(margin) ? line.text.slice(margin.length) : line.text;
    const entry = take({ ...line, text, process }, { text, match: matcher(text) }, writer);
    if (entry) entries.push(entry);
    // The rest of an exception's message is as bare as its frames were.
    if (process !== line.process && !writer.traceback) writers.set("", { ...writer });
    if (process !== "" || line.prefix !== "") previous = isBar(line.text) ? previous : process;
  }
  return withoutRedrawnBars(entries);
}

/** A bar is drawn again below whatever else is written, which shows no progress. */
function withoutRedrawnBars(entries: readonly Entry[]): Entry[] {
  let reached: string | undefined;
  return entries.filter(({ type, statements: [[{ text }]] }) => {
    if (type !== "progress") return true;
    const before = reached;
    reached = isBar(text) && text.includes("%") ? text.slice(0, text.indexOf("%")) : undefined;
    return reached === undefined || reached !== before;
  });
}

/** Gives an entry if the line begins one. */
function take(line: Line, said: Said, writer: Writer): Growing | undefined {
  const { text } = line;
  const { last, traceback, chain } = writer;
  if (chainLink.test(text)) {
    writer.chain = last?.entry;
    return undefined;
  }
  // Ray puts the remote traceback, which has the cause, into the message of its own exception.
  if (!traceback && last?.entry.type === "exception" && nestedTraceback.test(text)) writer.chain ??= last.entry;
  if (tracebackStart.test(text))
    writer.traceback ??= {
      type: typeOfTraceback(line, writer),
      margin: text.slice(0, Math.max(0, text.indexOf("Traceback ("))),
    };
  if (writer.traceback && (/^\s/.test(text) || tracebackStart.test(text))) {
    if (said.match?.signature.type === "harmless") writer.traceback.type = "harmless";
    if (/^ +File "/.test(text)) writer.traceback.lastFrame = text;
    return undefined;
  }

  const raised = traceback && anyName.test(text) && !isBar(text) ? traceback.type : undefined;
  if (!raised && frame.test(text)) return undefined;
  const type = typeOf(line, said, raised);
  if (!raised && last && continues(last.entry, last.line, line, type)) {
    last.entry.statements.at(-1)?.push(said);
    return undefined;
  }
  if (raised) writer.traceback = writer.chain = undefined;

  const cause = raised ? chain : text.startsWith("Caused by: ") ? last?.entry : undefined;
  if (cause) {
    cause.statements.push([said]);
    if (cause.type === "wrapper" || type === "stopped" || type === "harmless") cause.type = type;
    writer.last = { entry: cause, line };
    return undefined;
  }
  const entry: Growing = { type, process: line.process, statements: [[said]] };
  // An exception without a message is told by its place.
  if (raised && traceback?.lastFrame && !text.includes(":"))
    entry.statements[0].push({ text: traceback.lastFrame, match: undefined });
  writer.last = { entry, line };
  return entry;
}

/** A program goes on after an exception that it logs as a warning, or that ends only a thread. */
function typeOfTraceback({ level }: Line, { last }: Writer): Traceback["type"] {
  const heading = last?.line.text ?? "";
  if (heading.startsWith("Exception ignored ")) return "harmless";
  if (last?.entry.type === "harmless" && level !== undefined && level === last.line.level) return "harmless";
  if (level === "warning") return "warning";
  return heading.startsWith("Exception in thread ") ? "error" : "exception";
}

function typeOf({ text, level }: Line, { match }: Said, raised: Entry["type"] | undefined): Entry["type"] {
  const signature = match?.signature;
  // The shell's trace of a command is not its outcome.
  if (/^\++ /.test(text)) return "other";
  if (raised === "harmless" || level === "debug") return "harmless";
  if (signature?.type === "harmless" || signature?.type === "stopped") return signature.type;
  const mild = level === "info" || level === "warning";
  if (signature?.type === "wrapper") return mild && !raised ? "other" : "wrapper";
  if (raised) return raised;
  if (signature?.type === "fault" && signature.atAnyLevel) return "error";
  if (!mild && (crash.test(text) || (exceptionName.test(text) && !text.startsWith("Error: ")))) return "exception";
  if (level === "error" || (!mild && signature?.type === "fault")) return "error";
  if (level === "warning" && (!signature || signature.type === "fault")) return "warning";
  if (!mild && !/^\s/.test(text) && errorWords.test(text)) return "error";
  if (signature && signature.type !== "fault") return signature.type;
  if (isBar(text)) return "progress";
  if (servedRequest.test(text)) return "served";
  return level === "info" && !windingDown.test(text) ? "activity" : "other";
}

function continues(entry: Entry, first: Line, line: Line, type: Entry["type"]): boolean {
  const statement = entry.statements.at(-1) ?? entry.statements[0];
  if (statement.length > mostContinuations || !["error", "warning", "other"].includes(type)) return false;
  if (!["exception", "error", "warning"].includes(entry.type)) return false;
  if (line.prefix !== "" && (line.prefix !== first.prefix || line.prefix.length === 1)) return false;
  if (line.prefix !== "" && type === "error" && entry.type !== "exception" && !/^\s/.test(line.text)) return false;
  const leadsOn = statement.at(-1)?.text.endsWith(":") === true || line.text === "Caused by:";
  return entry.type === "exception" || leadsOn || /^\s/.test(line.text);
}

export function isWindingDown(text: string): boolean {
  return windingDown.test(text);
}

export function soundsLikeError(text: string): boolean {
  return errorWords.test(text);
}
