import { Server, ServerCredentials } from "@grpc/grpc-js";
import { ReflectionService } from "@grpc/reflection";
import type { Fleet } from "@muster/api/fleet";
import { fileDescriptors, readinessService } from "@muster/api/server";
import { HealthImplementation } from "grpc-health-check";
import { asByteStreams, createCalls, type Logger } from "./calls.js";
import { limits } from "./limits.js";
import { listen } from "./listen.js";
import { createHandlers } from "./service.js";

export interface ServeOptions {
  /** `HOST:PORT`. Port 0 takes any that is free. */
  readonly listen: string;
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
  const server = new Server({
    "grpc.max_receive_message_length": limits.requestBytes,
    "grpc.max_concurrent_streams": limits.callsPerConnection,
    // Frees the streams of a client that vanished.
    "grpc.keepalive_time_ms": 30_000,
    "grpc.keepalive_timeout_ms": 20_000,
  });
  const calls = createCalls(options.logger);
  server.addService(asByteStreams(readinessService), createHandlers(fleet, calls));
  const health = new HealthImplementation(Object.fromEntries(healthNames.map((name) => [name, "SERVING"])));
  health.addToServer(server);
  createReflection().addToServer(server);

  const injector = server.createConnectionInjector(ServerCredentials.createInsecure());
  const listener = await listen(options.listen, (socket) => injector.injectConnection(socket)).catch(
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

function createReflection(): ReflectionService {
  return new ReflectionService({
    // Reflection takes the files from any message's definition, and reads nothing else of it.
    files: {
      format: "Protocol Buffer 3 DescriptorProto",
      type: {},
      fileDescriptorProtos: fileDescriptors.map((file) => Buffer.from(file, "base64")),
    },
  });
}
