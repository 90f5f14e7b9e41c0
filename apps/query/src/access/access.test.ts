// TLS and the guard, on real connections. e2e/access.slow.test.ts has them with a real hub.
import { randomUUID, X509Certificate } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { get as getHttp, type IncomingMessage } from "node:http";
import { get as getHttps, type RequestOptions } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { connect as connectTls } from "node:tls";
import { Client, credentials, Metadata } from "@grpc/grpc-js";
import { connect, type ConnectOptions, type Fleet } from "@muster/api";
import { readinessService } from "@muster/api/server";
import { createAuthority, type Authority } from "@muster/testing";
import { afterAll, afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { chat, collect, connectTo, hangingFleet, readerOf, ready, statusOf } from "../../test/fleet.js";
import { createGuard, serve, serveHttp, watchCertificates } from "../index.js";
import type { GuardOptions, Identity, Route, Security } from "../index.js";

const folder = mkdtempSync(join(tmpdir(), "muster-access-"));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => void vi.useRealTimers());

const [ours, theirs] = await Promise.all([createAuthority(), createAuthority()]);
const logger = { debug: vi.fn(), info: vi.fn(), warn: vi.fn(), error: vi.fn() };

function save(content: string) {
  const path = join(folder, randomUUID());
  writeFileSync(path, content);
  return path;
}

async function filesOf(authority: Authority, user: string, groups?: string[]) {
  const { cert, key } = await authority.issue(user, groups);
  return { caFile: save(ours.cert), certFile: save(cert), keyFile: save(key) };
}

/** Laid out and updated as the kubelet does it. */
function secretVolume() {
  const root = mkdtempSync(join(folder, "volume-"));
  for (const name of ["ca", "cert", "key"]) symlinkSync(`..data/${name}`, join(root, name));
  return {
    files: { caFile: join(root, "ca"), certFile: join(root, "cert"), keyFile: join(root, "key") },
    put(contents: Record<"ca" | "cert" | "key", string>) {
      const version = randomUUID();
      mkdirSync(join(root, version));
      for (const [name, content] of Object.entries(contents)) writeFileSync(join(root, version, name), content);
      symlinkSync(version, join(root, "..next"));
      renameSync(join(root, "..next"), join(root, "..data"));
    },
  };
}

const fleet = {
  ...hangingFleet().fleet,
  getStatus: () => Promise.resolve(ready),
  listClusters: () => Promise.resolve([{ name: "us-east", state: "synced" }]),
  listStatuses: () => Promise.resolve({ items: [statusOf("a"), statusOf("b")], unsynced: [] }),
} as unknown as Fleet;

const count: Route = async ({ fleet, response }) => void response.end(`${(await fleet.listStatuses({})).items.length}`);

async function serveBoth(security: Security) {
  const options = { listen: "127.0.0.1:0", security, logger };
  const grpc = await serve(fleet, options);
  const http = await serveHttp(fleet, {
    ...options,
    routes: { "/count": count },
    metrics: (_, out) => void out.end("m"),
  });
  onTestFinished(async () => {
    await Promise.all([grpc.close(), http.close()]);
  });
  return {
    grpc,
    http,
    ask: (options?: ConnectOptions) => connectTo(grpc.address, options).getStatus(chat),
    get: async (path: string, options: RequestOptions = {}) => {
      const request = security.certificates
        ? getHttps(`https://${http.address}${path}`, { ca: ours.cert, agent: false, ...options })
        : getHttp(`http://${http.address}${path}`, { agent: false, ...options });
      const [response] = (await once(request, "response")) as [IncomingMessage];
      return `${response.statusCode} ${(await text(response)).trim()}`;
    },
  };
}

async function serveTls(guard: Partial<GuardOptions> = {}) {
  const volume = secretVolume();
  volume.put({ ca: ours.cert, ...(await ours.issue("first")) });
  const certificates = watchCertificates(volume.files, logger, 10);
  onTestFinished(() => certificates.close());
  return { volume, ...(await serveBoth({ certificates, guard: createGuard({ cacheMs: 60_000, ...guard }) })) };
}

