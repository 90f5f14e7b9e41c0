import type { SecuritySettings, ServerOptions } from "@muster/query/servers";
import { InvalidArgumentError, Option } from "commander";
import type { Command } from "commander";
import { connectToHub, withHub } from "./hub.js";
import type { HubOptions } from "./hub.js";
import { collect, durationMs } from "./options.js";

export interface ServingOptions extends HubOptions, SecuritySettings {
  readonly listen: string;
  readonly http?: string;
}

const defaultHttp = "127.0.0.1:9464";

/** Adds the hub's flags too. */
export function withServing(command: Command): Command {
  command
    .optionsGroup("Serving:")
    .option("--listen <host:port>", "where to serve gRPC; port 0 takes any", "127.0.0.1:50051")
    .option(
      "--http <host:port>",
      `where to serve the fleet page, /healthz, /readyz and /metrics (default: "${defaultHttp}")`,
    )
    .option("--insecure", "allow listening beyond loopback without authentication")
    .option("--tls-cert <file>", "serve both over TLS; the files are reloaded when they change")
    .option("--tls-key <file>", "that certificate's key")
    .option("--client-ca <file>", "accept client certificates from this authority: CN is the user, O the groups")
    .option("--token-auth", "accept bearer tokens, checked by TokenReview on the hub")
    .addOption(
      new Option("--token-audience <name>", "only tokens issued for this (repeatable; implies --token-auth)")
        .argParser(collect)
        .implies({ tokenAuth: true }),
    )
    .addOption(
      new Option(
        "--authorization <mode>",
        "what callers see: what the hub's RBAC allows (the default), or all",
      ).choices(["hub", "none"]),
    )
    .addOption(
      new Option("--access-cache <duration>", "how long the hub's answers hold")
        .argParser(cacheDuration)
        .default(10_000, "10s"),
    );
  return withHub(command);
}

function cacheDuration(text: string): number {
  const ms = durationMs(text);
  if (ms >= 100 && ms <= 600_000) return ms;
  throw new InvalidArgumentError("It must be from 100ms to 10m.");
}

export function serverOptions(options: ServingOptions): Omit<ServerOptions, "logger" | "metrics"> {
  return {
    grpc: options.listen,
    http: { address: options.http ?? defaultHttp, required: options.http !== undefined },
    security: options,
    pageFolder: new URL("page/", import.meta.url),
    connectToHub: () => connectToHub(options),
  };
}
