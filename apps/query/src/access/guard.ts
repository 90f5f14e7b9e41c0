import type { PeerCertificate } from "node:tls";
import { FleetError, type Fleet } from "@muster/api/fleet";
import type { Logger } from "../logger.js";
import { restrict } from "../visibility/restrict.js";
import type { Identity, ReviewAccess, ReviewToken } from "./hub.js";
import { createReviews } from "./reviews.js";

export interface GuardOptions {
  /** Without it, only client certificates are accepted. */
  readonly reviewToken?: ReviewToken;
  /** Without it, whoever is authenticated sees everything. */
  readonly reviewAccess?: ReviewAccess;
  /** How long the hub's answers hold, and how often open streams are checked again. */
  readonly cacheMs: number;
  readonly logger?: Logger;
}

/** What a request shows of its sender. */
export interface Credentials {
  readonly authorization: string | undefined;
  /** Only one that TLS has verified. */
  readonly certificate: PeerCertificate | undefined;
}

export interface Admission {
  /** Absent where nobody is asked who they are. */
  readonly identity?: Identity;
  /** All that the caller may see. */
  readonly fleet: Fleet;
}

export interface Guard {
  readonly takesTokens: boolean;
  /** Fails as `unauthenticated`, or as `unavailable` if the hub cannot tell. */
  admit(fleet: Fleet, credentials: Credentials): Promise<Admission>;
}

export function createGuard({ reviewToken, reviewAccess, cacheMs, logger }: GuardOptions): Guard {
  const tokens = createReviews<Identity | undefined>("TokenReview", cacheMs, logger);
  const rights = createReviews<boolean>("SubjectAccessReview", cacheMs, logger);

  /** As with kube-apiserver, a certificate comes before a token. */
  async function identify({ authorization = "", certificate }: Credentials): Promise<Identity> {
    if (certificate) return holderOf(certificate);
    if (!reviewToken) throw unauthenticated("a client certificate from an authority that this Muster trusts is needed");
    const token = /^bearer +(\S+)$/i.exec(authorization)?.[1];
    if (token === undefined) throw unauthenticated("this Muster needs a bearer token or a trusted client certificate");
    const identity = await tokens(token, (signal) => reviewToken(token, signal));
    if (!identity) throw unauthenticated("the hub does not accept the token");
    return identity;
  }

  return {
    takesTokens: reviewToken !== undefined,
    async admit(fleet, credentials) {
      const identity = await identify(credentials);
      return {
        identity,
        fleet: restrict(fleet, {
          name: identity.user,
          recheckMs: cacheMs,
          async may(right) {
            // Each time, since a stream may outlive a token, a certificate or a place in a group.
            const now = await identify(credentials);
            return reviewAccess ? rights([now, right], (signal) => reviewAccess(now, right, signal)) : true;
          },
        }),
      };
    },
  };
}

function holderOf(certificate: PeerCertificate): Identity {
  if (!(Date.now() <= Date.parse(certificate.valid_to))) throw unauthenticated("the client certificate has expired");
  // Whatever Node's types say, each may be absent or repeated, and so may the subject be absent.
  const { CN = [], O = [] } = { ...certificate.subject } as Partial<Record<string, string | string[]>>;
  const [user, ...others] = [CN].flat();
  if (!user || others.length > 0) throw unauthenticated("the client certificate must have one common name (CN)");
  return { user, groups: [...[O].flat(), "system:authenticated"] };
}

function unauthenticated(message: string): FleetError {
  return new FleetError("unauthenticated", message);
}