describe("TLS", () => {
  it("takes the user and groups from a client certificate, and from no other authority's", async () => {
    const reviewAccess = vi.fn((_identity: Identity) => Promise.resolve(true));
    const { ask, get } = await serveTls({ reviewAccess });
    expect(await ask({ tls: await filesOf(ours, "alice", ["ml", "ops"]) })).toEqual(ready);
    expect(reviewAccess.mock.lastCall![0]).toEqual({ user: "alice", groups: ["ml", "ops", "system:authenticated"] });
    expect(await get("/count", await ours.issue("bob"))).toBe("200 2");
    expect(reviewAccess.mock.lastCall![0]).toMatchObject({ user: "bob" });

    for (const tls of [await filesOf(theirs, "alice"), { caFile: save(ours.cert) }]) {
      await expect(ask({ tls })).rejects.toMatchObject({ code: "unauthenticated" });
    }
    expect(await get("/count", await theirs.issue("alice"))).toMatch(/^401/);
    const open = ["/count", "/healthz", "/readyz", "/metrics", "/other"].map((path) => get(path));
    expect(await Promise.all(open)).toEqual([
      expect.stringMatching(/^401/),
      "200 ok",
      "200 ok",
      "200 m",
      "404 not found",
    ]);
  });

  it("refuses a certificate that expires while its connection is open", async () => {
    const client = connectTo((await serveTls()).grpc.address, { tls: await filesOf(ours, "alice") });
    await client.getStatus(chat);
    vi.setSystemTime("2200-01-01");
    await expect(client.getStatus(chat)).rejects.toThrow("has expired");
  });

  it("follows a Secret volume on both ports, and keeps the last good pair", async () => {
    const { volume, grpc, http } = await serveTls();
    const shown = () =>
      Promise.all(
        [grpc, http].map(async ({ address }) => {
          const socket = connectTls({ host: "127.0.0.1", port: Number(address.split(":")[1]), ca: ours.cert });
          await once(socket, "secureConnect");
          const { subject } = new X509Certificate(socket.getPeerCertificate().raw);
          socket.destroy();
          return subject;
        }),
      );
    const second = await ours.issue("second");
    volume.put({ ca: ours.cert, cert: second.cert, key: (await ours.issue("other")).key });
    await vi.waitUntil(() => JSON.stringify(logger.warn.mock.calls).includes("do not belong together"), 20_000);
    expect(await shown()).toEqual(["CN=first", "CN=first"]);
    volume.put({ ca: ours.cert, ...second });
    await expect.poll(shown, { timeout: 20_000 }).toEqual(["CN=second", "CN=second"]);
  });

  it("ends the streams of those whose authority is withdrawn", async () => {
    const { volume, grpc, ask } = await serveTls();
    const read = readerOf(connectTo(grpc.address, { tls: await filesOf(ours, "alice") }).watchStatuses({}));
    await read(1);
    volume.put({ ca: theirs.cert, ...(await ours.issue("first")) });
    await expect(read(2)).rejects.toMatchObject({ code: "unauthenticated" });
    expect(await ask({ tls: await filesOf(theirs, "bob") })).toEqual(ready);
  });

  it("is explained when the two sides disagree", async () => {
    const [secure, plain] = [await serveTls(), await serveBoth({})];
    const caFile = save(ours.cert);
    await expect(secure.ask()).rejects.toThrow("does not speak gRPC without TLS");
    await expect(secure.ask({ tls: {} })).rejects.toThrow("not from a trusted authority");
    await expect(secure.ask({ tls: { caFile: save(theirs.cert) } })).rejects.toThrow("not from a trusted authority");
    await expect(secure.ask({ tls: { caFile, serverName: "other.test" } })).rejects.toThrow("for another name");
    await expect(secure.ask({ tls: { caFile, serverName: "127.0.0.2" } })).rejects.toThrow("for another name");
    await expect(plain.ask({ tls: { caFile } })).rejects.toThrow(/does not speak (gRPC over )?TLS/);
  });

  it("reads files as Windows saves them, and names one that is unusable", async () => {
    const { ask } = await serveTls();
    const { cert, key } = await ours.issue("alice");
    const [caFile, certFile, keyFile] = [ours.cert, cert, key].map((pem) =>
      save(`\ufeff${pem.replaceAll("\n", "\r\n")}`),
    );
    expect(await ask({ tls: { caFile, certFile, keyFile } })).toEqual(ready);
    expect(() => ask({ tls: { caFile: keyFile } })).toThrow(`${keyFile} does not hold a certificate`);
    expect(() => ask({ tls: { certFile, keyFile: certFile } })).toThrow(
      `${certFile} does not hold an unencrypted private key`,
    );
    expect(() => ask({ tls: { certFile } })).toThrow("must be given together");
    expect(() => ask({ tls: { caFile: `${caFile}x` } })).toThrow("no such file");
  });
});

