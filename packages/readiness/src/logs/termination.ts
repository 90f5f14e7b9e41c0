import { utf8ToBytes } from "@noble/hashes/utils";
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

export function readTerminationMessage(text: string, matcher: Matcher, failed: boolean): Reading {
  const cut = text.trimEnd().includes("\n") && utf8ToBytes(text).length >= fallbackBytes;
  return readLog({ text, truncated: cut }, matcher, failed);
}

const wellKnown = [...wellKnownFaults, ...wellKnownLines];

/** A termination message as a verdict may quote it: masked, and if it is the end of a log, only the lines that decide. */
export function terminationGist(message: string | undefined): string {
  if (message === undefined) return "";
  if (message.length < 500 && message.trim().split("\n").length <= 3) return quoted(maskSecrets(message));
  return quoted(readTerminationMessage(message, matcherFor(wellKnown), true).lines.join("\n"));
}
