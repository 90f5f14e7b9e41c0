// The built worker, which throws, hangs or eats its heap when a test says so of a cluster that it runs.
import { setImmediate, setInterval } from "node:timers";
import { pathToFileURL } from "node:url";
import { BroadcastChannel } from "node:worker_threads";

const worker = await import(pathToFileURL(process.env.MUSTER_WORKER).href);
const hosted = new Set();

const faults = {
  throws() {
    throw new Error("planted");
  },
  hangs() {
    for (;;);
  },
  "runs out of memory"() {
    const hoard = [];
    setInterval(() => hoard.push(Array.from({ length: 5000 }, () => new Array(100).fill(0.5))));
  },
};

new BroadcastChannel("faults").onmessage = ({ data: { cluster, fault } }) => {
  if (hosted.has(cluster)) setImmediate(faults[fault]);
};

export const { report, shutDown } = worker;

export default function run(task) {
  const { name } = task.spec.access;
  hosted.add(name);
  if (name === "poison") setImmediate(faults.throws);
  return worker.default(task);
}
