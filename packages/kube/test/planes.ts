import { randomUUID } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { startRelay, type ControlPlane } from "@muster/testing";
import { onTestFinished } from "vitest";
import { resolveContexts, type ClusterAccess } from "../src/index.js";
import { configMapsIn } from "./following.js";

export function adminOf(
  { name, server, ca, token }: ControlPlane,
  overrides: Partial<ClusterAccess> = {},
): ClusterAccess {
  return { name, server, certificateAuthority: { text: ca }, user: { token: { text: token } }, ...overrides };
}

/** Goes through a kubeconfig file in the plane's directory, with these fields. */
export async function accessThrough(plane: ControlPlane, user: object, cluster: object = {}) {
  const kubeconfig = join(plane.directory, randomUUID());
  const config = {
    "current-context": "c",
    contexts: [{ name: "c", context: { cluster: "c", user: "c" } }],
    clusters: [
      { name: "c", cluster: { server: plane.server, "certificate-authority-data": btoa(plane.ca), ...cluster } },
    ],
    users: [{ name: "c", user }],
  };
  await writeFile(kubeconfig, JSON.stringify(config));
  const [access] = await resolveContexts({ kubeconfig });
  return access!;
}

export async function relayTo(server: string) {
  const relay = await startRelay(server);
  onTestFinished(() => relay.stop());
  return relay;
}

/** A new namespace with config maps of these names. */
export async function namespaceWith({ client }: ControlPlane, ...names: string[]) {
  const namespace = randomUUID();
  const manifest = (name: string) => ({ apiVersion: "v1", kind: "ConfigMap", metadata: { name, namespace } });
  const create = (name: string, data = {}) => client.create({ ...manifest(name), data });
  await client.create({ apiVersion: "v1", kind: "Namespace", metadata: { name: namespace } });
  await Promise.all(names.map((name) => create(name)));
  return {
    namespace,
    resource: configMapsIn(namespace),
    create,
    edit: (name: string, data: object) => client.mergePatch(manifest(name), { data }),
    remove: (name: string) => client.delete(manifest(name)),
  };
}
