import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";

/** Holds a loopback port. Once released, it is an address at which nothing listens. */
export async function occupyPort(): Promise<{ readonly address: string; release(): Promise<void> }> {
  // Below the control planes' ports and the ephemeral range, so that no other test is given it afterwards.
  const port = randomInt(12_000, 20_000);
  const server = createServer((socket) => socket.destroy());
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EADDRINUSE") return occupyPort();
    throw error;
  }
  return {
    address: `127.0.0.1:${port}`,
    async release() {
      await once(server.close(), "close");
    },
  };
}

export async function deadAddress(): Promise<string> {
  const port = await occupyPort();
  await port.release();
  return port.address;
}