describe("tokens", () => {
  async function serveTokens(options: Partial<GuardOptions> = {}) {
    const valid = new Set(["alice", "bob"]);
    const reviewToken = vi.fn((user: string) => Promise.resolve(valid.has(user) ? { user, groups: [] } : undefined));
    return {
      valid,
      reviewToken,
      ...(await serveBoth({ guard: createGuard({ reviewToken, cacheMs: 60_000, ...options }) })),
    };
  }

  it("are reviewed once for many calls, whether good or bad, and again after a failure", async () => {
    const { ask, get, reviewToken } = await serveTokens();
    reviewToken.mockRejectedValueOnce(new Error("the hub is down"));
    await expect(ask({ token: "alice" })).rejects.toMatchObject({ code: "unavailable" });
    const tokens = ["alice", "alice", "eve", "eve", undefined];
    const outcomes = await Promise.all(tokens.map((token) => ask({ token }).catch((error: unknown) => error)));
    expect(outcomes).toMatchObject([ready, ready, ...Array.from({ length: 3 }, () => ({ code: "unauthenticated" }))]);
    expect(await get("/count", { headers: { authorization: "bearer alice" } })).toBe("200 2");
    expect(reviewToken).toHaveBeenCalledTimes(3);
  });

  it("expire under a watch, which carries on if its file has a new one", async () => {
    const { grpc, valid } = await serveTokens({ cacheMs: 20 });
    const tokenFile = save("alice\n");
    const read = readerOf(connectTo(grpc.address, { tokenFile }).watchStatuses({}));
    await read(1);
    writeFileSync(tokenFile, "\ufeffbob\r\n");
    valid.delete("alice");
    expect(await read(2)).toMatchObject([{ disconnected: "the hub does not accept the token" }, { unsynced: [] }]);
    valid.delete("bob");
    await expect(read(2)).rejects.toMatchObject({ code: "unauthenticated" });
  });

  it("restrict the routes over HTTP too", async () => {
    const reviewAccess: GuardOptions["reviewAccess"] = ({ user }, { resource }) =>
      Promise.resolve(user === "bob" && resource === "clusters");
    const { get } = await serveTokens({ reviewAccess });
    const as = (user: string) => get("/count", { headers: { authorization: `Bearer ${user}` } });
    expect([await as("alice"), await as("bob")]).toEqual(["403 alice may not see any cluster", "200 0"]);
  });

  it("keep one caller's pages from another", async () => {
    const reviewAccess: GuardOptions["reviewAccess"] = ({ user }, { resource }) =>
      Promise.resolve(user === "alice" || resource === "clusters");
    const { grpc } = await serveTokens({ reviewAccess });
    const raw = new Client(grpc.address, credentials.createInsecure(), { "grpc.enable_http_proxy": 0 });
    onTestFinished(() => raw.close());
    async function page(user: string, pageToken = "") {
      const { path, requestSerialize, responseDeserialize } = readinessService.listStatuses;
      const metadata = Metadata.fromHttp2Headers({ authorization: `Bearer ${user}` });
      const request = { filter: undefined, pageSize: 1, pageToken };
      return (
        await collect(raw.makeServerStreamRequest(path, requestSerialize, responseDeserialize, request, metadata))
      )[0];
    }
    const { nextPageToken } = await page("alice");
    expect((await page("bob", nextPageToken)).items).toHaveLength(0);
    expect((await page("alice", nextPageToken)).items).toHaveLength(1);
  });

  // No connection is made before the first call, and these make none.
  it("are not sent in the clear beyond loopback, nor quoted when malformed", () => {
    for (const host of ["fleet.test", "127.0.0.1.test", "127.999.0.1", "[2001:db8::1]"]) {
      expect(() => connect(`${host}:1`, { token: "t" })).toThrow("in the clear");
      connect(`${host}:1`, { token: "t", tls: {} }).close();
    }
    for (const token of ["Bearer hush", "hush\nhush", "hush\0", ""]) {
      expect(() => connect("localhost:1", { tokenFile: save(token) })).toThrow(/^(?!.*hush).*must hold just a token/s);
    }
  });
});

it("serves routes without authentication only to those who ask for localhost", async () => {
  const { get } = await serveBoth({});
  const as = (host: string) => get("/count", { headers: { host } });
  expect(await Promise.all(["localhost:1", "[::1]", "127.0.0.1"].map(as))).toEqual(["200 2", "200 2", "200 2"]);
  expect(await as("site.test")).toMatch(/^403/);
});
