// The two questions that a server asks the hub about its callers.
import type { LiveSource } from "@muster/kube";
import { z } from "zod";
import type { ReviewAccess, ReviewToken } from "./hub.js";

const strings = z.array(z.string());

const tokenReview = z.object({
  status: z.object({
    authenticated: z.boolean().default(false),
    audiences: strings.default([]),
    user: z
      .object({
        username: z.string().default(""),
        uid: z.string().optional(),
        groups: strings.default([]),
        extra: z.record(z.string(), strings).optional(),
      })
      .optional(),
  }),
});

const accessReview = z.object({ status: z.object({ allowed: z.boolean() }) });

/** Without audiences, it takes the tokens that the hub's API server itself would. */
export function tokenReviewer(hub: LiveSource, audiences: readonly string[] | undefined): ReviewToken {
  return async (token, signal) => {
    const answer = await create(hub, "authentication.k8s.io", "TokenReview", { token, audiences }, signal);
    const { status } = tokenReview.parse(answer);
    if (!status.authenticated || !status.user?.username) return undefined;
    // An authenticator that knows nothing of audiences accepts the token all the same, and names none.
    if (audiences && !status.audiences.some((audience) => audiences.includes(audience))) return undefined;
    const { username: user, ...rest } = status.user;
    return { user, ...rest };
  };
}

export function accessReviewer(hub: LiveSource): ReviewAccess {
  return async (identity, { resource, cluster, namespace }, signal) => {
    const resourceAttributes = { verb: "get", group: "muster.dev", resource, name: cluster, namespace };
    const spec = { ...identity, resourceAttributes };
    const answer = await create(hub, "authorization.k8s.io", "SubjectAccessReview", spec, signal);
    return accessReview.parse(answer).status.allowed;
  };
}

function create(hub: LiveSource, group: string, kind: string, spec: object, signal: AbortSignal): Promise<unknown> {
  const resource = { group, kind, plural: `${kind.toLowerCase()}s`, versions: ["v1"], namespaced: false } as const;
  return hub.request({ method: "POST", resource, body: { apiVersion: `${group}/v1`, kind, spec } }, signal);
}
