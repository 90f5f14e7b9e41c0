import { randomUUID } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { startControlPlane, type ControlPlane } from "@muster/testing";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { cliques, configMaps, deployments, eventually, follow, kind, lost, never, open } from "../../test/following.js";
import { startFrontEnd, startHttpProxy, startSocksProxy } from "../../test/middlemen.js";
import { accessThrough, adminOf, namespaceWith, relayTo } from "../../test/planes.js";
import type { ClusterAccess, LiveSource } from "../index.js";
import { selectContexts } from "../kubeconfig/contexts.js";

let plane: ControlPlane;
beforeAll(async () => {
  plane = await startControlPlane();
});
afterAll(() => plane.stop());

async function userInfo(source: LiveSource) {
  const resource = { ...kind("authentication.k8s.io", "SelfSubjectReview", "v1"), namespaced: false };
  const body = { apiVersion: "authentication.k8s.io/v1", kind: resource.kind };
  const review = await source.request({ method: "POST", resource, body }, never);
  return (review as { status: { userInfo: { username: string } } }).status.userInfo;
}

const whoIs = async (source: LiveSource) => (await userInfo(source)).username;

async function save(content: string, name: string = randomUUID()) {
  await writeFile(join(plane.directory, name), content);
  return name;
}

/** Lists, and then sees a change. */
async function expectToFollow(source: LiveSource) {
  const { resource, create } = await namespaceWith(plane, "a");
  const follower = follow(source, resource);
  expect(await follower.first()).toMatchObject({ type: "listed" });
  await create("b");
  await follower.holds("a", "b");
  expect(follower.types()).toEqual(["listed", "applied"]);
}

/** What three kinds of different groups are told first, which must be the same. */
async function commonFailure(access: ClusterAccess, timings = {}) {
  const source = open(access, { timings });
  const [first, ...others] = await Promise.all(
    [configMaps, deployments, cliques].map((each) => follow(source, each).first()),
  );
  expect(others).toEqual([first, first]);
  return first;
}

describe("credentials", () => {
  it("presents a client certificate, inline or from files", async () => {
    const { cert, key } = await plane.issueCertificate("dana");
    const inline = { "client-certificate-data": btoa(cert), "client-key-data": btoa(key) };
    const files = { "client-certificate": await save(cert), "client-key": await save(key) };
    for (const user of [inline, files]) expect(await whoIs(open(await accessThrough(plane, user)))).toBe("dana");
  });

  it("reads a token file again after a 401, and from time to time", async () => {
    const tokenFile = await save("expired\n");
    const access = await accessThrough(plane, { tokenFile });
    const [cached, rereading] = [open(access), open(access, { timings: { credentialFile: 0 } })];
    await expect(whoIs(cached)).rejects.toMatchObject({ status: 401 });
    expect(cached.traffic?.lastContactAt).toBe(0);
    await save(`${plane.users.alice}\r\n`, tokenFile);
    await eventually(() => whoIs(cached)).toBe("alice");
    expect(await whoIs(rereading)).toBe("alice");
    await save(plane.users.bob, tokenFile);
    expect([await whoIs(cached), await whoIs(rereading)]).toEqual(["alice", "bob"]);
  });

  it("impersonates", async () => {
    const extra = { "example.com/team": ["a", "b"] };
    const user = { token: plane.token, as: "zoë", "as-uid": "7", "as-groups": ["x", "y"], "as-user-extra": extra };
    const groups = ["x", "y", "system:authenticated"];
    expect(await userInfo(open(await accessThrough(plane, user)))).toEqual({
      username: "zoë",
      uid: "7",
      groups,
      extra,
    });
  });

  it("sends a username and password", async () => {
    const { server, seen } = await startFrontEnd(plane, { headers: { authorization: `Bearer ${plane.token}` } });
    await whoIs(open(await accessThrough(plane, { username: "me", password: "p:ss" }, { server })));
    expect(seen[0]?.headers.authorization).toBe(`Basic ${btoa("me:p:ss")}`);
  });

  it("uses the pod's service account", async () => {
    const serviceAccount = join(plane.directory, "pod");
    await mkdir(serviceAccount);
    await plane.kubectl(["create", "serviceaccount", "muster"]);
    await save(await plane.kubectl(["create", "token", "muster"]), "pod/token");
    await save(plane.ca, "pod/ca.crt");
    const env = { KUBERNETES_SERVICE_HOST: "127.0.0.1", KUBERNETES_SERVICE_PORT: new URL(plane.server).port };
    const [access] = await selectContexts({}, { env, home: serviceAccount, serviceAccount });
    expect(await whoIs(open(access!))).toBe("system:serviceaccount:default:muster");
  });

  it("tells every kind the same about a bad token, or none", async () => {
    const message = `${plane.server} did not accept the credentials (401 Unauthorized)`;
    expect(await commonFailure(await accessThrough(plane, { token: "wrong" }))).toEqual(lost(message));
    expect(await commonFailure(await accessThrough(plane, {}))).toEqual(lost("system:anonymous", "forbidden"));
  });
});

