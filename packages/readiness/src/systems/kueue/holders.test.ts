import { expect, it } from "vitest";
import { conditions, object, under } from "../../../test/build.js";
import { causeOf, clusterScoped, gpu } from "../../../test/capacity.js";

const kueue = (kind: string, name: string, ...patches: object[]) =>
  object("kueue.x-k8s.io/v1beta2", kind, name, ...patches);
const active = { status: { conditions: conditions({ Active: "True" }) } };
const admitted = (name: string, clusterQueue: string, gpus: number, ...patches: object[]) =>
  kueue(
    "Workload",
    name,
    { status: { admission: { clusterQueue, podSetAssignments: [{ resourceUsage: { cpu: "900", [gpu]: gpus } }] } } },
    ...patches,
  );

it("names who borrows a queue's quota through its cohort", () => {
  const message = `couldn't assign flavors to pod set main: insufficient unused quota for ${gpu} in flavor h100, 8 more needed`;
  const member = (name: string, cohortName: string, borrowed: string) =>
    kueue("ClusterQueue", name, active, clusterScoped, {
      spec: { cohortName },
      status: { flavorsReservation: [{ name: "h100", resources: [{ name: gpu, borrowed }] }] },
    });
  const [, text] = causeOf(
    kueue("Workload", "new", {
      spec: { queueName: "team" },
      status: { conditions: conditions({ QuotaReserved: { status: "False", reason: "Pending", message } }) },
    }),
    kueue("LocalQueue", "team", active, { spec: { clusterQueue: "gpus" } }),
    ...[
      member("gpus", "all", "0"),
      member("greedy", "all", "8"),
      member("modest", "all", "0"),
      member("far", "other", "8"),
    ],
    ...["greedy", "modest", "far"].map((queue) => admitted(`of-${queue}`, queue, 8)),
  );
  expect(text).toBe(
    `${message}; in its cohort, ${gpu} is borrowed by ClusterQueue greedy, where it is held by Workload/of-greedy in namespace serving (8)`,
  );
});

it("names the largest holders of the quota that a Workload lacks", () => {
  const message = `couldn't assign flavors to pod set main: insufficient unused quota for ${gpu} in flavor h100, 8 more needed`;
  const waiting = kueue("Workload", "new", {
    spec: { queueName: "team" },
    status: { conditions: conditions({ QuotaReserved: { status: "False", reason: "Pending", message } }) },
  });
  const job = object("batch/v1", "Job", "train");
  expect(
    causeOf(
      waiting,
      kueue("LocalQueue", "team", active, { spec: { clusterQueue: "gpus" } }),
      kueue("ClusterQueue", "gpus", active, clusterScoped),
      admitted("small", "gpus", 2),
      admitted("job-train-1a2b3", "gpus", 8, under(job), { metadata: { namespace: "research" } }),
      admitted("done", "gpus", 16, { status: { conditions: conditions({ Finished: "True" }) } }),
      admitted("elsewhere", "other", 16),
    ),
  ).toEqual([
    "ClusterQueue/gpus progressing WaitingForQuota waits",
    `${message}; ${gpu} is held by Job/train in namespace research (8), Workload/small in namespace serving (2)`,
  ]);
});
