// A kind that Muster knows only from a custom rule. Its plural cannot be guessed.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { ControlPlane } from "@muster/testing";
import { vi } from "vitest";

export const modelRules = `rules:
  - apiVersion: example.com/v1
    kind: Model
    failed: has(status.phase) && status.phase == 'Broken'
    current: has(status.phase) && status.phase == 'Serving'
    message: status.note
`;

export async function writeModelRules({ directory }: ControlPlane, text = modelRules) {
  const path = join(directory, `rules-${text.length}.yaml`);
  await writeFile(path, text);
  return path;
}

export const model = (name: string) => ({
  apiVersion: "example.com/v1",
  kind: "Model",
  metadata: { name, namespace: "default" },
});

export async function installModels({ client }: ControlPlane, kind = "Model", plural = "modelae") {
  const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
  await client.create({
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.example.com` },
    spec: {
      group: "example.com",
      scope: "Namespaced",
      names: { kind, plural },
      versions: [{ name: "v1", served: true, storage: true, schema, subresources: { status: {} } }],
    },
  });
  await vi.waitFor(() => client.list({ apiVersion: "example.com/v1", kind }), { timeout: 60_000 });
}
