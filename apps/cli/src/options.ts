import { parseDuration } from "@muster/api/fleet";
import { controllerNames } from "@muster/controllers/settings";
import type { ControllerName } from "@muster/controllers/settings";
import { namespacePattern } from "@muster/fleet/policy";
import type { Config, PolicyFlags } from "@muster/fleet/policy";
import { InvalidArgumentError, Option } from "commander";
import type { Command } from "commander";
import { clientFlagGiven, withClientFlags } from "./client-flags.js";
import type { ClientOptions } from "./client-flags.js";
import { usageError } from "./exit.js";
import { withHub } from "./hub.js";
import { liveFlags, withInventories } from "./inventory.js";
import type { InventoryFlags } from "./inventory.js";

export interface ConfigOptions extends PolicyFlags {
  /** What the `--config` file says. */
  readonly configuration?: Config;
}

/** Where the clusters are. */
export interface OriginOptions extends ConfigOptions, InventoryFlags {
  readonly filename?: readonly string[];
  readonly example?: boolean;
  /** Whether the logs of root causes may be read. */
  readonly logs?: boolean;
  readonly now?: Date | "latest";
}

export interface SourceOptions extends OriginOptions, ClientOptions {
  readonly server?: string;
  readonly cluster?: readonly string[];
  readonly clusterSelector?: string;
}

export interface QueryOptions extends SourceOptions {
  readonly namespace?: string;
  readonly output?: "json" | "yaml" | "wide";
}

const originsHeading = "Where the objects come from (by default, the current kubeconfig context):";

export function withOrigins(command: Command): Command {
  command
    .optionsGroup(originsHeading)
    .addOption(
      new Option("-f, --filename <path>", "a dump: a file, a folder (one cluster) or - (repeatable)")
        .argParser(collect)
        .conflicts(liveFlags),
    )
    .addOption(new Option("--example", "the bundled example fleet").conflicts(["filename", ...liveFlags]))
    .option("--now <time>", "with dumps: judge at this RFC 3339 time, or at the latest in the dump", moment)
    .hook("preAction", () => {
      const { now, filename, example } = command.opts<OriginOptions>();
      if (now && !filename && !example) throw usageError("--now needs a dump: a live cluster is judged as it is now");
    })
    .option("--kubeconfig <file>", "the kubeconfig file")
    .option("--context <name>", "a kubeconfig context (repeatable)", collect)
    .addOption(new Option("--all-contexts", "every kubeconfig context").conflicts("context"));
  return withHub(withInventories(command));
}

function moment(text: string): Date | "latest" {
  if (text === "latest") return text;
  const [, day = ""] = /^(\d{4}-\d\d-\d\d)[T ]\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)$/i.exec(text) ?? [];
  const time = new Date(text.toUpperCase().replace(" ", "T"));
  // A Date takes 30 February for a day in March.
  if (day && !Number.isNaN(time.getTime()) && new Date(day).toISOString().startsWith(day)) return time;
  throw new InvalidArgumentError("It must be latest, or a time with its zone, such as 2026-03-01T12:00:00Z.");
}

export function withSources(command: Command): Command {
  withOrigins(command)
    .optionsGroup(originsHeading)
    .addOption(new Option("--server <host:port>", "a running Muster").conflicts(["filename", "example", ...liveFlags]))
    .option("--cluster <name>", "only this cluster (repeatable)", collect);
  return withClientFlags(command).hook("preAction", () => {
    const flag = clientFlagGiven(command);
    if (flag !== undefined && command.getOptionValue("server") === undefined)
      throw usageError(`${flag} needs --server`);
  });
}

export function withConfig(command: Command): Command {
  return command
    .addOption(new Option("--config <file>", "Muster's configuration").helpGroup("Options:"))
    .hook("preAction", async () => {
      const { config } = command.opts<{ config?: string }>();
      const configuration =
        config === undefined ? undefined : await (await import("@muster/fleet/config")).readConfig(config);
      if (configuration) command.setOptionValue("configuration", configuration);
      checkControllers(command, configuration?.controllers ?? controllerNames);
    });
}

/** Only now, since plug-ins add controllers. A server knows its own. */
function checkControllers(command: Command, known: readonly string[]): void {
  if (command.getOptionValue("server") !== undefined) return;
  for (const option of command.options.filter(({ parseArg }) => parseArg === controllerList)) {
    const names = command.getOptionValue(option.attributeName()) as readonly string[] | undefined;
    const unknown = names?.find((name) => !known.includes(name));
    if (unknown === undefined) continue;
    throw usageError(
      `--${option.name()}: no controller ${JSON.stringify(unknown)}. The controllers are ${known.join(", ")}.`,
    );
  }
}

export function operandNamespaceOption(): Option {
  return new Option("--operand-namespace <name>", "where a GPUCluster's operands go").argParser(namespaceName);
}

export function namespaceName(name: string): string {
  if (namespacePattern.test(name)) return name;
  throw new InvalidArgumentError("It must be the name of a namespace.");
}

/** Separated by commas, or given one by one. */
export function controllerList(text: string, earlier: readonly ControllerName[] = []): ControllerName[] {
  const names = text
    .split(",")
    .map((name) => name.trim())
    .filter(Boolean);
  return [...earlier, ...names];
}

export function clusterSelectorOption(): Option {
  return new Option("--cluster-selector <labels>", "only clusters with these labels")
    .conflicts("cluster")
    .helpGroup("Options:");
}

export function withNamespace(command: Command): Command {
  return command
    .option("-n, --namespace <name>", "only this namespace")
    .option("-A, --all-namespaces", "all namespaces (the default; overrides -n)")
    .hook("preAction", () => {
      if (command.getOptionValue("allNamespaces")) command.setOptionValue("namespace", undefined);
    });
}

export function noLogsOption(): Option {
  return new Option("--no-logs", "do not read the logs of root causes");
}

export function logLevelOption(): Option {
  return new Option("--log-level <level>", "JSON logs on standard error")
    .choices(["debug", "info", "warn", "error", "silent"])
    .default("info");
}

export function outputOption(...formats: readonly string[]): Option {
  return new Option("-o, --output <format>", "output format").choices(formats);
}

export function examples(...lines: readonly string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}

export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError("It must be a whole number above 0.");
  return Number(text);
}

/** Timers overflow a little later. */
const longestMs = 576 * 3_600_000;

/** As kubectl takes it: `90s`, `10m`, `1h30m`, or `0`. */
export function durationMs(text: string): number {
  const ms = parseDuration(text);
  if (ms === undefined) throw new InvalidArgumentError("It must be a duration such as 90s, 10m or 1h30m.");
  if (ms > longestMs) throw new InvalidArgumentError("It may be at most 576h.");
  return ms;
}

/** `KIND`, `KIND/NAME`, or `KIND NAME`. */
export function parseObject(
  first: string,
  second: string | undefined,
): { readonly kind: string; readonly name?: string } {
  const [kind = "", name, ...rest] = [...first.split("/"), ...(second === undefined ? [] : [second])];
  if (/\.(ya?ml|json)$/.test(kind))
    throw usageError(`${kind} is no kind; give each file its own -f, or name their folder`);
  if (kind.includes(",")) throw usageError("name one kind at a time");
  if (first.includes("/") && second?.includes("/")) throw usageError("name one object at a time");
  if (kind === "" || name === "" || rest.length > 0) {
    throw usageError(
      `${JSON.stringify([first, second].join(" ").trim())} is not of the form KIND/NAME, such as dgd/chat`,
    );
  }
  return { kind, name };
}
