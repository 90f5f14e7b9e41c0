import { expect, it } from "vitest";
import { ago, judged, merge } from "../../../test/build.js";
import { channelClass, channelDriver, claim, claiming, domain } from "../../../test/dra.js";
import { clique, member } from "../../../test/grove.js";

const worker = clique("w", { podSpec: claiming().spec });
const running = member(worker, "a", claiming());
const channel = claim(channelClass, channelDriver);
const lost = ["the ComputeDomain of Pod/w-a was deleted; only a new pod gets multi-node NVLink again"];

it.each([
  ["is there", [domain()], []],
  ["is terminating", [domain({ metadata: { deletionTimestamp: ago(5) } })], lost],
  ["was made again", [domain({ metadata: { uid: "successor" } })], lost],
  ["is not in the dump", [], []],
])("a running pod whose domain %s", (_what, domains, warnings) => {
  expect(judged(worker, running, channel, ...domains)).toMatchObject({ ready: true, warnings });
});

it("says nothing of a pod that is going too, or of another's claim", () => {
  const going = merge(running, { metadata: { deletionTimestamp: ago(5) } });
  const successor = domain({ metadata: { uid: "successor" } });
  expect(judged(worker, going, member(worker, "b"), channel, successor).warnings).toEqual([]);
});
