// A gRPC client that notes when each verdict on one cluster arrives. Like the bare watch, it does nothing else.
import { connect } from "@muster/api";
import { now } from "../subjects/child.js";
import type { Answers } from "../subjects/child.js";

const [address = "", cluster = ""] = process.argv.slice(2);
const ready = new Map<string, boolean>();
let turns: Answers["turns"] = [];

const synced = new Promise<void>((resolve) => {
  void (async () => {
    for await (const event of connect(address).watchStatuses({ clusters: [cluster] })) {
      const at = now();
      if (event.type === "synced") resolve();
      if (event.type !== "status") continue;
      const { name } = event.status.ref;
      if (ready.get(name) === !event.status.ready) turns.push({ top: name, ready: event.status.ready, at });
      ready.set(name, event.status.ready);
    }
  })();
});

process.on("message", (question) => {
  if (question !== "turns") return;
  void synced.then(() => {
    process.send?.({ turns });
    turns = [];
  });
});
