// Preloaded into every thread of a measured process. It costs nothing until it is asked for the size of the heap.
import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { BroadcastChannel, isMainThread } from "node:worker_threads";

function liveHeap(): number {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc") as () => void;
  // The second round takes what only finalizers and weak references held.
  collect();
  collect();
  return getHeapStatistics().used_heap_size;
}

const threads = new BroadcastChannel("bench-probe");
threads.unref();

if (isMainThread) {
  let workers = 0;
  let sizes: number[] = [];
  const report = (size: number): void => {
    if (sizes.push(size) > workers) process.send?.({ heap: sizes.reduce((sum, each) => sum + each) });
  };
  process.on("worker", (worker) => {
    workers++;
    worker.once("exit", () => workers--);
  });
  threads.onmessage = ({ data }: { data: unknown }) => typeof data === "number" && report(data);
  // Not a message: listening for those this early would swallow the ones meant for the program.
  process.on("SIGUSR2", () => {
    sizes = [];
    threads.postMessage("heap");
    report(liveHeap());
  });
  process.once("disconnect", () => process.exit());
} else {
  threads.onmessage = ({ data }: { data: unknown }) => data === "heap" && threads.postMessage(liveHeap());
}
