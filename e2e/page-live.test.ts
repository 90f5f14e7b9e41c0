// The page over a real cluster, which is also the hub that says who may see what.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { startControlPlane, startRelay, writeKubeconfig } from "@muster/testing";
import type { ControlPlane, Relay } from "@muster/testing";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { accessibilityFaults, openTab, startBrowser, textOf } from "./support/browser.js";
import { installModels, model, writeModelRules } from "./support/models.js";
import { connectPatiently, killAfterTest, startOperator, startServer } from "./support/muster.js";
import type { Operator } from "./support/muster.js";

let plane: ControlPlane;
let link: Relay;
let browser: Browser;
let operator: Operator;
let origin: string;

function save(name: string, content: string) {
  writeFileSync(join(plane.directory, name), content);
  return join(plane.directory, name);
}

beforeAll(async () => {
  [plane, browser] = await Promise.all([startControlPlane(), startBrowser()]);
  link = await startRelay(plane.server);
  const { cert, key } = await plane.issueCertificate("muster");
  operator = await startOperator([
    ...["--kubeconfig", await writeKubeconfig([{ ...plane, server: link.address }])],
    ...["--config", await writeModelRules(plane), "--workers", "1"],
    ...["--tls-cert", save("page.crt", cert), "--tls-key", save("page.key", key)],
    ...["--client-ca", save("page-ca.crt", plane.ca), "--token-auth", "--access-cache", "300ms"],
    ...["--hub-kubeconfig", plane.kubeconfigPath],
  ]);
  origin = `https://${operator.httpAddress}`;
});

afterAll(async () => {
  await Promise.all([operator.kill(), browser.close()]);
  await Promise.all([plane.stop(), link.stop()]);
});

async function signIn(...tokens: string[]) {
  const page = await openTab(browser, { ignoreHTTPSErrors: true });
  await page.goto(origin);
  for (const token of tokens) {
    await page.getByLabel("Bearer token").fill(token);
    await page.keyboard.press("Enter");
  }
  return page;
}

it("judges a CRD that is installed after the start, live, and keeps a pod's HTML as text", async () => {
  const { client } = plane;
  const grpc = connectPatiently(operator.address, { tls: { caFile: save("ca.crt", plane.ca) }, token: plane.token });
  onTestFinished(() => grpc.close());
  const page = await signIn(` Bearer ${plane.token} `);
  await textOf(page, "h1").toEqual(["No workloads"]);

  await installModels(plane);
  const { metadata } = await client.create(model("llama"));
  await textOf(page, ".cell .state").toEqual(["progressing"]);
  expect(await grpc.getStatus({ kind: "model", name: "llama" })).toMatchObject({ state: "progressing" });

  const html = `<img src=x onerror="document.body.remove()"><script>document.body.remove()</script>`;
  const owner = { apiVersion: "example.com/v1", kind: "Model", name: "llama", uid: metadata.uid, controller: true };
  await client.create({
    apiVersion: "v1",
    kind: "ServiceAccount",
    metadata: { name: "default", namespace: "default" },
  });
  const pod = await client.create({
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name: "server", namespace: "default", ownerReferences: [owner] },
    spec: { containers: [{ name: "main", image: "server" }] },
  });
  await textOf(page, ".causes h3").toEqual(["Pod/server"]);
  await page.locator(".cell").click();
  const state = { waiting: { reason: "ErrImagePull", message: `${html}\u202E` } };
  await client.patchStatus(pod, {
    containerStatuses: [{ name: "main", image: "server", imageID: "", ready: false, restartCount: 0, state }],
  });
  for (const place of [".causes", ".tree .root-cause", ".timeline li:first-child"]) {
    await textOf(page, `${place} .message`).toEqual([expect.stringContaining(`${html}\\u202e`)]);
  }
  expect(await page.locator("main img, main script").count()).toBe(0);
  await expect(page.evaluate(`document.body.innerHTML = "<b>"`)).rejects.toThrow("TrustedHTML");

  await client.patchStatus(pod, { conditions: [{ type: "Ready", status: "True" }] });
  await client.patchStatus(model("llama"), { phase: "Serving", note: "all shards loaded" });
  await textOf(page, ".verdict .message").toEqual(["all shards loaded"]);
  expect(await grpc.getStatus({ kind: "model", name: "llama" })).toMatchObject({ state: "ready" });
  await textOf(page, ".phases").toEqual([expect.stringMatching(/^Last time to ready: .*scheduling .*pulling /s)]);
  await textOf(page, ".causes").toEqual([]);
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(page.url()).not.toContain(plane.token);
});

