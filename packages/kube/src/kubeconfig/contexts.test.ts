import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { configMaps, follow, lost, open } from "../../test/following.js";
import { selectContexts, type ContextOptions } from "./contexts.js";

const secret = "s3cr3t-value";
const pem = "-----BEGIN CERTIFICATE-----\nAA==\n-----END CERTIFICATE-----\n";
let home: string;

beforeEach(async () => {
  home = await mkdtemp(join(tmpdir(), "muster-kubeconfig-"));
});
afterEach(() => rm(home, { recursive: true }));

async function save(name: string, content: string | Buffer) {
  const path = join(home, name);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, content);
  return path;
}

function config(name: string, { cluster = `server: "https://${name}.test"`, user = `token: ${secret}` } = {}) {
  return [
    `current-context: ${name}`,
    `contexts: [{name: ${name}, context: {cluster: ${name}, user: ${name}}}]`,
    `clusters: [{name: ${name}, cluster: {${cluster}}}]`,
    `users: [{name: ${name}, user: {${user}}}]`,
  ].join("\n");
}

const select = (options: ContextOptions, env = {}) =>
  selectContexts(options, { env, home, serviceAccount: join(home, "pod") });
const only = async (text: string | Buffer, env = {}) =>
  (await select({ kubeconfig: await save("config", text) }, env))[0]!;
const namesOf = async (...args: Parameters<typeof select>) => (await select(...args)).map(({ name }) => name);

describe("finding the kubeconfig", () => {
  it("prefers the flag, then KUBECONFIG, then the home directory, then the pod", async () => {
    const pod = { KUBERNETES_SERVICE_HOST: "fd00::1", KUBERNETES_SERVICE_PORT: "443" };
    const token = await save("pod/token", secret);
    expect(await select({}, pod)).toEqual([
      {
        name: "in-cluster",
        server: "https://[fd00::1]:443",
        certificateAuthority: { file: join(home, "pod/ca.crt") },
        user: { token: { file: token } },
      },
    ]);
    await save(".kube/config", config("home"));
    expect(await namesOf({}, pod)).toEqual(["home"]);
    const env = { ...pod, KUBECONFIG: await save("listed", config("listed")) };
    expect(await namesOf({}, env)).toEqual(["listed"]);
    expect(await namesOf({ kubeconfig: await save("given", config("given")), allContexts: true }, env)).toEqual([
      "given",
    ]);
  });

  it("merges a list: the first definition wins whole, and empty or missing entries are skipped", async () => {
    const files = [
      "",
      join(home, "missing"),
      await save("empty", ""),
      await save("blank", 'current-context: ""\nclusters: null\nusers:\n'),
      await save("first", config("a")),
      await save("second", config("a", { cluster: "server: https://late.test, tls-server-name: late" })),
      await save("third", config("b")),
    ];
    const env = { KUBECONFIG: files.join(delimiter) };
    expect(await select({}, env)).toMatchObject([{ context: "a", server: "https://a.test", tlsServerName: undefined }]);
    expect(await namesOf({ allContexts: true }, env)).toEqual(["a", "b"]);
    expect(await namesOf({ contexts: ["b", "a", "b"] }, env)).toEqual(["b", "a"]);
    await expect(select({ contexts: ["c"] }, env)).rejects.toThrow(
      'context "c" does not exist; the known contexts are a, b',
    );
  });

  it("resolves paths against the file that holds them", async () => {
    const exec = "exec: {apiVersion: client.authentication.k8s.io/v1, command: ./bin/login}";
    const [ca, token] = [await save("one/ca.pem", pem), await save("two/token", secret)];
    const files = [
      await save("one/config", "clusters: [{name: a, cluster: {server: a.test, certificate-authority: ca.pem}}]"),
      await save("two/config", config("a", { user: `tokenFile: token, ${exec}` })),
    ];
    const [access] = await select({}, { KUBECONFIG: files.join(delimiter) });
    expect(structuredClone(access)).toMatchObject({
      certificateAuthority: { file: ca },
      user: { token: { file: token }, exec: { command: join(home, "two/bin/login") } },
    });
  });

  it("says where it looked", async () => {
    await expect(select({})).rejects.toThrow(`no kubeconfig found at ${join(home, ".kube/config")}`);
    await expect(select({ kubeconfig: join(home, "nope") })).rejects.toThrow(
      /cannot read kubeconfig .*nope: no such file/,
    );
    await expect(select({ kubeconfig: home })).rejects.toThrow("it is a directory");
  });
});

