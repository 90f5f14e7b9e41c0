import type { Cause, Explanation, Fleet } from "@muster/api/fleet";
import { expect, it } from "vitest";
import type { Right } from "../access/hub.js";
import { restrict } from "./restrict.js";

const pod = (namespace: string, name: string) => ({ cluster: "a", apiVersion: "v1", kind: "Pod", namespace, name });
const [mine, theirs] = [pod("mine", "worker"), pod("theirs", "etcd-0")];
const quote = (text: string) => ({ container: "main", image: "i", class: "DiskFull", lines: [text], progress: text });
const said = { state: "failing", reason: "CrashLoopBackOff", message: "exit 1" } as const;
const cause = { ...said, waitsForCapacity: false, hint: "", count: 1, alike: [], alsoBlocks: [] };

async function causesFor(rootCauses: Cause[], logsIn: readonly string[]) {
  const status = { ...said, ref: mine, ready: false, drift: false, generation: 1, since: "", warnings: [] };
  const explanation: Explanation = { ...status, rootCauses, children: [] };
  const fleet = {
    listClusters: () => Promise.resolve([{ name: "a" }]),
    listStatuses: () => Promise.resolve({ items: [status], unsynced: [] }),
    explain: () => Promise.resolve(explanation),
  } as unknown as Fleet;
  const may = ({ resource, namespace = "" }: Right) =>
    Promise.resolve(resource === "clusters" || (resource === "logs" ? logsIn : ["mine"]).includes(namespace));
  return (await restrict(fleet, { name: "alice", recheckMs: 1000, may }).explain(mine)).rootCauses;
}

it("gives the class alone without the right for logs, and all with it", async () => {
  const causes = [{ ...cause, ref: mine, log: quote("private") }];
  expect((await causesFor(causes, ["theirs"]))[0]!.log).toEqual({
    container: "main",
    image: "i",
    class: "DiskFull",
    lines: [],
  });
  expect(await causesFor(causes, ["mine"])).toEqual(causes);
});

it("shows nothing of a hidden pod's log, and keeps the caller's own that led to it", async () => {
  const own = { ...quote("own"), pod: mine };
  const foreign = { ...quote("private"), pod: theirs };
  const causes = await causesFor(
    [
      { ...cause, ref: theirs, log: quote("private"), victimLogs: [own, foreign] },
      { ...cause, ref: mine, log: foreign },
    ],
    ["mine", "theirs"],
  );
  expect(JSON.stringify(causes)).not.toMatch(/private|theirs|etcd/);
  expect(causes[0]!.victimLogs).toEqual([own]);
});
