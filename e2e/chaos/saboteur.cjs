// Preloaded into every thread of the operator. It takes orders on a socket file, and passes them to the workers.
/* global process */
const { createServer } = process.getBuiltinModule("node:http");
const { setImmediate } = process.getBuiltinModule("node:timers");
const { BroadcastChannel, isMainThread, threadId } = process.getBuiltinModule("node:worker_threads");

const channel = new BroadcastChannel("saboteur");
channel.unref();

function liveBytes() {
  // The second round takes what only finalizers held.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

/** The first worker is never harmed, since a death would hide what it has leaked. */
const survivor = 1;

const faults = {
  throws() {
    throw new Error("planted");
  },
  hangs() {
    for (;;);
  },
  overflows() {
    for (const hoard = []; ;) hoard.push(new Array(10_000).fill(0.5));
  },
};

if (isMainThread) {
  const victims = new Set();
  process.on("worker", (worker) => {
    const id = worker.threadId;
    if (id !== survivor) victims.add(id);
    worker.once("exit", () => victims.delete(id));
  });
  const server = createServer(({ url }, response) => {
    const order = url.slice(1);
    if (order === "measure") {
      channel.onmessage = ({ data: worker }) => {
        response.end(JSON.stringify({ main: liveBytes(), worker, resident: process.memoryUsage.rss() }));
      };
      channel.postMessage({ to: survivor, order });
    } else {
      const [oldest] = victims;
      channel.postMessage({ to: oldest, order });
      response.end("null");
    }
  });
  server.listen(process.env.SABOTEUR_SOCKET).unref();
} else {
  channel.onmessage = ({ data: { to, order } }) => {
    if (to !== threadId) return;
    if (order === "measure") channel.postMessage(liveBytes());
    else setImmediate(faults[order]);
  };
  // Three defects, to show that the checks find them. Pings and deadlines all count the ticks of intervals.
  if (process.env.SABOTEUR_DEFECT === "blind") {
    const { setInterval } = globalThis;
    globalThis.setInterval = (callback) => setInterval(callback, 2 ** 30);
  }
  // States stay right, so only the final comparison can notice.
  if (process.env.SABOTEUR_DEFECT === "garbled") {
    const { prototype } = globalThis.MessagePort;
    const { postMessage } = prototype;
    const garble = (value) => {
      if (typeof value !== "object" || value === null) return value;
      if (value.ref && value.state) value.reason = "Planted";
      for (const inner of value instanceof Map ? value.values() : Object.values(value)) garble(inner);
      return value;
    };
    prototype.postMessage = function (message, ...rest) {
      const sent = message?.type === "batch" ? garble(globalThis.structuredClone(message)) : message;
      return postMessage.call(this, sent, ...rest);
    };
  }
  if (process.env.SABOTEUR_DEFECT === "leaky") {
    const kept = [];
    globalThis.setInterval(() => kept.push(new Array(10_000).fill(0.5)), 1000).unref();
  }
}
