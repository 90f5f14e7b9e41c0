// Muster as an account of its own, with just the rights that `muster rbac` prints, and what that account then writes.
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { writeKubeconfig } from "@muster/testing";
import type { ControlPlane, Manifest } from "@muster/testing";
import { vi } from "vitest";
import { musterJson, startOperator } from "./muster.js";

type User = keyof ControlPlane["users"];

/** The first code block in that language under a heading of a controller's page. */
export function fromDocs(controller: string, heading: string, language: string) {
  const page = readFileSync(join(import.meta.dirname, `../../docs/controllers/${controller}.md`), "utf8");
  return new RegExp(`## ${heading}.*?\`\`\`${language}\n(.*?)\`\`\``, "s").exec(page)![1]!;
}

/** Gives the user exactly what `muster rbac` prints for these controllers, and returns the flags that act as the user. */
export async function grant(plane: ControlPlane, user: User, controllers: readonly string[], ...flags: string[]) {
  const { items } = await musterJson([
    "rbac",
    "--manage",
    controllers.join(),
    "--name",
    user,
    "--user",
    user,
    ...flags,
  ]);
  for (const item of items) await plane.client.create(item);
  return ["--kubeconfig", await writeKubeconfig([{ ...plane, token: plane.users[user] }])];
}

/** Resolves once the cluster is in sync. */
export async function operate(plane: ControlPlane, flags: readonly string[], config?: object) {
  const path = join(plane.directory, `muster-${randomUUID()}.yaml`);
  if (config) await writeFile(path, JSON.stringify(config));
  const operator = await startOperator([...flags, "--workers", "1", ...(config ? ["--config", path] : [])]);
  await vi.waitUntil(async () => (await operator.client.listStatuses({})).unsynced.length === 0, 60_000);
  return operator;
}

/** Every request of the user's that is not a read, refused or not: `create computedomains serving/chat-0 201`. */
export async function writesBy(plane: ControlPlane, user: User, namespace?: string) {
  return (await plane.auditLog())
    .filter((event) => event.user.username === user && !["get", "list", "watch"].includes(event.verb))
    .filter(({ objectRef }) => namespace === undefined || objectRef?.namespace === namespace)
    .map(({ verb, objectRef = {}, responseStatus }) => {
      const resource = [objectRef.resource, objectRef.subresource].filter(Boolean).join("/");
      return `${verb} ${resource} ${objectRef.namespace}/${objectRef.name} ${responseStatus?.code}`;
    });
}

export async function createNamespace({ client }: ControlPlane, name: string) {
  await client.create({ apiVersion: "v1", kind: "Namespace", metadata: { name } });
  return name;
}

export async function eventsOn({ client }: ControlPlane, { metadata }: Manifest) {
  const query = { fieldSelector: `involvedObject.uid=${metadata.uid}` };
  return (await client.list({ apiVersion: "v1", kind: "Event" }, query)).map(({ type, reason }) => `${type} ${reason}`);
}
