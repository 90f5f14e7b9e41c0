import { isRecord } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";
import { utf8ToBytes } from "@noble/hashes/utils";
import { haveSameItems } from "../core/long-lists.js";
import { quoted } from "../core/text.js";
import { maskSecrets } from "./mask.js";
import { readLog } from "./read-log.js";
import type { Reading } from "./read-log.js";
import { matcherFor } from "./signatures.js";
import type { Matcher } from "./signatures.js";
import { wellKnownFaults } from "./well-known-faults.js";
import { wellKnownLines } from "./well-known-lines.js";

/** With `FallbackToLogsOnError` the kubelet takes the log's last 2,048 bytes, wherever in a line that falls. */
const fallbackBytes = 2048;

function isCut(text: string): boolean {
  return text.trimEnd().includes("\n") && utf8ToBytes(text).length >= fallbackBytes;
}

export function readTerminationMessage(text: string, matcher: Matcher, failed: boolean): Reading {
  return readLog({ text, truncated: isCut(text) }, matcher, failed);
}

/** An object as it may be kept: a pod's termination messages are masked. It is copied only if that changes one. */
export function withMaskedTerminations(object: KubeObject): KubeObject {
  // A controller that deletes a pod may print how its container ended.
  if (
    object.kind === "Event" &&
    typeof object.message === "string" &&
    object.message.includes("ContainerStateTerminated{")
  )
    return { ...object, message: maskSecrets(object.message) };
  return object.kind === "Pod" ? (maskedAt(object, 0) as KubeObject) : object;
}

const pathsToMessages = [
  ["status"],
  ["initContainerStatuses", "containerStatuses"],
  ["state", "lastState"],
  ["terminated"],
  ["message"],
];

function maskedAt(value: unknown, depth: number): unknown {
  const keys = pathsToMessages[depth];
  // Half a line may hold half a secret, which no pattern knows.
  if (!keys)
    return typeof value === "string" ? maskSecrets(isCut(value) ? value.slice(value.indexOf("\n")) : value) : value;
  if (Array.isArray(value)) {
    const items = value.map((item) => maskedAt(item, depth));
    return haveSameItems(items, value) ? value : items;
  }
  if (!isRecord(value)) return value;
  let result = value;
  for (const key of keys) {
    const masked = maskedAt(value[key], depth + 1);
    if (masked !== value[key]) result = { ...result, [key]: masked };
  }
  return result;
}

const wellKnown = [...wellKnownFaults, ...wellKnownLines];

/** A termination message as a verdict may quote it: masked, and if it is the end of a log, only the lines that decide. */
export function terminationGist(message: string | undefined): string {
  if (message === undefined) return "";
  if (message.length < 500 && message.trim().split("\n").length <= 3) return quoted(maskSecrets(message));
  return quoted(readTerminationMessage(message, matcherFor(wellKnown), true).lines.join("\n"));
}
