import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { waitFor } from "@muster/testing";
import type { ControlPlane } from "@muster/testing";
import { withStage } from "../fleet/stage.js";
import type { Figure } from "../report.js";
import { checkVerdicts, expectedOf } from "../subjects/check.js";
import { now, using } from "../subjects/child.js";
import { musterProgram, startMuster, startReplay } from "../subjects/subjects.js";
import type { Muster } from "../subjects/subjects.js";
import { count } from "./measure.js";
import type { Measure, Settings } from "./measure.js";

/** On the replay server, since no real one here could list a million pods and hold 50,000 watches. It runs once. */
export const million: Measure = (settings) => {
  // A minute has one bookmark for each watch.
  const [clusters, pods, idleSeconds] = settings.quick ? [10, 100, 1] : [settings.clusters, 1000, 60];
  return withStage({ pods }, (stage) =>
    using(startReplay(stage.plane), (replay) => {
      const contexts = stage.contexts(clusters).map(({ name }) => ({ ...replay.context, name }));
      const expected = expectedOf(contexts, stage.model.verdicts());
      return using(startMuster(contexts, settings), async (muster) => {
        const { child } = muster;
        checkVerdicts(await muster.verdicts(), expected);
        const syncMs = child.cpuMs();
        // For the last watches to open.
        await sleep(idleSeconds * 100);
        const restedMs = child.cpuMs();
        await sleep(idleSeconds * 1000);
        const idlePercent = (child.cpuMs() - restedMs) / idleSeconds / 10;
        const residentMb = child.peakResidentMb();
        checkVerdicts(await muster.verdicts(), expected);
        const size = `${count(clusters)} clusters, ${count(clusters * pods)} pods, replayed`;
        return [
          { name: `${size}: peak resident memory`, unit: "MB", values: [residentMb], atMost: 2560 },
          { name: "The same: CPU to first complete answer", unit: "s", values: [syncMs / 1000] },
          { name: "The same: CPU while nothing changes", unit: "% of a core", values: [idlePercent], atMost: 10 },
        ];
      });
    }),
  );
};

/** As kubeadm sets it. Without it a quiet watch gets no bookmarks, and Muster must ask whether it has stalled. */
const etcdFlags = { "experimental-watch-progress-notify-interval": "5s" };

/** What a cluster in which nothing happens is asked, by its audit log. The next measure may run meanwhile. */
export function idleDuring(other: Measure): Measure {
  return (settings) =>
    withStage({ pods: 100, audit: true, etcdFlags }, async ({ plane, model }) => {
      await grantAllButCrds(plane, "alice");
      const contexts = [
        { ...plane, name: "admin" },
        { ...plane, name: "alice", token: plane.users.alice },
      ];
      return using(startMuster(contexts, { ...settings, profile: undefined }), async (muster) => {
        checkVerdicts(await muster.verdicts(), expectedOf(contexts, model.verdicts()));
        await sleep(settings.quick ? 0 : 10_000);
        const [began, before] = [now(), (await requestsTo(plane)).length];
        const [figures] = await Promise.all([other(settings), sleep(idleMsOf(settings))]);
        const [seconds, requests] = [(now() - began) / 1000, (await requestsTo(plane)).slice(before)];
        checkVerdicts(await muster.verdicts(), expectedOf(contexts, model.verdicts()));
        const rate = (name: string, user: string): Figure => ({
          name,
          unit: "a second",
          values: [requests.filter((request) => request.user === user).length / seconds],
        });
        return [
          ...figures,
          { ...rate(`Requests to an idle cluster, over ${Math.round(seconds)} s`, "admin"), atMost: 0.3 },
          rate("The same, without the right to watch CRDs", "alice"),
          {
            name: "From a frozen etcd to `unknown`",
            unit: "s",
            values: [await silenceSeconds(plane, muster)],
            atMost: 15,
          },
        ];
      });
    });
}

export const idle = idleDuring(() => Promise.resolve([]));

/** Long enough for every watch to have had its turn at the heartbeat. */
function idleMsOf({ quick }: Settings): number {
  return quick ? 1000 : 330_000;
}

async function grantAllButCrds(plane: ControlPlane, user: string): Promise<void> {
  const { stdout } = await promisify(execFile)(process.execPath, [musterProgram, "rbac"], { env: {} });
  const role = JSON.parse(
    await plane.kubectl(["create", "--dry-run=client", "-o=json", "-f=-"], firstRoleIn(stdout)),
  ) as {
    rules: { apiGroups: string[] }[];
  };
  const rules = role.rules.filter(({ apiGroups }) => !apiGroups.includes("apiextensions.k8s.io"));
  await plane.client.create({
    apiVersion: "rbac.authorization.k8s.io/v1",
    kind: "ClusterRole",
    metadata: { name: user },
    rules,
  });
  await plane.kubectl(["create", "clusterrolebinding", user, `--clusterrole=${user}`, `--user=${user}`]);
}

function firstRoleIn(manifests: string): string | undefined {
  return manifests.split(/^---$/m).find((manifest) => /^kind: ClusterRole$/m.test(manifest));
}

async function requestsTo(plane: ControlPlane): Promise<{ user: string; uri: string }[]> {
  return (await plane.auditLog())
    .filter(({ userAgent }) => userAgent?.startsWith("muster"))
    .filter(({ verb, stage, responseStatus }) =>
      verb === "watch" && responseStatus?.code === 200 ? stage === "ResponseStarted" : stage === "ResponseComplete",
    )
    .map(({ user, requestURI }) => ({ user: user.username, uri: requestURI }));
}

/** From the worst moment, just after a heartbeat. */
async function silenceSeconds(plane: ControlPlane, muster: Muster): Promise<number> {
  const beats = async (): Promise<number> =>
    (await requestsTo(plane)).filter(({ user, uri }) => user === "admin" && uri.includes("muster-heartbeat")).length;
  const before = await beats();
  await waitFor("a heartbeat", async () => (await beats()) > before);
  const began = now();
  let seconds = NaN;
  await plane.freezeEtcd(async () => {
    const ref = { cluster: "admin", kind: "clusterpolicy", name: "cluster-policy" };
    await waitFor("the verdict to be unknown", async () => (await muster.client.getStatus(ref)).state === "unknown");
    seconds = (now() - began) / 1000;
  });
  return seconds;
}
