import { once } from "node:events";
import { createServer } from "node:net";
import type { AddressInfo } from "node:net";

/** Holds a loopback port. Once released, it is an address at which nothing listens. */
export async function occupyPort(): Promise<{ readonly address: string; release(): Promise<void> }> {
  const server = createServer((socket) => socket.destroy());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    address: `127.0.0.1:${(server.address() as AddressInfo).port}`,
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
