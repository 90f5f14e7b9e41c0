// Runs a Deployment's container as a local process, the way a kubelet would set it up.
import { mkdir, mkdtemp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { writeKubeconfig } from "@muster/testing";
import type { ControlPlane, Loose } from "@muster/testing";
import { killAfterTest, startMuster } from "./muster.js";
import { deadAddress } from "./ports.js";

/** Its mounts become folders, its ports free ones on loopback, and its service account a kubeconfig. */
export async function runPod(plane: ControlPlane, namespace: string, deployment: string, podName: string) {
  const get = (apiVersion: string, kind: string, name: string) =>
    plane.client.get({ apiVersion, kind, namespace, name });
  const { serviceAccountName, volumes, containers } = (await get("apps/v1", "Deployment", deployment)).spec.template
    .spec;
  const [container] = containers;
  const token = async (...flags: string[]) =>
    (await plane.kubectl(["-n", namespace, "create", "token", serviceAccountName, ...flags])).trim();

  async function filesOf({ secret, configMap, projected }: Loose): Promise<[string, string][]> {
    if (configMap) return Object.entries((await get("v1", "ConfigMap", configMap.name)).data);
    if (secret) {
      const { data } = await get("v1", "Secret", secret.secretName);
      return Object.entries<string>(data).map(([name, value]) => [name, atob(value)]);
    }
    const { path, audience } = projected.sources[0].serviceAccountToken;
    return [[path, await token("--audience", audience)]];
  }

  const root = await mkdtemp(join(plane.directory, "pod-"));
  const replacements: [string, string][] = [["0.0.0.0", "127.0.0.1"]];
  const fields: Loose = { "metadata.name": podName, "status.podIP": "127.0.0.1" };
  for (const { name, valueFrom } of container.env)
    replacements.push([`$(${name})`, fields[valueFrom.fieldRef.fieldPath]]);
  for (const { mountPath } of container.volumeMounts) replacements.push([mountPath, join(root, mountPath)]);
  const addresses: Record<string, string> = {};
  for (const { name, containerPort } of container.ports) {
    addresses[name] = await deadAddress();
    replacements.push([`127.0.0.1:${containerPort}`, addresses[name]]);
  }
  const local = (text: string) => replacements.reduce((done, [from, to]) => done.replaceAll(from, to), text);

  for (const { name, mountPath } of container.volumeMounts) {
    await mkdir(local(mountPath), { recursive: true });
    for (const [file, content] of await filesOf(volumes.find((volume: Loose) => volume.name === name))) {
      await writeFile(join(local(mountPath), file), local(content));
    }
  }
  const env = { KUBECONFIG: await writeKubeconfig([{ ...plane, name: "in-cluster", token: await token() }]) };
  const running = startMuster(container.args.map(local), { env });
  killAfterTest(running);
  return { ...running, container, addresses };
}
