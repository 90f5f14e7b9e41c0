import { eachValue } from "@muster/predicates";
import { judge, ready, unknown } from "../../authoring.js";
import { Service } from "./kinds.js";
import { bySelectedPods } from "./selected-pods.js";

const serviceFields = Service.select({ spec: { type: String, selector: eachValue(String) } });

export const serviceJudge = judge(serviceFields, ({ metadata: { namespace, name }, spec }, view) => {
  if (spec.type === "ExternalName") return ready("ExternalName", "is an alias of another host");
  if (Object.keys(spec.selector).length > 0) return bySelectedPods(spec.selector, namespace, view);
  const hint = { kubectl: ["-n", namespace, "get", "endpointslices", `--selector=kubernetes.io/service-name=${name}`] };
  return unknown("NoSelector", "has no selector, and Muster does not read endpoints that others manage", { hint });
});
