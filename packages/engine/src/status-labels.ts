import { keyOf } from "@muster/predicates";
import type { Recorder } from "@muster/predicates";
import { basicsOf, ifVisible, LabelledNamespace } from "@muster/readiness/rules";

type Labels = Readonly<Record<string, string>>;

/** Each key's value on the object, or else on its namespace. Undefined if neither has any. */
export function statusLabels(
  keys: readonly string[],
  own: Labels,
  namespace: string,
  recorder: Recorder,
): Labels | undefined {
  if (keys.length === 0) return undefined;
  const { labels } = basicsOf(LabelledNamespace);
  // Whatever the coverage: a cluster that is cut off keeps its last labels, so that its alerts keep their routes.
  const object = recorder.object(labels, keyOf({ namespace: "", name: namespace }));
  const inherited = (object && ifVisible(() => labels.project(object).metadata.labels)) ?? {};
  const found = keys.flatMap((key): [string, string][] => {
    const value = [own, inherited].find((some) => Object.hasOwn(some, key) && some[key] !== "")?.[key];
    return value === undefined ? [] : [[key, value]];
  });
  return found.length > 0 ? Object.fromEntries(found) : undefined;
}
