import { expect, it } from "vitest";
import { ago, judged, pod, warning } from "../../../test/build.js";
import { kueueObject, withConditions } from "../../../test/lws.js";

const earlier = pod("llm-0", { metadata: { uid: "earlier" } });
const owners = { metadata: { ownerReferences: [{ apiVersion: "v1", kind: "Pod", name: "llm-0", uid: "present" }] } };
const evicted = (reason: string, ...patches: object[]) =>
  kueueObject(
    "Workload",
    "llm",
    owners,
    withConditions({ Evicted: { status: "True", reason, message: "late", lastTransitionTime: ago(60) } }),
    ...patches,
  );
const crashed = warning(earlier, "BackOff", "Back-off restarting failed container", 100);

it.each([
  ["a crash loop", crashed, "failing", "; before that, Pod/llm-0 had BackOff: Back-off restarting failed container"],
  [
    "no room",
    warning(earlier, "FailedScheduling", "0/2 nodes", 100),
    "progressing",
    "; before that, Pod/llm-0 had FailedScheduling: 0/2 nodes",
  ],
  [
    "a probe that fails while the model loads",
    warning(earlier, "Unhealthy", "Startup probe failed", 100),
    "progressing",
    "",
  ],
  ["a crash long before", warning(earlier, "BackOff", "Back-off restarting failed container", 900), "progressing", ""],
])("a Workload whose pods ran out of time after %s", (_, event, state, more) => {
  expect(judged(evicted("PodsReadyTimeout"), event)).toMatchObject({
    state,
    message: `evicted: PodsReadyTimeout: late${more}`,
  });
});

it("says the same once Kueue has given up, and nothing of it after another eviction", () => {
  const givenUp = evicted("DeactivatedDueToRequeuingLimitExceeded", { spec: { active: false } });
  expect(judged(givenUp, crashed).message).toContain("Pod/llm-0 had BackOff");
  expect(judged(evicted("Preempted"), crashed).message).not.toContain("BackOff");
});
