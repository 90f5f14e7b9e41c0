import { connect } from "@muster/kube";
import { createGuard, watchCertificates } from "@muster/query";
import type { Logger, Security } from "@muster/query";
import { usageError } from "./exit.js";
import { hubAccess } from "./hub.js";
import { accessReviewer, tokenReviewer } from "./reviews.js";
import type { ServingOptions } from "./serving.js";
import { version } from "./version.js";

/** What the serving flags ask for. */
export async function openSecurity(options: ServingOptions, logger: Logger): Promise<Security & { close(): void }> {
  const { tlsCert: certFile, tlsKey: keyFile, clientCa: caFile, tokenAuth = false, authorization, insecure } = options;
  const authenticates = tokenAuth || caFile !== undefined;
  if (caFile !== undefined && certFile === undefined) throw usageError("--client-ca needs --tls-cert and --tls-key");
  if (authorization !== undefined && !authenticates)
    throw usageError("--authorization needs --token-auth or --client-ca");

  const authorizes = authenticates && authorization !== "none";
  const hub = tokenAuth || authorizes ? connect(await hubAccess(options), { version }) : undefined;
  const certificates =
    (certFile ?? keyFile) === undefined ? undefined : watchCertificates({ certFile, keyFile, caFile }, logger);
  const guard = createGuard({
    reviewToken: hub && tokenAuth ? tokenReviewer(hub, options.tokenAudience) : undefined,
    reviewAccess: hub && authorizes ? accessReviewer(hub) : undefined,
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
