// What the hub's objects are taken to mean. Following them is tested end to end.
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Allowlist } from "@muster/kube/kubeconfig";
import { describe, expect, it, onTestFinished } from "vitest";
import { argoEntry } from "./argocd.js";
import { profileAccess } from "./cluster-profiles.js";
import type { Provider } from "./cluster-profiles.js";
import { openSources } from "./index.js";
import { specOf } from "./specs.js";

const apiVersion = "client.authentication.k8s.io/v1";
const server = "https://127.0.0.1:6443";
const hubAccess = { name: "hub", server: "https://127.0.0.1:7443", user: { token: { file: "/run/hub-token" } } };

function argo(fields: Record<string, string | object>, allowlist: Partial<Allowlist> = {}, options = {}) {
  const data = Object.entries({ name: "us-east", server, ...fields }).map(([key, value]) => [
    key,
    btoa(typeof value === "string" ? value : JSON.stringify(value)),
  ]);
  const labels = { "argocd.argoproj.io/secret-type": "cluster", env: "prod" };
  const metadata = { namespace: "argocd", name: "cluster-1", labels };
  const secret = { apiVersion: "v1", kind: "Secret", metadata, data: Object.fromEntries(data) };
  return argoEntry(secret, { access: hubAccess, allowlist: { commands: [], files: [], ...allowlist } }, options);
}

describe("an Argo CD Secret", () => {
  it("gives a name, labels, credentials and namespaces, also with the newlines that echo leaves", async () => {
    const config = { bearerToken: "t", tlsClientConfig: { insecure: true, serverName: "api" } };
    expect(await argo({ name: "eu\n", server: `${server}/\n`, config, namespaces: "a, b,\n" })).toMatchObject({
      labels: { env: "prod" },
      access: {
        name: "eu",
        server,
        insecureSkipTlsVerify: true,
        tlsServerName: "api",
        user: { token: { text: "t" } },
        limit: { namespaces: ["a", "b"], clusterResources: false },
      },
    });
  });

  it.each([
    [{ config: '{"bearerToken": "hunter2' }, "its config is not valid JSON"],
    [{ config: { bearerToken: ["hunter2"] } }, "bearerToken: expected string"],
    [{ config: { tlsClientConfig: { caData: btoa("hunter2") } } }, "is not base64 of PEM"],
    [{ config: { proxyUrl: "ftp://me:hunter2@127.0.0.1" } }, "proxy-url is not"],
    [{ config: { execProviderConfig: { apiVersion, command: "login hunter2" } } }, "it runs a program, which"],
    [{ server: "" }, "has no server"],
    [{ name: "a\nhunter2" }, "its name is not one line"],
    [{ namespaces: "a hunter2" }, "its namespaces are not"],
  ])("that is broken (%j) is a cluster whose problem quotes no value", async (fields, problem) => {
    const { access, labels } = await argo(fields);
    expect(access.problem).toMatch(/^Secret argocd\/cluster-1: /);
    expect(access.problem).toContain(problem);
    expect(JSON.stringify(access)).not.toContain("hunter2");
    expect(labels).toEqual({ env: "prod" });
  });

  it("gets the hub's credentials only if allowed, and cannot say where they go", async () => {
    const config = { proxyUrl: "http://127.0.0.1:1", tlsClientConfig: { insecure: true } };
    const own = { server: "https://kubernetes.default.svc", config };
    const allowed = { useHubCredentials: true };
    expect((await argo(own)).access).toEqual({
      name: "us-east",
      server: "",
      problem: expect.stringContaining("useHub"),
    });
    expect((await argo(own, {}, allowed)).access).toEqual({ ...hubAccess, name: "us-east" });
    expect((await argo({ config }, {}, allowed)).access.user).toEqual({});
    expect((await argo({ ...own, config: { bearerToken: "t" } }, {}, allowed)).access).toMatchObject({
      server: hubAccess.server,
      user: { token: { text: "t" } },
    });
  });

  const commands = [{ command: "login", args: ["--cluster", "*", "--role=team-*"], env: { REGION: "*" } }];
  const call = { apiVersion, command: "login", args: ["--cluster", "eu-1", "--role=team-a"], env: { REGION: "eu" } };
  const withCluster = (word: string) => ({ args: call.args.with(1, word) });

  it("runs a program as the administrator allowed", async () => {
    expect((await argo({ config: { execProviderConfig: call } }, { commands })).access.user?.exec).toEqual(call);
    const awsAuthConfig = { clusterName: "eu", roleARN: "arn:aws:iam::1:role/read" };
    const aws = [{ command: "argocd-k8s-auth", args: ["aws", "--cluster-name", "*", "--role-arn", "arn:aws:iam::*"] }];
    expect((await argo({ config: { awsAuthConfig } }, { commands: aws })).access.user?.exec?.args).toEqual([
      ...["aws", "--cluster-name", "eu", "--role-arn", awsAuthConfig.roleARN],
    ]);
  });

  it("reads its fields in any letter case, and prefers the program to a token", async () => {
    const pem = "-----BEGIN CERTIFICATE-----";
    const config = {
      BearerToken: "stale",
      TLSClientConfig: { CAData: btoa(pem), servername: "api" },
      ExecProviderConfig: { APIVersion: apiVersion, Command: call.command, ARGS: call.args, Env: call.env },
    };
    const { access } = await argo({ config }, { commands });
    expect(access).toMatchObject({ certificateAuthority: { text: pem }, tlsServerName: "api" });
    expect(access.user).toEqual({ exec: call });
    expect((await argo({ config }, { commands: [] })).access.user).toEqual({ token: { text: "stale" } });
  });

  it.each([
    [{ command: "./login" }, "./login, which"],
    [{ args: [...call.args, "--debug"] }, "with arguments"],
    [{ args: call.args.slice(0, 2) }, "with arguments"],
    [{ args: call.args.with(2, "--role=admin") }, "with arguments"],
    ...["--debug", "/a", "@a", "file:///a", "a/../b", "a b", ""].map((word) => [withCluster(word), "with arguments"]),
    [{ env: { PATH: "bin" } }, "with environment variables"],
    [{ env: { constructor: "a" } }, "with environment variables"],
    [{ env: { REGION: "-a" } }, "with environment variables"],
  ] as [object, string][])("does not run it as %j", async (change, problem) => {
    const { access } = await argo({ config: { execProviderConfig: { ...call, ...change } } }, { commands });
    expect(access).toEqual({ name: "us-east", server: "", problem: expect.stringContaining(problem) });
  });

  it("with too many namespaces is a problem, unless the configuration names fewer", async () => {
    const entry = await argo({ namespaces: Array.from({ length: 51 }, (_, at) => `n${at}`).join() });
    expect(specOf(entry, {}, {})).toMatchObject({ access: { problem: expect.stringContaining("at most 50") } });
    expect(specOf(entry, { clusters: { "us-east": { namespaces: ["n1"] } } }, {})).toMatchObject({
      access: { server, limit: { namespaces: ["n1"], clusterResources: false } },
    });
  });
});

