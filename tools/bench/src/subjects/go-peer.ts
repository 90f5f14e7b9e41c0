import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { writeKubeconfig } from "@muster/testing";
import type { Context } from "@muster/testing";
import { messageOf } from "../report.js";
import { built, Child } from "./child.js";
import type { Subject } from "./subjects.js";

const program = built("go-peer");

export async function buildGoPeer(): Promise<void> {
  const cwd = built("../tools/bench/go-peer");
  await promisify(execFile)("go", ["build", "-o", program, "."], { cwd }).catch((cause: unknown) => {
    throw new Error(`Cannot build the Go peer: ${messageOf(cause)}\nInstall Go, or leave the peer out with --no-go.`);
  });
}

/** The kinds are given as `Kind.group`. */
export async function startGoPeer(
  contexts: readonly Context[],
  kinds: readonly string[],
  strips: boolean,
): Promise<Subject> {
  const args = [`-contexts-of=${await writeKubeconfig(contexts)}`, `-strip=${String(strips)}`, ...kinds];
  const child = new Child(program, args);
  return { child, verdicts: async () => new Map(await child.ask("verdicts")), stop: () => child.stop() };
}
