// The chart's alert rules, run by the real promtool.
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findMonitoringProgram } from "@muster/testing";
import { expect, it, onTestFinished } from "vitest";
import { repository, run } from "./support/programs.js";

const target = 'job="muster-metrics",namespace="fleet"';

/** A value a minute. */
function series(metric: string, workload: string, values: string, { kind = "Deployment", pod = "a", more = "" } = {}) {
  const own = `cluster="east",workload_namespace="serving",kind="${kind}",workload="${workload}",team="chat"`;
  return { series: `muster_workload_${metric}{${target},pod="${pod}",instance="${pod}",${own}${more}}`, values };
}

const unknown = { more: ',state="unknown"' };

const down = (workload: string) => ({
  exp_labels: {
    ...{ cluster: "east", workload_namespace: "serving", kind: "Deployment", workload },
    ...{ team: "chat", severity: "critical" },
  },
  exp_annotations: { summary: `Deployment/${workload} in east/serving serves nothing. muster explain says why.` },
});

it("fires for a workload that is down, also out of sight or on another replica, and for no other", async () => {
  const folder = await mkdtemp(join(tmpdir(), "muster-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const rules = await readFile(join(repository, "deploy/muster/alerts.yaml"), "utf8");
  await writeFile(join(folder, "rules.yaml"), rules.replaceAll("$RELEASE", target));
  const test = {
    interval: "1m",
    input_series: [
      series("down", "down", "1x30"),
      series("down", "serves", "0x30"),
      series("down", "train", "1x30", { kind: "Job" }),
      series("down", "deleted", "1x20 stale"),
      series("down", "moved", "1x20 stale"),
      series("down", "moved", "_x20 1x10", { pod: "b" }),
      series("down", "unseen", "1x20 stale"),
      series("state", "unseen", "_x21 1x10", unknown),
      series("down", "mended-then-unseen", "1x18 0 0 stale"),
      series("state", "mended-then-unseen", "_x21 1x10", unknown),
      { series: `muster_alertmanager_up{${target},alertmanager="http://am"}`, values: "0x30" },
    ],
    alert_rule_test: [
      { alertname: "MusterWorkloadDown", eval_time: "14m", exp_alerts: [] },
      { alertname: "MusterWorkloadDown", eval_time: "30m", exp_alerts: ["down", "moved", "unseen"].map(down) },
      {
        alertname: "MusterAlertsNotDelivered",
        eval_time: "30m",
        exp_alerts: [
          {
            exp_labels: { alertmanager: "http://am", severity: "warning" },
            exp_annotations: { summary: "Muster cannot send alerts to http://am. Its log says why." },
          },
        ],
      },
    ],
  };
  await writeFile(join(folder, "test.yaml"), JSON.stringify({ rule_files: ["rules.yaml"], tests: [test] }));

  const promtool = await findMonitoringProgram("promtool");
  expect(await run(folder, promtool, ["test", "rules", "test.yaml"])).toContain("SUCCESS");
});