describe("an exec plugin", () => {
  const apiVersion = "client.authentication.k8s.io/v1";
  const running = (script: string, more = {}) =>
    accessThrough(plane, { exec: { apiVersion, command: process.execPath, args: ["-e", script], ...more } });

  /** Prints these statuses, one a run, and logs what it was told. */
  async function plugin(...statuses: object[]) {
    const log = join(plane.directory, await save(""));
    const script = `
      const { LOG, KUBERNETES_EXEC_INFO } = process.env, statuses = ${JSON.stringify(statuses)};
      const status = statuses[fs.readFileSync(LOG, "utf8").split("\\n").length - 1] ?? statuses.at(-1);
      fs.appendFileSync(LOG, KUBERNETES_EXEC_INFO + "\\n");
      console.log(JSON.stringify({ apiVersion: "${apiVersion}", kind: "ExecCredential", status }));`;
    const access = await running(script, { env: [{ name: "LOG", value: log }], provideClusterInfo: true });
    const runs = async () =>
      (await readFile(log, "utf8"))
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
    return { access, runs };
  }

  it("runs once for many requests, and once more after a 401", async () => {
    const { access, runs } = await plugin({ token: "revoked" }, { token: plane.users.alice });
    const source = open(access);
    const users = await Promise.all(Array.from({ length: 20 }, () => whoIs(source)));
    expect(new Set(users)).toEqual(new Set(["alice"]));
    const cluster = { server: plane.server, "certificate-authority-data": btoa(plane.ca) };
    const info = { apiVersion, kind: "ExecCredential", spec: { interactive: false, cluster } };
    expect(await runs()).toEqual([info, info]);
  });

  it("is not run again for each 401", async () => {
    const { access, runs } = await plugin({ token: "revoked" });
    const source = open(access, { timings: { credentialRetry: 60_000, retry: 0 } });
    for (let i = 0; i < 5; i++) await expect(whoIs(source)).rejects.toMatchObject({ status: 401 });
    expect(await runs()).toHaveLength(2);
  });

  it("has its expired certificate replaced on a new connection, and watches carry on", async () => {
    const issue = async (user: string, expirationTimestamp?: string) => {
      const { cert, key } = await plane.issueCertificate(user, ["system:masters"]);
      return { clientCertificateData: cert, clientKeyData: key, expirationTimestamp };
    };
    const { access } = await plugin(await issue("old", "2020-01-01T00:00:00Z"), await issue("new"));
    const { resource, create } = await namespaceWith(plane);
    const relay = await relayTo(plane.server);
    const source = open({ ...access, server: relay.address }, { timings: { credentialRetry: 1500 } });
    const follower = follow(source, resource);
    await follower.holds();
    await eventually(() => whoIs(source)).toBe("new");
    await create("a");
    await follower.holds("a");
    await eventually(() => relay.connections).toBe(1);
    expect(follower.types()).toEqual(["listed", "applied"]);
  });

  it.each([
    ["hangs", "setInterval(() => {}, 1000)", {}, /did not finish within 0.5 s$/],
    ["fails", "console.error('please\\nlog in'); process.exit(3)", {}, /exited with 3: please log in$/],
    ["prints a bare token", "console.log('s3cr3t')", {}, /did not print an ExecCredential of \S+$/],
    ["is missing", "", { command: "./absent", installHint: "Install it." }, /absent was not found: Install it.$/],
  ])("gives one clear message when it %s", async (what, script, more, message) => {
    const timings = what === "hangs" ? { execPlugin: 500 } : {};
    expect(await commonFailure(await running(script, more), timings)).toEqual(lost(message));
  });
});

