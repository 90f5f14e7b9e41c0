import type { Fleet } from "@muster/api/fleet";
import { visible } from "./visible.js";

const frameMs = 200;

/** Shows which clusters are still being listed until `work` is done, on a terminal only, and leaves no trace. */
export async function whileSyncing<T>(fleet: Fleet, work: Promise<T>): Promise<T> {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === "dumb") return work;

  function show(text: string): void {
    stderr.cursorTo(0);
    stderr.write(text.slice(0, (stderr.columns || 80) - 1));
    stderr.clearLine(1);
  }

  const timer = setInterval(() => {
    void fleet.listClusters().then((clusters) => {
      const syncing = clusters.filter(({ state }) => state === "syncing");
      const waiting = syncing.map(({ name, message }) => `${name} (${message})`).join(", ");
      show(visible(`Syncing ${clusters.length - syncing.length}/${clusters.length} clusters: ${waiting}`));
    });
  }, frameMs);
  try {
    return await work;
  } finally {
    clearInterval(timer);
    show("");
  }
}
