import { createServer } from "node:http2";
import { connect, createServer as createTcpServer, type Socket } from "node:net";
import { expect, it } from "vitest";
import { never } from "../../test/following.js";
import { listen } from "../../test/middlemen.js";
import { InterruptedError } from "../errors.js";
import { openHttp2 } from "./http2.js";

const dial = (address: string) => connect(Number(address.split(":")[1]), "127.0.0.1").on("error", () => undefined);

it.each(["resetAndDestroy", "destroy", "end"] as const)(
  "does not take half a body for the whole when a GOAWAY is followed by a socket's %s",
  async (how) => {
    const server = createServer().on("stream", (stream) => {
      stream.on("error", () => undefined).respond({ ":status": 200 });
      stream.write("{", () => {
        stream.session!.goaway();
        stream.write("after the GOAWAY");
      });
    });
    const upstream = await listen(server);
    let wire: Socket | undefined;
    const relay = await listen(createTcpServer((socket) => (wire = socket).pipe(dial(upstream)).pipe(socket)));
    const link = await openHttp2(dial(relay), {
      server: `http://${relay}`,
      silenceMs: 60_000,
      onGone: () => undefined,
    });

    const { read } = await link.send({ method: "GET", path: "/", headers: {} }, never);
    const body = read((chunk): undefined => {
      if (chunk.includes("GOAWAY")) setTimeout(() => wire![how](), 10);
    });
    await expect(body).rejects.toBeInstanceOf(InterruptedError);
  },
);