describe("TLS", () => {
  const through = (cluster: object) => accessThrough(plane, { token: plane.token }, cluster);

  it("verifies the server, unless told not to", async () => {
    const unverified = { "certificate-authority-data": "" };
    expect(await commonFailure(await through(unverified))).toEqual(lost(/^cannot connect to .*certificate/));
    expect(await whoIs(open(await through({ ...unverified, "insecure-skip-tls-verify": true })))).toBe("admin");
  });

  it("checks the certificate against tls-server-name", async () => {
    expect(await whoIs(open(await through({ "tls-server-name": "localhost" })))).toBe("admin");
    expect(await commonFailure(await through({ "tls-server-name": "other.test" }))).toEqual(lost("other.test"));
  });
});

describe("the way there", () => {
  it("goes through an HTTP proxy, and never shows its password", async () => {
    const { address, asked } = await startHttpProxy(plane.server);
    await expectToFollow(
      open(await accessThrough(plane, { token: plane.token }, { "proxy-url": `http://me:p%40ss@${address}` })),
    );
    expect(asked).toEqual([new URL(plane.server).host]);
    expect(await commonFailure(adminOf(plane, { proxyUrl: `http://me:wrong@${address}` }))).toMatchObject({
      message: `cannot connect to ${plane.server} through the proxy ${address}: the proxy answered 407`,
    });
  });

  it("verifies an HTTPS proxy against the system's authorities, not the cluster's", async () => {
    const { address, asked } = await startHttpProxy(plane.server, await plane.issueCertificate("proxy"));
    expect(await commonFailure(adminOf(plane, { proxyUrl: `https://me:p%40ss@${address}` }))).toEqual(
      lost("certificate"),
    );
    expect(asked).toEqual([]);
  });

  it("goes through a SOCKS5 proxy", async () => {
    const { address, asked } = await startSocksProxy(plane.server);
    await expectToFollow(open(adminOf(plane, { proxyUrl: `socks5://${address}` })));
    expect(asked).toEqual([new URL(plane.server).host]);
  });

  it("goes through an HTTP/1.1 front end with a path prefix, and names a wrong prefix", async () => {
    const { server, seen } = await startFrontEnd(plane, { prefix: "/k8s/clusters/c-1" });
    await expectToFollow(
      open(await accessThrough(plane, { token: plane.token }, { server: `${server}/` }), { version: "1.2.3" }),
    );
    expect(new Set(seen.map(({ headers }) => headers["user-agent"]))).toEqual(new Set(["muster/1.2.3"]));
    expect(await commonFailure(adminOf(plane, { server: `${server}0` }))).toEqual(
      lost("does not answer like a Kubernetes"),
    );
  });

  it("talks plain HTTP, also through a proxy, but sends no credentials that way", async () => {
    const { server, seen } = await startFrontEnd(plane, {
      plain: true,
      headers: { authorization: `Bearer ${plane.token}` },
    });
    const access = await accessThrough(plane, { token: "kept-back" }, { server });
    await expectToFollow(open(access));
    await expectToFollow(open({ ...access, proxyUrl: `http://me:p%40ss@${(await startHttpProxy(server)).address}` }));
    expect(seen.filter(({ headers }) => headers.authorization)).toEqual([]);
  });

  it("names a refused connection at once", async () => {
    const relay = await relayTo(plane.server);
    await relay.stop();
    const message = `cannot connect to ${relay.address}: connection refused`;
    expect(await commonFailure(adminOf(plane, { server: relay.address }))).toEqual(lost(message));
  });

  it.each([
    [40, 1],
    [130, 2],
  ])("carries %i watches on %i connections, until closed", async (watches, connections) => {
    const { resource, create } = await namespaceWith(plane);
    const relay = await relayTo(plane.server);
    const source = open(adminOf(plane, { server: relay.address }));
    const followers = Array.from({ length: watches }, () => follow(source, resource));
    for (const { holds } of followers) await holds();
    await create("a");
    for (const { holds } of followers) await holds("a");
    expect(relay.connections).toBe(connections);
    source.close();
    await Promise.all(followers.map(({ ended }) => ended));
    await eventually(() => relay.connections).toBe(0);
    expect(followers.flatMap(({ types }) => types())).not.toContain("lost");
  });
});
