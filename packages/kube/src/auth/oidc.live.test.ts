// A real API server that trusts a small issuer, which retires each refresh token when it is used.
import { generateKeyPairSync, randomUUID, sign } from "node:crypto";
import { once } from "node:events";
import { readFile, stat, writeFile } from "node:fs/promises";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { createAuthority, createClient, startControlPlane, type ControlPlane } from "@muster/testing";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { folderOf } from "../../test/dumps.js";
import { eventually, kind, never, open } from "../../test/following.js";
import type { LiveSource } from "../index.js";
import { parseKubeconfig, selectContexts, soleContext } from "../kubeconfig/index.js";

const keys = generateKeyPairSync("rsa", { modulusLength: 2048 });
const authority = await createAuthority();
const unspent = new Set<string>();
let lifetimeSeconds = 3600;
let refreshes = 0;

function idToken(seconds: number) {
  const now = Math.floor(Date.now() / 1000);
  const claims = { iss: issuer, aud: "kubernetes", sub: "dana", iat: now, exp: now + seconds, jti: randomUUID() };
  const signed = [{ alg: "RS256" }, claims].map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"));
  return [...signed, sign("sha256", Buffer.from(signed.join(".")), keys.privateKey).toString("base64url")].join(".");
}

function refreshToken() {
  const token = `r${randomUUID()}`;
  unspent.add(token);
  return token;
}

function answer(path: string, form: URLSearchParams, authorization?: string): [number, object] {
  if (path === "/keys") return [200, { keys: [{ ...keys.publicKey.export({ format: "jwk" }), alg: "RS256" }] }];
  if (path !== "/token") return [200, { issuer, jwks_uri: `${issuer}/keys`, token_endpoint: `${issuer}/token` }];
  if (authorization !== `Basic ${btoa("kubernetes:hunter2")}`) return [400, { error: "invalid_client" }];
  if (!unspent.delete(form.get("refresh_token")!)) return [400, { error: "invalid_grant" }];
  refreshes++;
  const tokens = { id_token: idToken(lifetimeSeconds), refresh_token: refreshToken() };
  return [200, { token_type: "bearer", access_token: "unused", ...tokens }];
}

const server = createServer(await authority.issue("issuer"), (request, response) => {
  void text(request).then((form) => {
    const [status, body] = answer(request.url!, new URLSearchParams(form), request.headers.authorization);
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  });
});
await once(server.listen(0, "127.0.0.1"), "listening");
const issuer = `https://127.0.0.1:${(server.address() as AddressInfo).port}`;

let plane: ControlPlane;
beforeAll(async () => {
  const jwt = {
    issuer: { url: issuer, audiences: ["kubernetes"], certificateAuthority: authority.cert },
    claimMappings: { username: { claim: "sub", prefix: "" } },
  };
  const settings = { apiVersion: "apiserver.config.k8s.io/v1", kind: "AuthenticationConfiguration", jwt: [jwt] };
  plane = await startControlPlane({
    files: { "authentication.json": JSON.stringify(settings) },
    apiServerFlags: { "authentication-config": "authentication.json" },
  });
  // The API server fetches the issuer's keys some time after it starts.
  const client = createClient({ ...plane, token: idToken(3600) });
  await vi.waitFor(() => client.request("GET", "/api"), { timeout: 120_000, interval: 200 });
  client.disconnect();
});
afterAll(async () => {
  server.closeAllConnections();
  server.close();
  await plane.stop();
});

async function whoIs(source: LiveSource) {
  const resource = { ...kind("authentication.k8s.io", "SelfSubjectReview", "v1"), namespaced: false };
  const body = { apiVersion: "authentication.k8s.io/v1", kind: resource.kind };
  const review = await source.request({ method: "POST", resource, body }, never);
  return (review as { status: { userInfo: { username: string } } }).status.userInfo.username;
}

const kubeconfigWith = (id: string, refresh: string) => `# Kept as it is.
current-context: east
clusters: [{name: c, cluster: {server: "${plane.server}", certificate-authority-data: ${btoa(plane.ca)}}}]
contexts: [{name: east, context: {cluster: c, user: dana}}, {name: west, context: {cluster: c, user: dana}}]
users:
- name: dana
  user:
    auth-provider:
      name: oidc
      config:
        idp-issuer-url: ${issuer}
        idp-certificate-authority-data: ${btoa(authority.cert)}
        client-id: kubernetes
        client-secret: hunter2
        id-token: ${id}
        refresh-token: ${refresh}
`;

async function saved(content: string) {
  const kubeconfig = join(await folderOf({}), "config");
  await writeFile(kubeconfig, content, { mode: 0o600 });
  return { kubeconfig, sources: (await selectContexts({ kubeconfig, allContexts: true })).map((one) => open(one)) };
}

it("refreshes an expired token once for all contexts, and leaves the kubeconfig fit for kubectl", async () => {
  const before = refreshes;
  const { kubeconfig, sources } = await saved(kubeconfigWith(idToken(-60), refreshToken()));
  expect(await Promise.all(sources.map(whoIs))).toEqual(["dana", "dana"]);

  const after = await readFile(kubeconfig, "utf8");
  const [, id, refresh] = /id-token: (.*)\n.*: (.*)/.exec(after)!;
  expect(after).toBe(kubeconfigWith(id!, refresh!));
  expect(unspent).toContain(JSON.parse(refresh!));
  expect((await stat(kubeconfig)).mode & 0o777).toBe(0o600);
  expect(await plane.kubectl(["--kubeconfig", kubeconfig, "auth", "whoami"])).toContain("dana");
  expect(refreshes - before).toBe(1);
});

it("takes up the tokens that kubectl has saved meanwhile", async () => {
  const before = refreshes;
  const { kubeconfig, sources } = await saved(kubeconfigWith(idToken(-60), refreshToken()));
  await plane.kubectl(["--kubeconfig", kubeconfig, "auth", "whoami"]);
  expect(await whoIs(sources[0]!)).toBe("dana");
  expect(refreshes - before).toBe(1);
});

it("goes on refreshing without a file to save in", async ({ onTestFinished }) => {
  lifetimeSeconds = 2;
  onTestFinished(() => void (lifetimeSeconds = 3600));
  const before = refreshes;
  const source = open(await soleContext(parseKubeconfig(kubeconfigWith("", refreshToken()), "in a Secret", "/")));
  await eventually(async () => (await whoIs(source)) === "dana" && refreshes - before >= 3).toBe(true);
});

it("says to log in again if the refresh token is spent, and changes nothing", async () => {
  const content = kubeconfigWith(idToken(-60), "spent");
  const { kubeconfig, sources } = await saved(content);
  await expect(whoIs(sources[0]!)).rejects.toThrow(`token at ${issuer}: it answered invalid_grant; log in again`);
  expect(await readFile(kubeconfig, "utf8")).toBe(content);
});
