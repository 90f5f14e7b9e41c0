// The two questions that a server asks the hub about its callers. It is loaded only if there is a hub to ask.
/* eslint-disable @typescript-eslint/no-unsafe-class-instance-assignment -- client-node's models are plain data. */
import { createConfiguration } from "@kubernetes/client-node/dist/gen/configuration.js";
import type { Configuration } from "@kubernetes/client-node/dist/gen/configuration.js";
import { ResponseContext, wrapHttpLibrary } from "@kubernetes/client-node/dist/gen/http/http.js";
import { ServerConfiguration } from "@kubernetes/client-node/dist/gen/servers.js";
import {
  ObjectAuthenticationV1Api as AuthenticationV1Api,
  ObjectAuthorizationV1Api as AuthorizationV1Api,
} from "@kubernetes/client-node/dist/gen/types/ObjectParamAPI.js";
import type { LiveSource } from "@muster/kube";
import type { ReviewAccess, ReviewToken } from "./hub.js";

/** Without audiences, it takes the tokens that the hub's API server itself would. */
export function tokenReviewer(hub: LiveSource, audiences: readonly string[] | undefined): ReviewToken {
  return async (token, signal) => {
    const api = new AuthenticationV1Api(through(hub, "authentication.k8s.io", "TokenReview", signal));
    const { status } = await api.createTokenReview({ body: { spec: { token, audiences: audiences?.slice() } } });
    if (!status) throw new Error("the hub's TokenReview has no status");
    const { username: user, uid, groups = [], extra } = status.user ?? {};
    if (status.authenticated !== true || !user) return undefined;
    // An authenticator that knows nothing of audiences accepts the token all the same, and names none.
    if (audiences && !status.audiences?.some((audience) => audiences.includes(audience))) return undefined;
    return { user, uid, groups, extra };
  };
}

export function accessReviewer(hub: LiveSource): ReviewAccess {
  return async ({ user, uid, groups, extra }, { resource, cluster, namespace }, signal) => {
    const api = new AuthorizationV1Api(through(hub, "authorization.k8s.io", "SubjectAccessReview", signal));
    const resourceAttributes = { verb: "get", group: "muster.dev", resource, name: cluster, namespace };
    const spec = { user, uid, groups: [...groups], extra: extra as Record<string, string[]>, resourceAttributes };
    const { status } = await api.createSubjectAccessReview({ body: { spec } });
    if (!status) throw new Error("the hub's SubjectAccessReview has no status");
    // eslint-disable-next-line @typescript-eslint/no-unnecessary-boolean-literal-compare -- Nothing has checked its type.
    return status.allowed === true;
  };
}

/** Sends on the hub's open connection. client-node's own transport would make a TLS handshake for each review. */
function through(hub: LiveSource, group: string, kind: string, signal: AbortSignal): Configuration {
  const resource = { group, kind, plural: `${kind.toLowerCase()}s`, versions: ["v1"], namespaced: false } as const;
  const httpApi = wrapHttpLibrary({
    async send(request) {
      const body = { ...(JSON.parse(request.getBody() as string) as object), apiVersion: `${group}/v1`, kind };
      const answer = JSON.stringify(await hub.request({ method: "POST", resource, body }, signal));
      const content = { text: () => Promise.resolve(answer), binary: () => Promise.resolve(Buffer.from(answer)) };
      return new ResponseContext(201, { "content-type": "application/json" }, content);
    },
  });
  return createConfiguration({ baseServer: new ServerConfiguration("https://hub.invalid", {}), httpApi });
}
