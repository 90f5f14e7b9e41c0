import { parseDuration } from "@muster/api/fleet";
import { isHttpUrl, urlForm } from "@muster/fleet/policy";
import type { AlertSettings } from "@muster/operator";
import { usageError } from "./exit.js";
import type { ConfigOptions } from "./options.js";

export interface AlertFlags extends ConfigOptions {
  readonly alertmanager?: readonly string[];
}

/** Undefined without an Alertmanager. The URLs are checked here, since Commander's error would repeat a password. */
export function alertSettings({ alertmanager, configuration }: AlertFlags): AlertSettings | undefined {
  const { alertmanagers: configured = [], for: wait = "", startingFor = "", ...rest } = configuration?.alerts ?? {};
  // One from a Secret often ends in a newline.
  const alertmanagers = alertmanager?.map((url) => url.trim()) ?? configured;
  if (!alertmanagers.every(isHttpUrl)) throw usageError(`--alertmanager ${urlForm}`);
  if (alertmanagers.length === 0) return undefined;
  const waits = { forMs: parseDuration(wait), startingForMs: parseDuration(startingFor) };
  return { ...rest, ...waits, alertmanagers, statusLabels: configuration?.statusLabels };
}

/** The page's own address, unless it listens on all of them and so has none to link to. */
export function linkable(page: string | undefined): string | undefined {
  return page !== undefined && !["0.0.0.0", "[::]"].includes(new URL(page).hostname) ? page : undefined;
}
