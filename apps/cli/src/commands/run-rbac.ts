import type { ControllerName } from "@muster/controllers/settings";
import { configure, extensionsOf } from "@muster/fleet/policy";
import { rightsFor } from "@muster/fleet/rbac";
import type { PolicyRule } from "@muster/fleet/rbac";
import type { ConfigOptions } from "../options.js";
import { formatDocument, formatEvent } from "../output/structured.js";
import { note, print } from "../output/terminal.js";

const apiGroup = "rbac.authorization.k8s.io";

export type RoleSubject =
  | { readonly kind: "ServiceAccount"; readonly namespace: string; readonly name: string }
  | { readonly kind: "User" | "Group"; readonly apiGroup: typeof apiGroup; readonly name: string };

export interface RbacOptions extends ConfigOptions {
  readonly plan?: readonly ControllerName[];
  readonly logs?: boolean;
  readonly cluster?: string;
  readonly name: string;
  readonly serviceaccount?: readonly RoleSubject[];
  readonly user?: readonly RoleSubject[];
  readonly group?: readonly RoleSubject[];
  readonly output: "yaml" | "json";
}

export async function printRbac(options: RbacOptions): Promise<void> {
  const { cluster, configuration = {}, name, serviceaccount = [], user = [], group = [], output } = options;
  const { rules, caveats } = await rightsFor({
    ...configure({ name: cluster }, configuration, options),
    ...extensionsOf(configuration),
    plans: options.plan,
    logs: options.logs,
  });
  const subjects = [...serviceaccount, ...user, ...group];
  const items = [...rules].flatMap(([namespace, some]) => grant({ name, namespace }, some, subjects));

  for (const caveat of caveats) note(caveat);
  if (cluster !== undefined && !Object.hasOwn(configuration.clusters ?? {}, cluster)) {
    note(
      `the configuration has no entry for ${JSON.stringify(cluster)}, so these are the rights for any other cluster`,
    );
  }
  if (subjects.length === 0) note("nobody is bound to these roles; add --serviceaccount, --user or --group");
  if (output === "json") await print(await formatDocument({ apiVersion: "v1", kind: "List", items }, output));
  else for (const item of items) await print(await formatEvent(item, output));
}

function grant(
  { name, namespace }: { readonly name: string; readonly namespace: string },
  rules: readonly PolicyRule[],
  subjects: readonly RoleSubject[],
): object[] {
  const apiVersion = `${apiGroup}/v1`;
  const kind = namespace === "" ? "ClusterRole" : "Role";
  const metadata = { name, ...(namespace && { namespace }), labels: { "muster.dev/rbac": "member" } };
  const binding = { apiVersion, kind: `${kind}Binding`, metadata, roleRef: { apiGroup, kind, name }, subjects };
  return [{ apiVersion, kind, metadata, rules }, ...(subjects.length > 0 ? [binding] : [])];
}
