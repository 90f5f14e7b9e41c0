import type { Change, Explanation, Status } from "@muster/api/fleet";
import { expect, it } from "vitest";
import { createStatusTable, explanationLines, formatDuration, planLines } from "./layouts.js";
import type { Screen } from "./terminal.js";

const screen = (columns = Infinity): Screen => ({
  columns,
  paint: (_style, text) => text,
  now: () => Date.parse("2026-01-01T00:05:00Z"),
});
const ref = (kind: string, name: string) => ({ cluster: "eu", apiVersion: "v1", kind, namespace: "ml", name });
const status = (kind: string, name: string, fields: Partial<Status> = {}): Status => ({
  ref: ref(kind, name),
  state: "failing",
  ready: false,
  reason: "Broken",
  message: "broken",
  drift: false,
  generation: 1,
  since: "2026-01-01T00:00:00Z",
  warnings: [],
  ...fields,
});

it("aligns wide characters, and puts what does not fit under its row", () => {
  const items = [
    status("Job", "模型", { message: "CrashLoopBackOff in container main: exit 1" }),
    status("Job", "chat", { state: "ready", ready: true, message: "all of it is ready" }),
  ];
  expect(createStatusTable(screen(56), false).lines(items)).toEqual([
    "CLUSTER  NAMESPACE  NAME      STATE      SERVING  FOR",
    "eu       ml         Job/模型  ✗ failing  -        5m",
    "    CrashLoopBackOff in container main: exit 1",
    "eu       ml         Job/chat  ✓ ready    -        5m",
  ]);
});

it("does not repeat a row in a watch when nothing that it shows has changed", () => {
  const table = createStatusTable(screen(), false);
  const changes = [{}, { generation: 2 }, { message: "worse" }].map((fields) => [status("Job", "chat", fields)]);
  expect([...changes, [ref("Job", "chat")], changes[2]!].map((items) => table.lines(items).length)).toEqual([
    2, 0, 1, 1, 1,
  ]);
});

it("draws a shared blocker once", () => {
  const queue = { ...status("Queue", "gpus"), count: 1, repeated: false, children: [] };
  const workload = { ...status("Workload", "w"), count: 1, repeated: false, children: [queue] };
  const pod = (name: string, child: typeof workload) => ({
    ...status("Pod", name),
    count: 1,
    repeated: false,
    children: [child],
  });
  const explanation: Explanation = {
    ...status("Set", "chat"),
    children: [pod("a", workload), pod("b", { ...workload, repeated: true, children: [] })],
    rootCauses: [
      { ...queue, waitsForCapacity: false, hint: "add quota", alike: [], alsoBlocks: [ref("Set", "other")] },
    ],
  };
  expect(explanationLines(screen(), explanation)).toEqual([
    "✗ eu/ml  Set/chat  failing for 5m",
    "│ broken",
    "├─ Pod/a  broken",
    "│  └─ Workload/w  broken",
    "│     └─ Queue/gpus  broken   ← root cause; also blocks 1 more",
    "└─ Pod/b  broken",
    "   └─ Workload/w  broken   (as above)",
    "Also blocked: Set/other in ml",
    "Next: add quota",
  ]);
});

it("abridges a run of alike changes unless asked not to, and obeys no control character", () => {
  const create = (name: string): Change => ({
    action: "create",
    controller: "mnnvl",
    ref: ref("Domain", name),
    subject: ref("Set", "chat"),
    summary: "needed",
    held: "not yet",
    managed: false,
    diff: "+note: \u001b[2J\n",
  });
  const plan = { changes: [create("a"), create("b")], notes: [], unsynced: [] };
  expect(planLines(screen(), plan, false)).toEqual([
    "eu/ml  Set/chat  mnnvl",
    "  + create Domain/a: needed",
    "    held: not yet",
    "    + note: \\u001b[2J",
    "  + create Domain/b: needed",
    "    held: as above",
    "      ... 1 more with -o wide",
    "",
    "2 to create, 0 to update, 0 to delete (2 held). Nothing was changed.",
  ]);
  expect(planLines(screen(), plan, true).filter((line) => line.includes("note:"))).toHaveLength(2);
});

it("gives a duration a second unit only while the first is small", () => {
  expect([0, 59_999, 90_000, 720_000, 11_100_000, 864_000_000].map(formatDuration)).toEqual([
    "0s",
    "59s",
    "1m30s",
    "12m",
    "3h5m",
    "10d",
  ]);
});