describe("reading it", () => {
  it("ignores a byte order mark and CRLF", async () => {
    expect(await only(`\uFEFF${config("a").replaceAll("\n", "\r\n")}\r\n`)).toEqual(await only(config("a")));
  });

  it("keeps a path prefix, drops a password in the address, and reads yes as true", async () => {
    const cluster = `server: "https://me:${secret}@a.test:6443/k8s/c-1/", insecure-skip-tls-verify: yes`;
    expect(await only(config("a", { cluster }))).toMatchObject({
      server: "https://a.test:6443/k8s/c-1",
      insecureSkipTlsVerify: true,
    });
  });

  const user = (fields: string) => config("a", { user: fields });
  const cluster = (fields: string) => config("a", { cluster: `server: https://a.test, ${fields}` });

  it.each([
    ["broken YAML", `users:\n- user:\n    token: "${secret}\n  name: [`, /not valid YAML: .* at line \d/],
    ["an unknown alias", user(`token: *${secret}`), "not valid YAML"],
    ["UTF-16", Buffer.from(`\uFEFF${config("a")}`, "utf16le"), "it is not UTF-8 text"],
    ["a bare token", secret, "expected object, received string"],
    ["another kind of file", "kind: Pod", 'kind: expected "Config"'],
    ["an empty file", "", "there are no contexts in"],
    ["no current context", config("a").replace("current-context: a", ""), "no current context is set"],
    ["a name defined twice", "users: [{name: a}, {name: a}]", 'two users named "a"'],
    ["a missing cluster", config("a").replace("cluster: a", "cluster: b"), 'its cluster "b" is not defined'],
    ["a missing user", config("a").replace("user: a", "user: b"), 'its user "b" is not defined'],
    ["no server", config("a", { cluster: "" }), "its cluster has no server"],
    ["a bad server", config("a", { cluster: `server: "https://me:${secret}@"` }), "not an http or https URL"],
    ["a bad proxy", cluster(`proxy-url: "ftp://me:${secret}@p.test"`), "proxy-url is not an http, https or socks5 URL"],
    ["bad base64", cluster(`certificate-authority-data: ${secret}`), "certificate-authority-data is not base64 of PEM"],
    [
      "an unused authority",
      cluster(`certificate-authority-data: ${btoa(pem)}, insecure-skip-tls-verify: true`),
      "both",
    ],
    ["a token of the wrong type", user(`token: [${secret}]`), "token: expected string, received array"],
    ["a missing token file", user("tokenFile: nope"), /cannot read .*nope: no such file/],
    ["half a key pair", user(`client-certificate-data: ${btoa(pem)}`), "no client key"],
    [
      "a corrupt key pair",
      user(`client-certificate-data: ${btoa(pem)}, client-key-data: ${btoa(pem)}`),
      "cannot be used",
    ],
    [
      "a key for a path",
      user(`client-certificate-data: ${btoa(pem)}, client-key: LS0tLS1${secret}`),
      "use client-key-data",
    ],
    ["a legacy provider", user(`auth-provider: {name: gcp, config: {access-token: ${secret}}}`), "use an exec plugin"],
    ["groups without a user", user("as-groups: [admins]"), "without as"],
  ])("names the cause of %s, and quotes no credential", async (_, text, cause) => {
    const failing = only(text);
    await expect(failing).rejects.toThrow(cause);
    await expect(failing).rejects.toMatchObject({
      code: "invalid-input",
      message: expect.not.stringContaining(secret),
    });
  });

  it("lets a broken context cost only itself among all", async () => {
    const files = [await save("bad", config("bad", { user: "token: 1" })), await save("good", config("good"))];
    const env = { KUBECONFIG: files.join(delimiter) };
    const [bad, good] = await select({ allContexts: true }, env);
    expect(await select({ contexts: ["good"] }, env)).toEqual([good]);
    expect(await follow(open(bad!), configMaps).first()).toEqual(lost('context "bad": its user is invalid: token'));
  });
});

describe("the proxy in the environment", () => {
  it.each([
    ["https://a.corp.test", "", true],
    ["https://a.corp.test", "*", false],
    ["https://a.corp.test", "x.test, CORP.test", false],
    ["https://corp.test", "corp.test", false],
    ["https://corp.test", ".corp.test", true],
    ["https://a.corp.test", "*.corp.test", false],
    ["https://acorp.test", "corp.test", true],
    ["https://corp.test", "corp.test:443", false],
    ["https://corp.test:6443", "corp.test:443", true],
    ["https://192.0.2.7", "192.0.2.0/24", false],
    ["https://192.0.2.7", "192.0.2.8,2.7,192.0.2.0/99", true],
    ["https://[2001:db8::1]", "2001:db8::/32", false],
    ["https://[2001:db8::1]", "[2001:db8::1]:443", false],
    ["https://localhost", "", false],
    ["https://127.0.0.2", "", false],
    ["https://[::1]", "", false],
    ["http://corp.test", "", false],
  ])("for %s with no_proxy=%s: %s", async (server, no_proxy, used) => {
    const access = await only(config("a", { cluster: `server: "${server}"` }), {
      HTTPS_PROXY: "p.test:3128",
      no_proxy,
    });
    expect(access.proxyUrl).toBe(used ? "http://p.test:3128" : undefined);
  });

  it("gives way to proxy-url, whatever NO_PROXY says", async () => {
    const text = config("a", { cluster: "server: https://a.test, proxy-url: socks5://own.test" });
    expect((await only(text, { HTTPS_PROXY: "p.test", NO_PROXY: "*" })).proxyUrl).toBe("socks5://own.test");
  });
});
