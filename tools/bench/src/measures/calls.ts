import { once } from "node:events";
import { connect } from "node:http2";
import type { IncomingHttpHeaders } from "node:http2";
import { readinessService } from "@muster/api/server";
import { withStage } from "../fleet/stage.js";
import type { Figure } from "../report.js";
import { built, startNode, using } from "../subjects/child.js";
import type { Child } from "../subjects/child.js";
import { startMuster } from "../subjects/subjects.js";
import { inTurns } from "./measure.js";
import type { Measure } from "./measure.js";

/** A ready one: the first few workloads start out unready. */
const ref = { cluster: "cluster-0", kind: "DynamoGraphDeployment", namespace: "team-8", name: "model-8" };
const callsInFlight = 32;

/** Over plain HTTP/2, since a grpc-js client costs more than either server and would set the pace. */
async function load(server: Child, address: string, seconds: number): Promise<{ rate: number; micros: number }> {
  const { path, requestSerialize } = readinessService.getStatus;
  const message = requestSerialize({ ref: { ...ref, apiVersion: "" } });
  const frame = Buffer.concat([Buffer.from([0, 0, 0, 0, message.length]), message]);
  const headers = { ":method": "POST", ":path": path, "content-type": "application/grpc", te: "trailers" };
  const session = connect(`http://${address}`);
  const until = performance.now() + seconds * 1000;
  const before = server.cpuMs();
  let calls = 0;
  async function keepCalling(): Promise<void> {
    for (; performance.now() < until; calls++) {
      const stream = session.request(headers).end(frame).resume();
      const closed = once(stream, "close");
      const [trailers] = (await Promise.race([once(stream, "trailers"), closed])) as [IncomingHttpHeaders?];
      if (trailers?.["grpc-status"] !== "0") throw new Error(`GetStatus failed at ${address}.`);
    }
  }
  await Promise.all(Array.from({ length: callsInFlight }, keepCalling)).finally(() => session.close());
  return { rate: calls / seconds, micros: (1000 * (server.cpuMs() - before)) / calls };
}

export const getStatus: Measure = (settings) =>
  withStage({ pods: settings.quick ? 200 : 1000 }, (stage) =>
    using(startMuster(stage.contexts(2), settings), async (muster) => {
      await muster.verdicts();
      const status = await muster.client.getStatus(ref);
      if (!status.ready) throw new Error(`${ref.name} should be ready: ${status.message}`);
      return using(startNode(built("empty-grpc.js"), [JSON.stringify(status)], settings), async (empty) => {
        const seconds = settings.quick ? 0.5 : 3;
        const emptyAddress = await empty.ask("address");
        const runs = {
          muster: () => load(muster.child, muster.address, seconds),
          empty: () => load(empty, emptyAddress, seconds),
        };
        // Unmeasured, while the compiler warms up.
        await inTurns({ ...settings, repeats: 2 }, runs);
        const of = await inTurns({ ...settings, repeats: 3 * settings.repeats }, runs);
        const beside = (key: "rate" | "micros"): Pick<Figure, "values" | "against"> => ({
          values: of("muster", (result) => result[key]),
          against: { name: "empty handler", values: of("empty", (result) => result[key]) },
        });
        return [
          { name: "`GetStatus` throughput", unit: "calls/s", ...beside("rate"), atLeast: 0.8 },
          // The load comes from the same cores, and may be what limits the first figure.
          { name: "The server's CPU per call", unit: "µs", ...beside("micros") },
        ];
      });
    }),
  );