describe("a ClusterProfile", () => {
  const execConfig = { apiVersion, command: "login", args: ["get"], env: [{ name: "A", value: "own" }] };
  const prefix = "clusterprofiles.multicluster.x-k8s.io/exec";
  const extensions = [
    { name: "client.authentication.k8s.io/exec", extension: { clusterName: "eu" } },
    { name: `${prefix}/additional-args`, extension: ["--more"] },
    { name: `${prefix}/additional-envs`, extension: { A: "profile", B: "profile" } },
  ];
  const offer = (name: string, cluster = {}) => ({ name, cluster: { server, extensions, ...cluster } });
  const accessOf = (status: object, providers: Provider[], files: string[] = []) =>
    profileAccess({ apiVersion: "v1", kind: "ClusterProfile", metadata: { name: "eu" }, status }, providers, files);

  it.each([
    [{}, ["get"], { A: "own" }],
    [{ profileSourcedCLIArgsPolicy: "Append" }, ["get", "--more"], { A: "own" }],
    [{ profileSourcedEnvVarsPolicy: "AppendIfNotExists" }, ["get"], { A: "own", B: "profile" }],
    [{ profileSourcedEnvVarsPolicy: "Replace" }, ["get"], { A: "profile", B: "profile" }],
  ] as const)("adds to the command only under a policy: %j", async (policy, args, env) => {
    const { user } = await accessOf({ accessProviders: [offer("a")] }, [{ name: "a", execConfig, ...policy }]);
    expect(user?.exec).toEqual({ apiVersion, command: "login", args, env });
  });

  it("takes the file's first provider that it offers, in the newer field", async () => {
    const status = {
      accessProviders: [offer("c"), offer("b", { server: "https://127.0.0.1:1" })],
      credentialProviders: [offer("b", { server: "https://127.0.0.1:2" })],
    };
    const providers = ["a", "b", "c"].map((name) => ({
      name,
      execConfig: { ...execConfig, provideClusterInfo: true },
    }));
    expect(await accessOf(status, providers)).toMatchObject({
      server: "https://127.0.0.1:1",
      user: { exec: { clusterInfo: { config: { clusterName: "eu" } } } },
    });
    await expect(accessOf(status, providers.slice(0, 1))).rejects.toThrow("none of its access providers: b, c");
  });

  it("reads a file only if that is allowed", async () => {
    const folder = await mkdtemp(join(tmpdir(), "muster-profile-"));
    onTestFinished(() => rm(folder, { recursive: true }));
    const file = join(folder, "ca.crt");
    await writeFile(file, "-----BEGIN CERTIFICATE-----");
    const status = { accessProviders: [offer("a", { "certificate-authority": file })] };
    await expect(accessOf(status, [{ name: "a", execConfig }])).rejects.toThrow("inventory.allowFiles does not allow");
    expect(await accessOf(status, [{ name: "a", execConfig }], [file])).toMatchObject({
      certificateAuthority: { file },
    });
  });
});

it("refuses to allow the file that holds the hub's token", async () => {
  const opened = openSources({
    sources: [{ type: "argocd" }],
    allowFiles: ["/run/hub-token"],
    hub: () => Promise.resolve(hubAccess),
  });
  await expect(opened).rejects.toMatchObject({
    code: "invalid-input",
    message: expect.stringContaining("own credential"),
  });
});
