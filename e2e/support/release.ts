// A Helm chart with a model server on GPUs and a router without, and the real `helm`.
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { findBinary } from "@muster/testing";
import type { ControlPlane } from "@muster/testing";
import { run } from "./programs.js";

const workload = (name: string, container: string) => `
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}-${name}
  labels: { app.kubernetes.io/instance: {{ .Release.Name }} }
spec:
  replicas: 1
  selector: { matchLabels: { app: ${name} } }
  template:
    metadata: { labels: { app: ${name} } }
    spec:
      containers:
        - name: ${name}
          ${container}
---`;

const templates = `
${workload(
  "model",
  `image: "model:{{ .Values.tag }}"
          resources: { limits: { nvidia.com/gpu: 1, cpu: 0.5, memory: 1024Mi } }`,
)}
${workload(
  "router",
  `image: "router:{{ .Values.routerTag | default .Values.tag }}"
          env: [{ name: TOKEN, value: "planted-{{ .Values.tag }}" }]`,
)}
apiVersion: v1
kind: Service
metadata: { name: {{ .Release.Name }} }
spec: { selector: { app: router }, ports: [{ port: 80 }] }
---
apiVersion: v1
kind: Secret
metadata: { name: {{ .Release.Name }} }
# More than a server takes in one request, so a gate that sent it would fail.
stringData: { token: {{ repeat 40000 "planted-" }} }
---
apiVersion: v1
kind: Pod
metadata: { name: {{ .Release.Name }}-test, annotations: { helm.sh/hook: test } }
spec: { restartPolicy: Never, containers: [{ name: test, image: test }] }
`;

export async function writeChart(folder: string, text = templates): Promise<string> {
  await mkdir(join(folder, "templates"), { recursive: true });
  await writeFile(join(folder, "Chart.yaml"), "apiVersion: v2\nname: chat\nversion: 1.0.0\n");
  await writeFile(join(folder, "templates/all.yaml"), text);
  return folder;
}

export async function helm({ directory, kubeconfigPath }: ControlPlane, ...args: string[]): Promise<string> {
  return run(directory, await findBinary("helm"), args, { KUBECONFIG: kubeconfigPath, HOME: directory });
}
