import type { ClusterAccess, User } from "./access.js";
import { describe } from "../errors.js";
import { runPlugin, type Issued } from "./exec-plugin.js";
import { readMaterial } from "./material.js";
import type { KeyPair } from "../http/link.js";
import { basicAuthorization } from "../http/url.js";
import { SourceError } from "../source.js";
import type { Timings } from "../timings.js";

export interface Credential {
  readonly authorization?: string;
  readonly keyPair?: KeyPair;
}

export interface Credentials {
  /** Cached until it expires or is rejected. Concurrent callers share one attempt to get it. */
  current(): Promise<Credential>;
  /** The server answered 401 to this. */
  reject(credential: Credential): void;
}

export function createCredentials(access: ClusterAccess, timings: Timings, closed: AbortSignal): Credentials {
  const { server, user = {} } = access;
  let attempt: Promise<Credential> | undefined;
  let held: Credential | undefined;
  // By the wall clock, which goes on while a laptop sleeps.
  let expiresAt = 0;
  let rejectedAt = -Infinity;

  async function obtain(): Promise<Credential> {
    held = undefined;
    expiresAt = Infinity;
    try {
      const { token, keyPair, validForMs } = await issue(user, timings, closed);
      held = { keyPair, authorization: authorizationOf(token, user) };
      expiresAt = Date.now() + Math.max(validForMs, timings.credentialRetry);
      return held;
    } catch (error) {
      expiresAt = Date.now() + timings.credentialRetry;
      throw new SourceError("unreachable", `no credentials for ${server}: ${describe(error)}`);
    }
  }

  return {
    current() {
      if (!attempt || Date.now() >= expiresAt) attempt = obtain();
      return attempt;
    },
    reject(credential) {
      if (credential !== held || performance.now() - rejectedAt < timings.credentialRetry) return;
      rejectedAt = performance.now();
      expiresAt = 0;
    },
  };
}

async function issue(user: User, timings: Timings, closed: AbortSignal): Promise<Issued> {
  const { token, basic, certificate, exec, oidc } = user;
  if (exec && !token && !basic && !certificate && !oidc) return runPlugin(exec, timings.execPlugin, closed);
  return {
    token: token && (await readMaterial(token)),
    keyPair: certificate && { cert: await readMaterial(certificate.cert), key: await readMaterial(certificate.key) },
    validForMs: timings.credentialFile,
    ...(oidc && (await (await import("./oidc.js")).currentIdToken(oidc, timings))),
  };
}

function authorizationOf(token: string | undefined, { basic }: User): string | undefined {
  if (token === undefined) return basic && basicAuthorization(basic.username, basic.password);
  if (!/^[ -~]+$/.test(token.trim())) throw new Error("the token is empty, or is not one line of ASCII");
  return `Bearer ${token.trim()}`;
}
