import { Server, ServerCredentials } from "@grpc/grpc-js";
import type { Fleet } from "@muster/api/fleet";
import { readinessService } from "@muster/api/server";
import { HealthImplementation } from "grpc-health-check";
import { createAdmit, type Extend, type Security } from "./access/security.js";
import { createBacklog } from "./backlog.js";
import { asByteStreams, createCalls } from "./calls.js";
import type { Logger } from "./logger.js";
import { limits } from "./limits.js";
import { listen } from "./listen.js";
import { addReflection } from "./reflection.js";
import { createHandlers } from "./service.js";

export interface ServeOptions {
  /** `HOST:PORT`. Port 0 takes any that is free. */
  readonly listen: string;
  /** By default there is none, and only loopback may be listened on. */
  readonly security?: Security;
  readonly extend?: Extend | undefined;
  /** Called inside the span of the call that it reports on. */
  readonly logger?: Logger;
}

export interface Serving {
  /** With the actual port. */
  readonly address: string;
  /** Reports NOT_SERVING, ends open calls as UNAVAILABLE and frees the port. Leaves the fleet open. */
  close(): Promise<void>;
}

/** The empty name stands for the whole server. */
const healthNames = ["", "muster.v1.ReadinessService"];

/** For the last statuses to reach the clients. */
const shutdownGraceMs = 500;

/** Serves `muster.v1.ReadinessService`, health and reflection. Fails as `invalid-argument` if it cannot listen. */
export async function serve(fleet: Fleet, options: ServeOptions): Promise<Serving> {
  const { security = {}, logger } = options;
  const server = new Server({
    "grpc.max_receive_message_length": limits.requestBytes,
    "grpc.max_concurrent_streams": limits.callsPerConnection,
    // Frees the streams of a client that vanished.
    "grpc.keepalive_time_ms": 30_000,
    "grpc.keepalive_timeout_ms": 20_000,
  });
  const backlog = createBacklog((peer) => {
    logger?.warn({ peer }, "cutting off a client that does not read");
    listener.cut(peer);
  });
  const calls = createCalls(createAdmit(security, fleet, options.extend), backlog, logger);
  server.addService(asByteStreams(readinessService), createHandlers(calls));
  const health = new HealthImplementation(Object.fromEntries(healthNames.map((name) => [name, "SERVING"])));
  health.addToServer(server);
  addReflection(server);

  // TLS ends in the listener, which can change its certificates.
  const injector = server.createConnectionInjector(ServerCredentials.createInsecure());
  const listener = await listen(options.listen, security, "h2", (socket) => injector.injectConnection(socket)).catch(
    (error: unknown) => {
      server.forceShutdown();
      throw error;
    },
  );

  async function close(): Promise<void> {
    for (const name of healthNames) health.setStatus(name, "NOT_SERVING");
    calls.shutDown();
    injector.destroy();
    await listener.close(shutdownGraceMs);
    server.forceShutdown();
  }

  let closing: Promise<void> | undefined;
  return { address: listener.address, close: () => (closing ??= close()) };
}
