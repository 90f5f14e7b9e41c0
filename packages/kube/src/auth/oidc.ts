// The `oidc` auth provider. It is loaded only for a user who has one.
import { OpenIDConnectAuth } from "@kubernetes/client-node/dist/oidc_auth.js";
import { entry, messageOf } from "@muster/predicates";
import * as openid from "openid-client";
import { receive } from "../http/body.js";
import { createTransport } from "../http/transport.js";
import { proxyFromEnvironment } from "../kubeconfig/proxy-environment.js";
import { readSavedTokens, saveTokens } from "../kubeconfig/saved-tokens.js";
import type { Timings } from "../timings.js";
import { within } from "../waiting.js";
import type { OidcProvider, OidcTokens } from "./access.js";
import type { Issued } from "./exec-plugin.js";

/** A refresh token may be good for one use only, so the clusters that were given the same one share what follows. */
interface Session {
  tokens: OidcTokens;
  /** What the kubeconfig held when it was last read or written. */
  saved: OidcTokens;
  pending?: Promise<Issued> | undefined;
}

const sessions = new Map<string, Session>();

export function currentIdToken(provider: OidcProvider, timings: Timings): Promise<Issued> {
  const session = entry(sessions, JSON.stringify(provider), (): Session => ({ tokens: provider, saved: provider }));
  session.pending ??= renew(session, provider, timings).finally(() => (session.pending = undefined));
  return session.pending;
}

async function renew(session: Session, provider: OidcProvider, timings: Timings): Promise<Issued> {
  // kubectl, or another thread, may have got there first.
  const saved = await readSavedTokens(provider);
  if (saved && (saved.idToken !== session.saved.idToken || saved.refreshToken !== session.saved.refreshToken)) {
    session.tokens = session.saved = saved;
  }

  const config = {
    "idp-issuer-url": provider.issuer,
    "client-id": provider.clientId,
    "id-token": session.tokens.idToken ?? "none",
    "refresh-token": session.tokens.refreshToken,
  };
  // client-node's own OIDC client sends no client secret, and knows neither a private authority nor a proxy.
  const client = {
    async refresh(refreshToken: string): Promise<{ id_token: string; refresh_token: string }> {
      const fresh = await refresh(provider, refreshToken, timings);
      session.tokens = fresh;
      if (await saveTokens(provider, session.saved, fresh)) session.saved = fresh;
      return { id_token: fresh.idToken, refresh_token: fresh.refreshToken };
    },
  };
  const user = { name: provider.clientId, authProvider: { name: "oidc", config } };
  await new OpenIDConnectAuth().applyAuthentication(user, { headers: {} }, client);
  const token = config["id-token"];
  const expiresAt = 1000 * OpenIDConnectAuth.expirationFromToken(token);
  return { token, validForMs: Math.min(timings.credentialFile, expiresAt - Date.now() || Infinity) };
}

async function refresh(
  { issuer, clientId, clientSecret, certificateAuthority }: OidcProvider,
  refreshToken: string,
  timings: Timings,
): Promise<OidcTokens & { idToken: string }> {
  // Closing a cluster does not cut this short: the old refresh token may be spent by then.
  const send: openid.CustomFetch = (address, { method, headers, body, signal }) =>
    within(signal ? [signal] : [], async (scope) => {
      const url = new URL(address);
      const proxyUrl = proxyFromEnvironment(url, process.env);
      const done = new AbortController();
      const transport = createTransport(
        { name: "", server: url.origin, certificateAuthority, proxyUrl },
        timings,
        done.signal,
      );
      try {
        const form = body instanceof URLSearchParams ? body.toString() : undefined;
        const request = { method, path: url.pathname + url.search, headers, body: form };
        const { status, headers: answered, bytes } = await receive(await transport(request, undefined, scope.signal));
        return new Response(bytes.toString(), { status, headers: { "content-type": answered["content-type"] ?? "" } });
      } finally {
        done.abort();
      }
    });
  const authenticate: openid.ClientAuth = (server, ...request) => {
    const takesBasic = server.token_endpoint_auth_methods_supported?.includes("client_secret_basic") ?? true;
    const withSecret = takesBasic ? openid.ClientSecretBasic : openid.ClientSecretPost;
    (clientSecret === undefined ? openid.None() : withSecret(clientSecret))(server, ...request);
  };

  try {
    const options = { [openid.customFetch]: send, timeout: timings.execPlugin / 1000 };
    const configuration = await openid.discovery(new URL(issuer), clientId, undefined, authenticate, options);
    const answer = await openid.refreshTokenGrant(configuration, refreshToken);
    if (answer.id_token === undefined) throw new Error("its answer holds no id_token");
    return { idToken: answer.id_token, refreshToken: answer.refresh_token ?? refreshToken };
  } catch (error) {
    // The cause is not kept, since it holds the answer.
    // eslint-disable-next-line preserve-caught-error
    throw new Error(`cannot refresh the OIDC token at ${issuer}: ${whyNot(error)}`);
  }
}

function whyNot(error: unknown): string {
  if (error instanceof openid.ResponseBodyError) return `it answered ${error.error}; log in again`;
  return messageOf(error instanceof openid.ClientError && error.cause instanceof Error ? error.cause : error);
}
