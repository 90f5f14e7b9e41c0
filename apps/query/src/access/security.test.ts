import type * as net from "node:net";
import type { Fleet } from "@muster/api";
import { expect, it, vi } from "vitest";
import { createGuard, serve, serveHttp } from "../index.js";
import type { Certificates, Security } from "../index.js";

// Whatever the check decides, no port is opened.
vi.mock("node:net", async (original) => ({
  ...(await original<typeof net>()),
  createServer() {
    throw new Error("it would listen");
  },
}));

const certificates = { current: {}, listeners: new Set() } as unknown as Certificates;
const byCertificate = createGuard({ cacheMs: 1 });
const byToken = createGuard({ cacheMs: 1, reviewToken: () => Promise.resolve(undefined) });

it.each<[string, Security, string]>([
  ["127.0.0.1", {}, "it would listen"],
  ["localhost", { guard: byToken }, "it would listen"],
  ["0.0.0.0", {}, "could read the whole fleet"],
  ["[::]", {}, "could read the whole fleet"],
  ["0.0.0.0", { certificates }, "could read the whole fleet"],
  ["0.0.0.0", { insecure: true }, "it would listen"],
  ["0.0.0.0", { guard: byToken }, "in the clear"],
  ["0.0.0.0", { guard: byToken, insecure: true }, "in the clear"],
  ["0.0.0.0", { guard: byToken, certificates }, "it would listen"],
  ["0.0.0.0", { guard: byCertificate, certificates }, "it would listen"],
])("decides on %s in case %#", async (host, security, outcome) => {
  for (const start of [serve, serveHttp]) {
    await expect(start({} as Fleet, { listen: `${host}:0`, security })).rejects.toThrow(outcome);
  }
});
