import { startControlPlane } from "@muster/testing";
import { expect, it, onTestFinished } from "vitest";
import { eventually, follow, never, open } from "../../test/following.js";
import { startSocksProxy } from "../../test/middlemen.js";
import { adminOf, namespaceWith, relayTo } from "../../test/planes.js";

it("moves to a new connection on each GOAWAY, and loses no event and no write", async () => {
  const plane = await startControlPlane({ apiServerFlags: { "goaway-chance": "0.02" } });
  onTestFinished(() => plane.stop());
  const { namespace, resource } = await namespaceWith(plane);
  const relay = await relayTo(plane.server);
  const { address, asked: dialled } = await startSocksProxy(relay.address);
  const source = open(adminOf(plane, { proxyUrl: `socks5://${address}` }));
  const { holds, types } = follow(source, resource);
  await holds();

  const names: string[] = [];
  async function keepCreating() {
    while (dialled.length < 10) {
      const name = `n${names.length}`;
      names.push(name);
      await source.request(
        { method: "POST", resource, address: { namespace, name }, body: { metadata: { name } } },
        never,
      );
    }
  }
  await Promise.all(Array.from({ length: 8 }, keepCreating));

  await holds(...names.sort());
  expect(types()).toEqual(["listed", ...names.map(() => "applied")]);
  await eventually(() => relay.connections).toBe(1);
});
