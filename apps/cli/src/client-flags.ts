import type { ConnectOptions } from "@muster/api";
import type { Command } from "commander";

/** How to reach a Muster that has TLS or authentication. The names are kubectl's, where it has them. */
export interface ClientOptions {
  readonly tls?: boolean;
  readonly certificateAuthority?: string;
  readonly tlsServerName?: string;
  readonly clientCertificate?: string;
  readonly clientKey?: string;
  readonly tokenFile?: string;
}

const heading = "Connecting to a Muster that has TLS or authentication:";

export function withClientFlags(command: Command): Command {
  return command
    .optionsGroup(heading)
    .option("--tls", "use TLS; the next four imply it")
    .option("--certificate-authority <file>", "trust this authority, and not the public ones")
    .option("--tls-server-name <name>", "the name in the server's certificate, if not its host")
    .option("--client-certificate <file>", "who you are, for mutual TLS")
    .option("--client-key <file>", "that certificate's key")
    .option("--token-file <file>", "a bearer token that the hub cluster knows");
}

/** The first of them that was typed. */
export function clientFlagGiven(command: Command): string | undefined {
  return command.options.find(
    (option) => option.helpGroupHeading === heading && command.getOptionValue(option.attributeName()) !== undefined,
  )?.long;
}

export function connectOptions(options: ClientOptions): ConnectOptions {
  const tls = {
    caFile: options.certificateAuthority,
    serverName: options.tlsServerName,
    certFile: options.clientCertificate,
    keyFile: options.clientKey,
  };
  const secure = options.tls === true || Object.values(tls).some((value) => value !== undefined);
  return { tokenFile: options.tokenFile, ...(secure && { tls }) };
}
