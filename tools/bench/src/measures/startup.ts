import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { ClusterModel } from "../fleet/fleet.js";
import { musterProgram } from "../subjects/subjects.js";
import { inTurns } from "./measure.js";
import type { Measure } from "./measure.js";

async function timed(args: readonly string[], expected: string): Promise<number> {
  const began = performance.now();
  const { stdout } = await promisify(execFile)(process.execPath, args, { env: {} });
  if (!stdout.includes(expected)) throw new Error(`node ${args.join(" ")} did not print ${expected}:\n${stdout}`);
  return performance.now() - began;
}

/** gRPC and Muster's Kubernetes client both need HTTP/2, and client-node needs TLS. */
const failOnNetworking = `data:text/javascript,process.on("exit", () => {
  const loaded = process.moduleLoadList.filter((name) => /^NativeModule (http2|tls)$/.test(name));
  if (loaded.length > 0) throw new Error("It loaded " + loaded.join(" and "));
});`;

export const startup: Measure = async (settings) => {
  const folder = await mkdtemp(join(tmpdir(), "muster-bench-"));
  try {
    const [dump, nothing] = [join(folder, "dump.json"), join(folder, "nothing.js")];
    const model = new ClusterModel({ pods: 60 });
    while (model.verdicts().get("model-1")) model.flip();
    const items = [...model.objects()];
    await writeFile(dump, JSON.stringify({ apiVersion: "v1", kind: "List", items }));
    await writeFile(nothing, "");
    const explain = [musterProgram, "explain", "lws/model-1", "-f", dump];
    await timed(["--import", failOnNetworking, ...explain], "root cause");
    const of = await inTurns(
      { ...settings, repeats: 7 * settings.repeats },
      {
        muster: () => timed(explain, "root cause"),
        node: () => timed([nothing], ""),
      },
    );
    const name = `\`muster explain -f\` on ${items.length} objects`;
    const against = { name: "empty node", values: of("node", Number) };
    return [{ name, unit: "ms", values: of("muster", Number), against, atMost: 4 }];
  } finally {
    await rm(folder, { recursive: true });
  }
};
