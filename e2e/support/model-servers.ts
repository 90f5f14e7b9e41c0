// What the example plug-in judges.
export const modelServer = (spec: object = { port: 8000 }) => ({
  apiVersion: "example.com/v1",
  kind: "ModelServer",
  metadata: { name: "chat", namespace: "default" },
  spec,
});

export const deploymentOf = ({ apiVersion, kind, metadata: { name, uid } }: Owner) => ({
  apiVersion: "apps/v1",
  kind: "Deployment",
  metadata: { name, namespace: "default", ownerReferences: [{ apiVersion, kind, name, uid, controller: true }] },
  spec: {
    replicas: 1,
    selector: { matchLabels: { app: name } },
    template: { metadata: { labels: { app: name } }, spec: { containers: [{ name: "main", image: "server" }] } },
  },
});

interface Owner {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: { readonly name: string; readonly uid?: string };
}
