import { FleetError } from "@muster/api/fleet";
import type { LiveSource } from "@muster/kube";
import type { Logger } from "../logger.js";
import { watchCertificates } from "./certificates.js";
import { createGuard } from "./guard.js";
import type { Security } from "./security.js";

/** Named after the flags that set them. */
export interface SecuritySettings {
  readonly insecure?: boolean;
  readonly tlsCert?: string;
  readonly tlsKey?: string;
  readonly clientCa?: string;
  readonly tokenAuth?: boolean;
  readonly tokenAudience?: readonly string[];
  readonly authorization?: "hub" | "none";
  /** In milliseconds. */
  readonly accessCache: number;
}

/** `connectToHub` is called only if the settings need the hub, since there may be none. */
export async function openSecurity(
  options: SecuritySettings,
  connectToHub: () => Promise<LiveSource>,
  logger: Logger,
): Promise<Security & { close(): void }> {
  const { tlsCert: certFile, tlsKey: keyFile, clientCa: caFile, tokenAuth = false, authorization, insecure } = options;
  const authenticates = tokenAuth || caFile !== undefined;
  if (caFile !== undefined && certFile === undefined)
    throw new FleetError("invalid-argument", "--client-ca needs --tls-cert and --tls-key");
  if (authorization !== undefined && !authenticates)
    throw new FleetError("invalid-argument", "--authorization needs --token-auth or --client-ca");

  const authorizes = authenticates && authorization !== "none";
  const hub = tokenAuth || authorizes ? await connectToHub() : undefined;
  const reviews = hub && (await import("./hub-reviews.js"));
  const certificates =
    (certFile ?? keyFile) === undefined ? undefined : watchCertificates({ certFile, keyFile, caFile }, logger);
  const guard = createGuard({
    reviewToken: hub && tokenAuth ? reviews?.tokenReviewer(hub, options.tokenAudience) : undefined,
    reviewAccess: hub && authorizes ? reviews?.accessReviewer(hub) : undefined,
    cacheMs: options.accessCache,
    logger,
  });
  return {
    certificates,
    guard: authenticates ? guard : undefined,
    insecure,
    close() {
      certificates?.close();
      hub?.close();
    },
  };
}
