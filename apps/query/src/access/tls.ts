import type { Socket } from "node:net";
import { createServer } from "node:tls";
import type { TlsMaterial } from "@muster/api/server";
import { limits } from "../limits.js";
import type { Certificates } from "./certificates.js";

export interface Terminator {
  readonly accept: (socket: Socket) => void;
  close(): void;
}

/** Takes plain connections, and hands them on once they speak TLS with the current certificates. */
export function terminateTls(
  certificates: Certificates,
  protocol: string,
  onSecure: (socket: Socket) => void,
  cutAll: () => void,
): Terminator {
  const server = createServer({
    ...certificates.current,
    ALPNProtocols: [protocol],
    handshakeTimeout: limits.handshakeMs,
    requestCert: certificates.current.ca !== undefined,
    // Probes and callers with a token have no certificate. The guard turns away whoever needs one, and says why.
    rejectUnauthorized: false,
  });
  server.on("secureConnection", (socket) => {
    // A bad signature leaves an error in OpenSSL's queue, which would fail the next read. This call empties it.
    socket.getPeerCertificate();
    onSecure(socket.on("error", () => undefined));
  });
  server.on("tlsClientError", (_error, socket) => socket.destroy());

  function renew({ ca }: TlsMaterial): void {
    server.setSecureContext(certificates.current);
    // Open connections may have been let in by an authority that is no longer trusted.
    if (ca?.toString() !== certificates.current.ca?.toString()) cutAll();
  }

  certificates.listeners.add(renew);
  return {
    accept: (socket) => void server.emit("connection", socket),
    close: () => void certificates.listeners.delete(renew),
  };
}
