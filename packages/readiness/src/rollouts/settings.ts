// A pod template as a flat list of settings. What may be shown of each is decided here, and nowhere else.
import { isRecord } from "@muster/predicates";
import { joined } from "../core/text.js";
import { masked, maskArguments, maskSecrets } from "../logs/mask.js";
import type { Difference } from "../results.js";
import { fieldAt, textAt } from "./source.js";

export interface Setting extends Pick<Difference, "container" | "field" | "name"> {
  /** To compare. It may be a secret. */
  readonly value: unknown;
  /** To show. Empty if nothing may be. */
  readonly shown: string;
}

type Part = Omit<Setting, "container">;

const probes = ["startupProbe", "readinessProbe", "livenessProbe"];
const placement = [
  ...["affinity", "tolerations", "topologySpreadConstraints"],
  ...["schedulerName", "priorityClassName", "runtimeClassName"],
];
/** Those with settings of their own, and those that say nothing of the revision. */
const coveredInPod = new Set([
  ...["containers", "initContainers", "volumes", "nodeSelector", "resourceClaims", ...placement],
  ...["nodeName", "hostname", "subdomain", "schedulingGates", "ephemeralContainers", "priority", "serviceAccount"],
]);
const coveredInContainer = new Set(["name", "image", "command", "args", "resources", "env", "volumeMounts", ...probes]);

export function settingsOf(template: unknown): Setting[] {
  const spec = fieldAt(template, "spec");
  const containers = [...itemsAt(spec, "containers"), ...itemsAt(spec, "initContainers")];
  const ofPod: Part[] = [
    ...entriesAt(spec, "nodeSelector").map(([key, value]) => plain("placement", `nodeSelector ${key}`, value)),
    ...placement.map((name) => plain("placement", name, fieldAt(spec, name))),
    ...itemsAt(spec, "resourceClaims").map((claim) => ({
      ...plain("resources", `claim ${nameOf(claim)}`, claim),
      shown: textAt(claim, "resourceClaimTemplateName") ?? textAt(claim, "resourceClaimName") ?? "",
    })),
    ...itemsAt(spec, "volumes").map((one): Part => ({
      field: "volume",
      name: nameOf(one),
      value: one,
      shown: sourceOf(one),
    })),
    ...entriesAt(template, "metadata", "annotations").map(([key, value]) => unshown("annotation", key, value)),
    ...othersIn(spec, coveredInPod),
  ];
  return [
    ...containers.flatMap((one) => partsOf(one).map((part) => ({ ...part, container: nameOf(one) }))),
    ...ofPod.map((part) => ({ ...part, container: "" })),
  ].filter(({ value }) => value !== undefined && value !== null);
}

function partsOf(container: unknown): Part[] {
  return [
    plain("image", "", fieldAt(container, "image")),
    ...commandLine("command", itemsAt(container, "command")),
    ...commandLine("args", itemsAt(container, "args")),
    ...["limits", "requests"].flatMap((bound) =>
      entriesAt(container, "resources", bound).map(([name, amount]) => plain("resources", `${bound}.${name}`, amount)),
    ),
    plain("resources", "claims", fieldAt(container, "resources", "claims")),
    ...probes.flatMap((name) => probeParts(name, fieldAt(container, name))),
    ...itemsAt(container, "env").map((variable) => unshown("env", nameOf(variable), variable)),
    ...itemsAt(container, "volumeMounts").map((mount): Part => ({
      field: "mount",
      name: textAt(mount, "mountPath") ?? "",
      value: mount,
      shown: nameOf(mount),
    })),
    ...othersIn(container, coveredInContainer),
  ];
}

/** A variable that a script or a command line sets is still a variable. */
export function maskCommand(text: string): string {
  return maskSecrets(text).replace(/(?<![\w./-])([A-Z_][A-Z0-9_]*=)(?:"[^"]*"?|'[^']*'?|\S+)/g, `$1${masked}`);
}

/** One setting for each flag, and one for the other words. A script for `sh -c` is taken word by word too. */
function commandLine(field: "command" | "args", items: readonly unknown[]): Part[] {
  const words = items.map(compact);
  const whole = flagsOf(words);
  // Names too come from the masked line, since a word inside a secret may look like a flag.
  return [...flagsOf(maskArguments(words).map(maskCommand))].map(([name, values]) => ({
    field,
    name,
    value: whole.get(name) ?? values,
    shown: values.join(" "),
  }));
}

function flagsOf(items: readonly string[]): Map<string, string[]> {
  const flags = new Map<string, string[]>();
  const valuesOf = (flag: string): string[] => flags.get(flag) ?? flags.set(flag, []).get(flag) ?? [];
  let open = "";
  for (const word of items.flatMap((item) => item.match(/\S+/g) ?? []).filter((one) => one !== "\\")) {
    const [, flag, value] = /^(--?[A-Za-z][\w.-]*)(?:=(.*))?$/.exec(word) ?? [];
    if (flag === undefined) {
      valuesOf(open).push(word);
      // A short flag takes one word, as in `python -m vllm serve`. A long one may take several.
      if (!open.startsWith("--")) open = "";
    } else {
      valuesOf(flag).push(...(value === undefined ? [] : [value]));
      open = value === undefined ? flag : "";
    }
  }
  return flags;
}

function probeParts(probe: string, value: unknown): Part[] {
  return entriesAt(value).map(([key, setting]): Part => {
    const name = `${probe}.${key}`;
    if (!isRecord(setting)) return plain("probe", name, setting);
    const command = maskArguments(itemsAt(setting, "command").map(compact)).map(maskCommand).join(" ");
    // Not its headers, which may hold a token.
    const address = `${textAt(setting, "port") ?? ""}${maskSecrets(textAt(setting, "path") ?? "")}`;
    return { field: "probe", name, value: setting, shown: command || (address && `:${address}`) };
  });
}

/** Only what names the source: a driver's options may hold credentials. */
function sourceOf(volume: unknown): string {
  const [type = "", source] = entriesAt(volume).find(([key]) => key !== "name") ?? [];
  const names = ["claimName", "secretName", "name", "reference", "driver", "server", "path", "medium", "sizeLimit"];
  return joined(" ", type, ...names.map((name) => textAt(source, name)));
}

function othersIn(value: unknown, covered: ReadonlySet<string>): Part[] {
  return entriesAt(value).flatMap(([name, field]) => (covered.has(name) ? [] : [unshown("other", name, field)]));
}

function plain(field: Part["field"], name: string, value: unknown): Part {
  return { field, name, value, shown: compact(value) };
}

function unshown(field: Part["field"], name: string, value: unknown): Part {
  return { field, name, value, shown: "" };
}

/** `nvidia.com/gpu.product In H100 H200`: the values alone, which say enough of a term or a toleration. */
function compact(value: unknown): string {
  if (Array.isArray(value)) return value.map(compact).join(value.some(isRecord) ? ", " : " ");
  if (!isRecord(value)) return typeof value === "boolean" ? String(value) : (textAt(value) ?? "");
  const { key, operator, effect, ...rest } = value;
  return joined(" ", ...[key, operator, ...Object.values(rest), effect].map(compact));
}

function nameOf(item: unknown): string {
  return textAt(item, "name") ?? "";
}

export function itemsAt(value: unknown, ...path: readonly string[]): readonly unknown[] {
  const found = fieldAt(value, ...path);
  return Array.isArray(found) ? found : [];
}

function entriesAt(value: unknown, ...path: readonly string[]): [string, unknown][] {
  const found = fieldAt(value, ...path);
  return isRecord(found) ? Object.entries(found) : [];
}
