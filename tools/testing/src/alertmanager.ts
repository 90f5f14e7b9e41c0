import { once } from "node:events";
import { existsSync } from "node:fs";
import { symlink, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { findMonitoringProgram } from "./binaries.js";
import { createSandbox } from "./sandbox.js";
import type { Daemon } from "./sandbox.js";
import { waitFor } from "./wait.js";

/** What a person would be paged with. */
export interface Notification {
  readonly receiver: string;
  readonly status: "firing" | "resolved";
  readonly labels: Readonly<Record<string, string>>;
  readonly annotations: Readonly<Record<string, string>>;
  readonly generatorURL: string;
}

export interface AlertmanagerOptions {
  /** `127.0.0.1:PORT`. */
  readonly address: string;
  /** Each gets the alerts whose label `team` names it. The rest go to the receiver `platform`. */
  readonly teams?: readonly string[];
  /** Its `--web.config.file`. */
  readonly web?: object;
}

export interface Alertmanager {
  readonly url: string;
  /** Every one so far. Alerts are not grouped, and not repeated. */
  readonly notifications: readonly Notification[];
  /** Kills it, runs `whileDown`, and starts it again without its alerts. */
  restart(whileDown: () => Promise<unknown>): Promise<void>;
  stop(): Promise<void>;
}

/** Debian's build wants its templates in /usr/share. An unpacked one finds them there in a mount namespace of its own. */
async function launcherFor(binary: string, directory: string): Promise<string> {
  const share = join(binary, "../../share");
  if (share === "/usr/share" || !existsSync(join(share, "prometheus/alertmanager"))) return binary;
  await Promise.all([symlink(share, join(directory, "share")), symlink(binary, join(directory, "program"))]);
  const launcher = join(directory, "alertmanager");
  const inside = 'mount --bind share /usr/share && exec ./program "$@"';
  await writeFile(launcher, `#!/bin/sh\nexec unshare --map-root-user --mount sh -c '${inside}' sh "$@"\n`, {
    mode: 0o755,
  });
  return launcher;
}

/** Starts the real Alertmanager on loopback, without clustering, and a webhook that it notifies. */
export async function startAlertmanager({ address, teams = [], web = {} }: AlertmanagerOptions): Promise<Alertmanager> {
  const binary = await findMonitoringProgram("prometheus-alertmanager");
  const notifications: Notification[] = [];
  const webhook = createServer((request, response) => {
    void json(request).then(
      (body) => {
        const { receiver, alerts } = body as { receiver: string; alerts: Notification[] };
        notifications.push(...alerts.map((alert) => ({ ...alert, receiver })));
        response.end();
      },
      () => response.destroy(),
    );
  });
  await once(webhook.listen(0, "127.0.0.1"), "listening");
  const hooks = [{ url: `http://127.0.0.1:${(webhook.address() as AddressInfo).port}` }];

  const sandbox = await createSandbox();
  const launcher = await launcherFor(binary, sandbox.directory);
  const routes = teams.map((team) => ({ receiver: team, matchers: [`team="${team}"`] }));
  const config = {
    route: { receiver: "platform", group_by: ["..."], group_wait: "100ms", group_interval: "300ms", routes },
    receivers: ["platform", ...teams].map((name) => ({ name, webhook_configs: hooks })),
  };
  await writeFile(join(sandbox.directory, "config.yaml"), JSON.stringify(config));
  await writeFile(join(sandbox.directory, "web.yaml"), JSON.stringify(web));

  const url = `http://${address}`;
  async function start(): Promise<Daemon> {
    const started = await sandbox.start(launcher, {
      "config.file": "config.yaml",
      "web.config.file": "web.yaml",
      "storage.path": "data",
      "web.listen-address": address,
      "cluster.listen-address": "",
    });
    await waitFor("Alertmanager", async () => {
      const failure = started.failure();
      if (failure !== undefined) throw new Error(failure);
      return fetch(`${url}/-/ready`).then(
        () => true,
        () => false,
      );
    });
    return started;
  }

  async function stop(): Promise<void> {
    await sandbox.destroy();
    webhook.close();
  }

  let daemon = await start().catch(async (error: unknown) => {
    await stop();
    throw error;
  });
  return {
    url,
    notifications,
    stop,
    async restart(whileDown) {
      await daemon.kill();
      await whileDown();
      daemon = await start();
    },
  };
}
