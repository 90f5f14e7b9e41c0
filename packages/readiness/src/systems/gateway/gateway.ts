import { byType } from "@muster/predicates";
import { judge, ready } from "../../authoring.js";
import { conditionFields, isRefusal, unmet } from "./conditions.js";
import { Gateway } from "./kinds.js";

const gatewayFields = Gateway.select({
  status: { conditions: byType({ Accepted: conditionFields, Programmed: conditionFields, Ready: conditionFields }) },
});

/** A cloud takes minutes to make a load balancer. */
const addressMs = 300_000;

export const gatewayJudge = judge(gatewayFields, (gateway, view) => {
  // Early controllers wrote Ready where later ones write Programmed.
  const { Accepted, Ready, Programmed = Ready } = gateway.status.conditions;
  const findings = [unmet("Accepted", Accepted, gateway), unmet("Programmed", Programmed, gateway)];
  const finding = findings.find(isRefusal) ?? findings.find(Boolean);
  if (!finding) return ready("Programmed", "accepted and programmed", { since: Programmed?.lastTransitionTime });
  const awaitsAddress = finding.reason === "AddressNotAssigned" && !view.passed(finding.since, addressMs);
  return awaitsAddress ? { ...finding, state: "progressing" } : finding;
});
