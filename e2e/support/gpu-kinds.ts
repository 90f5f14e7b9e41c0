import type { ControlPlane } from "@muster/testing";
import { vi } from "vitest";

const optionalKinds = {
  ServiceMonitor: ["monitoring.coreos.com", "servicemonitors", "Namespaced"],
  SecurityContextConstraints: ["security.openshift.io", "securitycontextconstraints", "Cluster"],
  ClusterVersion: ["config.openshift.io", "clusterversions", "Cluster"],
} as const;

/** Serves, without a schema, the kinds of Prometheus and OpenShift that a GPUCluster's operands depend on. */
export async function serveKinds({ client }: ControlPlane, kinds: readonly (keyof typeof optionalKinds)[]) {
  const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
  for (const kind of kinds) {
    const [group, plural, scope] = optionalKinds[kind];
    await client.create({
      apiVersion: "apiextensions.k8s.io/v1",
      kind: "CustomResourceDefinition",
      metadata: { name: `${plural}.${group}` },
      spec: { group, scope, names: { kind, plural }, versions: [{ name: "v1", served: true, storage: true, schema }] },
    });
  }
  for (const kind of kinds) {
    await vi.waitFor(() => client.list({ apiVersion: `${optionalKinds[kind][0]}/v1`, kind }), 60_000);
  }
}
