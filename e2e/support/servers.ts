// Pretend model servers for the real node, and a registry for them to pull from.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { busybox } from "@muster/testing";
import type { RealNode } from "@muster/testing";

/** Answers /health for as long as /tmp/health exists. */
export const serve = "echo ok >/tmp/health; trap 'exit 0' TERM; httpd -p 8000 -h /tmp; sleep 9999 & wait";
export const healthProbe = { httpGet: { path: "/health", port: 8000 }, periodSeconds: 2, timeoutSeconds: 5 };

interface Shape {
  readonly replicas?: number;
  readonly script?: string;
  readonly container?: object;
  readonly pod?: object;
}

/** A Deployment of pods that hold one GPU each. */
export function server(name: string, { replicas = 1, script = serve, container, pod }: Shape = {}) {
  const main = {
    name: "main",
    image: busybox,
    command: ["sh", "-c", script],
    readinessProbe: healthProbe,
    resources: { limits: { "nvidia.com/gpu": 1 } },
    terminationMessagePolicy: "FallbackToLogsOnError",
    ...container,
  };
  return {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name, namespace: "default" },
    spec: {
      replicas,
      selector: { matchLabels: { app: name } },
      template: {
        metadata: { labels: { app: name } },
        spec: { terminationGracePeriodSeconds: 5, containers: [main], ...pod },
      },
    },
  };
}

export const registry = "127.0.0.1:5000";

const registryScript = `
  require("node:http")
    .createServer(({ url }, response) => {
      if (!url.includes("/slow/")) response.writeHead(url.includes("/unpaid/") ? 402 : 404).end();
    })
    .listen(5000, "127.0.0.1", () => console.log("listening"));`;

/** On the node's own loopback, until the node stops. It never answers for `slow`, wants money for `unpaid`, and has nothing else. */
export async function startRegistry(node: RealNode) {
  const [program, ...args] = node.inside([process.execPath, "--eval", registryScript]);
  await once(spawn(program, args, { stdio: ["ignore", "pipe", "inherit"] }).stdout, "data");
}
