import type { Write } from "@muster/controllers";
import { isRecord } from "@muster/predicates";
import { toYaml } from "@muster/rendering/yaml";
import { structuredPatch } from "diff";
import { counterpartsIn, withoutSecrets } from "./secrets.js";

/** Comparing costs the square of the difference. Past this it is no easier to read than the two texts whole. */
const mostEdits = 2000;

/** The fields that a write sets, before and after, as lines of YAML that start with `+`, `-` or a space. */
export function diffOf(write: Write, current: unknown): string {
  if (write.type === "delete") return "";
  const body = JSON.stringify(write.type === "patch" ? write.patch : write.object);
  // As kubectl diff does, it leaves out who owns which field.
  const wanted: unknown = JSON.parse(body, (key, value: unknown) => (key === "managedFields" ? undefined : value));
  const before = current === undefined ? undefined : sameFields(wanted, current);
  const from = yamlOf(withoutSecrets(before));
  const to = yamlOf(withoutSecrets(withoutNulls(wanted), before));
  const hunks = structuredPatch("", "", from, to, "", "", { context: 3, maxEditLength: mostEdits })?.hunks;
  if (!hunks) return from.replace(/^(?=.)/gm, "-") + to.replace(/^(?=.)/gm, "+");
  return hunks.map(({ lines }) => `${lines.join("\n")}\n`).join(" ...\n");
}

function yamlOf(value: unknown): string {
  return isRecord(value) && Object.keys(value).length > 0 ? toYaml(value) : "";
}

/** What the server or others have added is not Muster's change. An item of a list that is left out is. */
function sameFields(wanted: unknown, current: unknown): unknown {
  if (Array.isArray(wanted) && Array.isArray(current)) {
    const counterpart = counterpartsIn(wanted);
    return current.map((item, at) => sameFields(counterpart(item, at), item));
  }
  if (!isRecord(wanted) || !isRecord(current)) return current;
  const shared = Object.keys(wanted).filter((key) => Object.hasOwn(current, key));
  const fields = shared.map((key) => [key, sameFields(wanted[key], current[key])] as const);
  // A map that has none of the wanted keys is not therefore empty, and must not be shown so.
  return Object.fromEntries(fields.filter(([key, field]) => !isEmpty(field) || isEmpty(wanted[key])));
}

function isEmpty(value: unknown): boolean {
  return isRecord(value) && Object.keys(value).length === 0;
}

/** In a merge patch, null removes the field. */
function withoutNulls(value: unknown): unknown {
  if (!isRecord(value)) return value;
  const kept = Object.entries(value).filter(([, field]) => field !== null);
  return Object.fromEntries(kept.map(([key, field]) => [key, withoutNulls(field)]));
}
