import type { GateProgress, Status } from "@muster/api/fleet";
import { expect, it, onTestFinished, vi } from "vitest";
import { openDisplay } from "./gate.js";

const screen = { columns: 60, paint: (_: string, text: string) => text, now: () => 0 };

function status(name: string, state: Status["state"], message = "fine"): Status {
  const ref = { cluster: "east", apiVersion: "apps/v1", kind: "Deployment", namespace: "ml", name };
  return {
    ref,
    state,
    message,
    ready: state === "ready",
    reason: "",
    drift: false,
    generation: 1,
    since: "",
    warnings: [],
  };
}

/** As much of a terminal as the display uses. */
function open(isTTY: boolean, rows = 24) {
  vi.stubEnv("TERM", "xterm");
  onTestFinished(() => void vi.unstubAllEnvs());
  const lines: string[] = [];
  let cursor = 0;
  const stream = {
    ...{ isTTY, rows, columns: screen.columns },
    write: (text: string) => (cursor = lines.push(...text.split("\n").slice(0, -1))) > 0,
    moveCursor: (_: number, by: number) => (cursor += by) >= 0,
    clearScreenDown: () => lines.splice(cursor).length > 0,
  };
  const display = openDisplay(stream, screen, 0);
  const show = (items: Status[], more: Partial<GateProgress> = {}) =>
    display.show({ stage: "waiting", items, unsynced: [], passedOver: [], readySince: "", ...more }, []);
  onTestFinished(() => display.close());
  return { lines, show, close: () => display.close() };
}

it("writes a line for each change to a log, and shows control characters", () => {
  const { lines, show } = open(false);
  show([status("a", "ready"), status("b", "failing", "\u001b[2J")], { unsynced: ["west"] });
  show([status("a", "ready"), status("b", "ready")], { stage: "passed" });
  expect(lines.map((line) => line.replace(/^ *\S+ /, ""))).toEqual([
    "✓ east/ml  Deployment/a ready  fine",
    expect.stringMatching(/^✗ east\/ml {2}Deployment\/b failing {2}[ -~␛]+$/),
    "? west  */* unknown  the cluster cannot be seen in full",
    "✓ east/ml  Deployment/b ready  fine",
    "Passed: 2 objects ready in 1 cluster",
  ]);
});

it("draws one table on a terminal, with the worst first if not all fit, and all of it at the end", () => {
  const { lines, show, close } = open(true, 10);
  const many = Array.from({ length: 30 }, (_, at) => status(`n${at}`, "ready"));
  show(many);
  show([...many, status("router", "failing", "crashes ".repeat(12))]);
  expect(lines.length).toBeLessThan(10);
  expect(lines.filter((line) => line.length > screen.columns)).toEqual([]);
  expect(lines.join("\n")).toMatch(/^CLUSTER.*Deployment\/router.*Deployment\/n0.*30 of 31 objects ready$/s);
  close();
  expect(lines.filter((line) => line.includes("Deployment/"))).toHaveLength(31);
});
