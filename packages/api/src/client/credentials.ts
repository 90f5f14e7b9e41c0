import { isIP } from "node:net";
import { checkServerIdentity } from "node:tls";
import { credentials, type ChannelCredentials, type ChannelOptions } from "@grpc/grpc-js";
import { FleetError } from "../fleet/index.js";
import { isLoopback } from "../wire/address.js";
import { readText, readTls, type TlsFiles } from "../wire/tls-files.js";

export interface TlsOptions extends TlsFiles {
  /** The name that the server's certificate must have, if not the host that is dialled. */
  readonly serverName?: string;
}

export interface CredentialOptions {
  /** Turns TLS on. Without a `caFile`, Node's own authorities are trusted. The files are read for each connection. */
  readonly tls?: TlsOptions;
  /** A bearer token. Beyond loopback it needs `tls`. */
  readonly token?: string;
  /** The same, read for each call, so that it may be rotated. */
  readonly tokenFile?: string;
}

export interface Credentials {
  forChannel(): { readonly credentials: ChannelCredentials; readonly options: ChannelOptions };
  /** The `authorization` header of a call. */
  authorization(): string | undefined;
}

/** Throws at once if they could not work, or would give a token away. */
export function createCredentials(host: string, { tls, token, tokenFile }: CredentialOptions): Credentials {
  if (token !== undefined && tokenFile !== undefined) {
    throw new FleetError("invalid-argument", "give a token or a token file, and not both");
  }
  if ((token ?? tokenFile) !== undefined && !tls && !isLoopback(host)) {
    throw new FleetError("invalid-argument", `a token is not sent to ${host} in the clear; turn TLS on`);
  }

  function forChannel(): ReturnType<Credentials["forChannel"]> {
    if (!tls) return { credentials: credentials.createInsecure(), options: {} };
    const { ca, cert, key } = readTls(tls);
    const name = tls.serverName ?? host;
    return {
      credentials: credentials.createSsl(ca, key, cert, {
        checkServerIdentity: (_sent, certificate) => checkServerIdentity(name, certificate),
      }),
      // grpc-js always sends a server name, and TLS allows no IP address there.
      options: name === host && !isIP(name) ? {} : { "grpc.ssl_target_name_override": isIP(name) ? "muster" : name },
    };
  }

  function authorization(): string | undefined {
    const text = (tokenFile === undefined ? token : readText(tokenFile))?.trim();
    if (text === undefined) return undefined;
    // grpc-js would quote an illegal value in its error.
    if (/^[\x21-\x7e]+$/.test(text)) return `Bearer ${text}`;
    const place = tokenFile ?? "the token option";
    throw new FleetError("invalid-argument", `${place} must hold just a token: one word of ASCII, without "Bearer"`);
  }

  forChannel();
  authorization();
  return { forChannel, authorization };
}