it("shows a caller what the hub allows, for as long as it does", async () => {
  const rbac = { apiVersion: "rbac.authorization.k8s.io/v1", metadata: { name: "alice-sees" } };
  const page = await signIn("wrong");
  await textOf(page, "[role=alert]").toEqual(["Refused: the hub does not accept the token."]);
  expect(await accessibilityFaults(page)).toEqual([]);

  const rules = [{ apiGroups: ["muster.dev"], resources: ["clusters", "statuses"], verbs: ["get"] }];
  await plane.client.create({ ...rbac, kind: "ClusterRole", rules });
  const binding = await plane.client.create({
    ...rbac,
    kind: "ClusterRoleBinding",
    roleRef: { apiGroup: "rbac.authorization.k8s.io", kind: "ClusterRole", name: "alice-sees" },
    subjects: [{ apiGroup: "rbac.authorization.k8s.io", kind: "User", name: "alice" }],
  });
  await page.getByLabel("Bearer token").fill(plane.users.alice);
  await page.keyboard.press("Enter");
  await textOf(page, "tbody th .name").toEqual(["llama"]);
  await page.reload();
  await textOf(page, "tbody th .name").toEqual(["llama"]);

  await plane.client.delete(binding);
  await textOf(page, "[role=alert]").toEqual([expect.stringContaining("alice may not see any cluster")]);
  expect(await page.content()).not.toContain("llama");
  await page.getByRole("button", { name: "Sign out" }).click();
  await page.getByLabel("Bearer token").waitFor();
  expect(await page.evaluate("sessionStorage.length")).toBe(0);
});

it("is served by muster query too, where the last replica's death leaves nothing ready", async () => {
  const hub = ["--hub-kubeconfig", plane.kubeconfigPath, "--lease-namespace", "default"];
  const own = ["--kubeconfig", plane.kubeconfigPath, "--config", await writeModelRules(plane), "--workers", "1"];
  const [replica, query] = await Promise.all([startOperator([...hub, ...own]), startServer("query", hub)]);
  [replica, query].forEach(killAfterTest);
  const page = await openTab(browser);
  await page.goto(`http://${query.httpAddress}/?open=test/default/Model.v1.example.com/llama`);
  await textOf(page, ".timeline .message").toContain("all shards loaded");
  await textOf(page, ".plan").toEqual(["None for this object."]);

  await replica.kill();
  await textOf(page, "dialog [role=alert]").toEqual([expect.stringMatching(/^No connection: .*replica/)]);
  await textOf(page, ".ready").toEqual([]);
});

it("says when an object was deleted, and when it was made again", async () => {
  const created = await plane.client.create(model("chat"));
  const page = await signIn(plane.token);
  await page
    .getByRole("grid")
    .getByTitle(/^Model\/chat/)
    .click();
  await textOf(page, ".timeline .state").toEqual(["progressing"]);

  await plane.client.delete(created);
  const deleted = [expect.stringMatching(/^Deleted \d+s ago, on .+\. It was progressing until then\.$/)];
  await textOf(page, ".absence").toEqual(deleted);
  await page.reload();
  await textOf(page, ".absence").toEqual(deleted);

  await plane.client.create(model("chat"));
  await textOf(page, "dialog .note").toEqual([expect.stringMatching(/^Made again \d+s ago, .* was deleted on /)]);
  await textOf(page, ".timeline strong").toEqual(["made again", "deleted"]);
  await plane.client.delete(model("chat"));
});

it("lets in a client certificate, and shows a cluster that is cut off as such", async () => {
  const { cert, key } = await plane.issueCertificate("root", ["system:masters"]);
  const clientCertificates = [{ origin, cert: Buffer.from(cert), key: Buffer.from(key) }];
  const page = await openTab(browser, { ignoreHTTPSErrors: true, clientCertificates });
  await page.goto(origin);
  await textOf(page, ".cell .state").toEqual(["ready"]);

  link.cut();
  await textOf(page, ".unseen").toEqual([expect.stringMatching(/^test is unreachable/)]);
  await textOf(page, ".cell").toEqual(["unknown\ntest\nwas ready"]);
  await textOf(page, "h1").toEqual(["1 of 1 workload not ready, 1 cluster not in sync"]);
  await textOf(page, ".causes").toEqual([]);
});
