// What Ray Serve says of the applications on one cluster.
import { eachValue } from "@muster/predicates";
import type { Selected } from "@muster/predicates";
import { compareText, failing, joined, progressing, quoted } from "../../authoring.js";
import type { Finding } from "../../authoring.js";

const serveStatus = { status: String, message: String } as const;
type ServeStatus = Selected<typeof serveStatus>;

export const slotFields = {
  rayClusterName: String,
  applicationStatuses: eachValue({ ...serveStatus, serveDeploymentStatuses: eachValue(serveStatus) }),
} as const;
export type Slot = Selected<typeof slotFields>;
type Application = Slot["applicationStatuses"][string];

function hasFailed({ status }: ServeStatus): boolean {
  return status === "DEPLOY_FAILED" || status === "UNHEALTHY";
}

/** Undefined if there is an application, and all of them run. */
export function byApplications({ rayClusterName = "", applicationStatuses }: Slot): Finding | undefined {
  const all = byName(applicationStatuses);
  const hint = { advice: `Run "serve status" in the head pod of RayCluster/${rayClusterName}` };
  const details = { hint, genericFault: true };
  if (all.length === 0) return progressing("NoApplications", "Serve reports no application yet", details);

  const failed = all.filter(([, one]) => hasFailed(one) || Object.values(one.serveDeploymentStatuses).some(hasFailed));
  if (failed.length > 0) return failing("ApplicationFailed", describe(failed, hasFailed), details);
  const starting = all.filter(([, { status }]) => status !== "RUNNING");
  if (starting.length === 0) return undefined;
  const message = describe(starting, ({ status }) => status !== "HEALTHY");
  return progressing("ApplicationNotRunning", message, details);
}

/** Each message may be a whole traceback, so only so many are quoted. */
const mostQuoted = 3;

function describe(applications: readonly [string, Application][], isAtFault: (one: ServeStatus) => boolean): string {
  const lines = applications.flatMap(([name, application]) => {
    const subject = `application ${name} is ${application.status ?? "not reported"}`;
    const deployments = byName(application.serveDeploymentStatuses).filter(([, one]) => isAtFault(one));
    const own = deployments.some(([, { message }]) => message) ? "" : quoted(application.message);
    if (deployments.length === 0) return [joined(": ", subject, own)];
    return deployments.map(([deployment, { status = "not reported", message }]) =>
      joined(": ", subject, `deployment ${deployment} is ${status}`, quoted(message) || own),
    );
  });
  const more = lines.length - mostQuoted;
  return joined("; ", ...lines.slice(0, mostQuoted), more > 0 && `and ${more} more`);
}

function byName<Value>(map: Readonly<Record<string, Value>>): [string, Value][] {
  return Object.entries(map).sort(([a], [b]) => compareText(a, b));
}
