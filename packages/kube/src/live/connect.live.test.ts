import { installCrds, removeCrds, startControlPlane, type ControlPlane } from "@muster/testing";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import {
  cliques,
  configMaps,
  deployments,
  eventually,
  follow,
  kind,
  lost,
  never,
  open,
  pods,
} from "../../test/following.js";
import { startFrontEnd } from "../../test/middlemen.js";
import { adminOf, namespaceWith } from "../../test/planes.js";
import { ApiError } from "../index.js";

const graphs = kind("nvidia.com", "DynamoGraphDeployment", "v1beta1", "v1alpha1");
const chat = { namespace: "default", name: "chat" };
const crd = (name: string) => ({ apiVersion: "apiextensions.k8s.io/v1", kind: "CustomResourceDefinition", name });

let plane: ControlPlane;
beforeAll(async () => {
  plane = await startControlPlane({ audit: true });
  await installCrds(plane, { kinds: ["DynamoGraphDeployment"], dynamoOperatorDown: true });
  await plane.client.create({ apiVersion: "nvidia.com/v1alpha1", kind: graphs.kind, metadata: chat, spec: {} });
});
afterAll(() => plane.stop());

async function grant(user: string, rule: object) {
  const [apiVersion, metadata] = ["rbac.authorization.k8s.io/v1", { name: user }];
  const role = await plane.client.create({ apiVersion, kind: "ClusterRole", metadata, rules: [rule] });
  const binding = { roleRef: { kind: "ClusterRole", name: user }, subjects: [{ kind: "User", name: user }] };
  await plane.client.create({ apiVersion, kind: "ClusterRoleBinding", metadata, ...binding });
  return (changed: object) => plane.client.mergePatch(role, { rules: [{ ...rule, ...changed }] });
}

const as = (token: string) => adminOf(plane, { user: { token: { text: token } } });

describe("a kind that is not installed", () => {
  const absent = ["A", "B", "C"].map((name) => kind("example.com", name, "v1"));
  const rayClusters = kind("ray.io", "RayCluster", "v1");

  async function start(token: string, discovery: number) {
    const { server, seen } = await startFrontEnd(plane);
    const source = open({ ...as(token), server }, { watchesCrds: true, timings: { discovery } });
    await Promise.all(absent.map((resource) => follow(source, resource).reaches("unserved")));
    const follower = follow(source, rayClusters);
    await follower.reaches("unserved");
    onTestFinished(() => removeCrds(plane, ["RayCluster"]));
    return { ...follower, source, asked: (part: string) => seen.filter(({ url }) => url.includes(part)) };
  }

  it("is noticed through the metadata of CRDs, long before the next poll", async () => {
    const { asked, holds } = await start(plane.token, 1000);
    // Those of after 1 s, 2 s and 6 s. The next is 16 s later.
    await eventually(() => asked("/apis").filter(({ url }) => url === "/apis").length).toBeGreaterThan(3);
    const began = performance.now();
    await installCrds(plane, { kinds: ["RayCluster"] });
    const installMs = performance.now() - began;
    await holds();
    expect(performance.now() - began).toBeLessThan(installMs + 8000);
    for (const request of ["customresourcedefinitions?limit", "customresourcedefinitions?watch"])
      expect(asked(request)[0]).toMatchObject({
        headers: { accept: expect.stringContaining("as=PartialObjectMetadata") },
        answer: { statusCode: 200 },
      });
    expect(asked("example.com").filter(({ url }) => url.includes("watch"))).toEqual([]);
  });

  it("is noticed by polling under a role without CRDs, which are asked for once", async () => {
    await grant("no-crds", { apiGroups: ["ray.io"], resources: ["*"], verbs: ["list", "watch"] });
    await plane.kubectl(["create", "serviceaccount", "no-crds"]);
    await plane.kubectl([
      "create",
      "clusterrolebinding",
      "no-crds-account",
      "--clusterrole=no-crds",
      "--serviceaccount=default:no-crds",
    ]);
    const { asked, holds } = await start((await plane.kubectl(["create", "token", "no-crds"])).trim(), 50);
    await eventually(() => asked("customresourcedefinitions")[0]?.answer?.statusCode).toBe(403);
    await installCrds(plane, { kinds: ["RayCluster"] });
    await holds();
    expect(asked("customresourcedefinitions")).toHaveLength(1);
  });

  it("is looked for afresh by a caller who needs the present", async () => {
    const { source, holds, types } = await start(plane.token, 600_000);
    expect(await source.catchUp?.(rayClusters, performance.now(), never)).toBe(true);
    await installCrds(plane, { kinds: ["RayCluster"] });
    await eventually(() => source.catchUp?.(rayClusters, performance.now(), never)).toBe(false);
    await holds();
    expect(types()).toEqual(["unserved", "listed"]);
  });
});

describe("follow", () => {
  it("keeps following one object under a role that allows only its name", async () => {
    const { resource } = await namespaceWith(plane, "a", "b");
    await grant("one-name", {
      apiGroups: [""],
      resources: ["configmaps"],
      resourceNames: ["a"],
      verbs: ["list", "watch"],
    });
    const { server, seen } = await startFrontEnd(plane);
    const access = adminOf(plane, { server, impersonate: { user: "one-name" } });
    const one = { ...resource, fieldSelector: `${resource.fieldSelector},metadata.name=a` };
    const { holds, types } = follow(open(access, { timings: { heartbeat: 1000 } }), one);
    await holds("a");

    const heartbeats = () => seen.filter(({ url }) => url.includes("fieldSelector=metadata.name%3D"));
    await eventually(() => heartbeats().length > 1 || types().includes("lost")).toBe(true);
    expect(types()).toEqual(["listed"]);
  });

  it("lists in gzipped pages, prunes each object, and then follows changes", async () => {
    const { resource, create, edit, remove } = await namespaceWith(plane);
    for (const name of "abcde") await create(name, { filler: "x".repeat(100_000) });
    const { server, seen } = await startFrontEnd(plane);
    const source = open(adminOf(plane, { server }), { pageSize: 2 });
    const { holds, changes } = follow(source, resource, ({ apiVersion, kind, metadata: { name } }) => ({
      apiVersion,
      kind,
      metadata: { name },
    }));
    await holds("a", "b", "c", "d", "e");
    await edit("a", { filler: "" });
    await remove("b");

    const pruned = (name: string) => ({ apiVersion: "v1", kind: "ConfigMap", metadata: { name } });
    await eventually(() => changes).toEqual([
      {
        type: "listed",
        objects: ["a", "b", "c", "d", "e"].map(pruned),
        version: "v1",
        resourceVersion: expect.stringMatching(/^\d+$/),
      },
      { type: "applied", object: pruned("a") },
      { type: "deleted", object: pruned("b") },
    ]);
    const pages = seen.filter(({ url }) => url.includes("limit=2"));
    expect(pages).toHaveLength(3);
    expect(pages[0]?.answer?.headers["content-encoding"]).toBe("gzip");
  });

  it("carries on without a list when the server ends its watches", async () => {
    const { namespace, resource, create } = await namespaceWith(plane);
    const { holds, types } = follow(open(adminOf(plane), { timings: { watch: 500 } }), resource);
    const endedWatches = async () =>
      (await plane.auditLog()).filter(
        ({ verb, stage, requestURI }) =>
          verb === "watch" && stage === "ResponseComplete" && requestURI.includes(namespace),
      ).length;
    await eventually(endedWatches).toBeGreaterThan(1);
    await create("a");
    await holds("a");
    expect(types()).toEqual(["listed", "applied"]);
  });

  it("loses only the forbidden kind, and follows its rights as they come and go", async () => {
    const regrant = await grant("alice", { apiGroups: [""], resources: ["pods"], verbs: ["list", "watch"] });
    const source = open(as(plane.users.alice), { timings: { heartbeat: 500 } });
    const [allowed, denied, absent] = [follow(source, pods), follow(source, configMaps), follow(source, cliques)];
    await allowed.holds();
    expect(await denied.first()).toEqual(lost('cannot list resource "configmaps"', "forbidden"));
    expect(await absent.first()).toEqual({ type: "unserved" });

    await regrant({ resources: ["configmaps"] });
    await denied.reaches("listed");
    await eventually(() => allowed.changes.at(-1)).toEqual(lost('cannot list resource "pods"', "forbidden"));
  });

  it("needs only a Role to follow one namespace", async () => {
    const { namespace, resource, create } = await namespaceWith(plane, "a");
    await plane.kubectl(["-n", namespace, "create", "role", "r", "--verb=list,watch", "--resource=configmaps"]);
    await plane.kubectl(["-n", namespace, "create", "rolebinding", "r", "--role=r", "--user=dana"]);
    const { holds } = follow(open(adminOf(plane, { impersonate: { user: "dana" } })), resource);
    await holds("a");
    await create("b");
    await holds("a", "b");
  });

  it("stays lost when it may list but not watch", async () => {
    await grant("bob", { apiGroups: [""], resources: ["pods"], verbs: ["list"] });
    const { changes } = follow(open(as(plane.users.bob)), pods);
    const refusals = async () =>
      (await plane.auditLog()).filter(({ user, verb }) => user.username === "bob" && verb === "watch");
    await eventually(async () => (await refusals()).length).toBeGreaterThan(3);
    expect(changes.at(-1)).toEqual(lost('cannot watch resource "pods"', "forbidden"));
    expect(changes.filter(({ type }) => type === "listed")).toHaveLength(1);
  });

  it("refuses Secrets without asking the server", async () => {
    const { server, seen } = await startFrontEnd(plane);
    const [source, resource] = [open(adminOf(plane, { server })), kind("", "Secret", "v1")];
    expect(await follow(source, resource).first()).toEqual(lost("does not read Secrets", "forbidden"));
    await expect(source.read(resource, chat, never)).rejects.toMatchObject({ code: "forbidden" });
    await expect(source.request({ method: "GET", resource }, never)).rejects.toMatchObject({ code: "forbidden" });
    expect(seen).toEqual([]);
  });
});

describe.each([
  ["aggregated", {}],
  ["plain", { accept: "application/json" }],
])("%s discovery", (form, headers) => {
  async function start() {
    const { server, seen } = await startFrontEnd(plane, { headers });
    return { seen, source: open(adminOf(plane, { server })) };
  }

  it("notices a CRD that comes and goes", async () => {
    const { source, seen } = await start();
    const { first, holds, reaches, types } = follow(source, cliques);
    expect(await first()).toEqual({ type: "unserved" });
    const polls = () => seen.filter(({ url }) => url === "/apis").map(({ answer }) => answer?.statusCode);
    await eventually(() => polls().slice(1)).toContain(form === "aggregated" ? 304 : 200);

    await installCrds(plane, { kinds: ["PodClique"] });
    await holds();
    await removeCrds(plane, ["PodClique"]);
    await reaches("unserved");
    expect(types().filter((type) => type !== "listed")).toEqual(["unserved", "unserved"]);
  });

  it("names every kind that can be listed, but Secrets", async () => {
    const found = await (await start()).source.discover(never);
    expect(found).toContainEqual({ ...deployments, shortNames: ["deploy"] });
    expect(found).toContainEqual({ ...graphs, shortNames: ["dgd"] });
    expect(found).toContainEqual({ ...kind("", "Node", "v1"), namespaced: false, shortNames: ["no"] });
    expect(found.filter(({ plural }) => /^secrets$|^tokenreviews$|\//.test(plural))).toEqual([]);
  });

  it("reads the stored version, and never needs the dead conversion webhook", async () => {
    const { source, seen } = await start();
    const { holds, objects } = follow(source, graphs);
    await holds("chat");
    await source.request(
      {
        method: "PATCH",
        resource: graphs,
        address: chat,
        subresource: "status",
        contentType: "application/merge-patch+json",
        body: { status: { state: form === "plain" ? "failed" : "pending" } },
      },
      never,
    );
    await eventually(() => objects.get("chat")?.status).toMatchObject({
      state: form === "plain" ? "failed" : "pending",
    });
    expect(await source.read(graphs, chat, never)).toMatchObject({ apiVersion: "nvidia.com/v1alpha1" });
    expect(seen.filter(({ url }) => url.includes("v1beta1/"))).toEqual([]);
  });

  it("does not take a group whose server is down for an absent one", async () => {
    const group = `${form}.example.com`;
    const service = await plane.client.create({
      apiVersion: "apiregistration.k8s.io/v1",
      kind: "APIService",
      metadata: { name: `v1.${group}` },
      spec: {
        group,
        version: "v1",
        groupPriorityMinimum: 1,
        versionPriority: 1,
        service: { namespace: "default", name: "absent" },
      },
    });
    const { source } = await start();
    const { changes, reaches } = follow(source, kind(group, "Widget", "v1"));
    await eventually(() => changes.at(-1)).toEqual(lost(`${group}/v1 is unavailable`));
    expect(await source.discover(never)).toContainEqual(expect.objectContaining(pods));
    await plane.client.delete(service);
    await reaches("unserved");
  });
});

describe("versions", () => {
  it("loses a kind that is served only in versions that it does not understand", async () => {
    const source = open(adminOf(plane));
    const future = kind("nvidia.com", graphs.kind, "v2");
    expect(await follow(source, future).first()).toEqual(lost("only as v1beta1, v1alpha1; Muster understands v2"));
    await expect(source.read(future, chat, never)).rejects.toMatchObject({ code: "unreachable" });
  });

  it("names the webhook when only a converted version is understood", async () => {
    const { first } = follow(open(adminOf(plane)), { ...graphs, versions: ["v1beta1"] });
    expect(await first()).toEqual(lost("conversion webhook for nvidia.com/v1alpha1"));
  });

  it("falls back to the version that objects are still stored in", async () => {
    await installCrds(plane, { kinds: ["DynamoComponentDeployment"], dynamoOperatorDown: true });
    const components = kind("nvidia.com", "DynamoComponentDeployment", "v1beta1", "v1alpha1");
    await plane.client.create({ apiVersion: "nvidia.com/v1alpha1", kind: components.kind, metadata: chat, spec: {} });
    const definition = await plane.client.get(crd("dynamocomponentdeployments.nvidia.com"));
    const versions = definition.spec.versions.map((each: { storage: boolean }) => ({
      ...each,
      storage: !each.storage,
    }));
    await plane.client.mergePatch(definition, { spec: { versions } });

    const { server, seen } = await startFrontEnd(plane);
    const source = open(adminOf(plane, { server }));
    await eventually(async () => {
      expect(await source.read(components, chat, never)).toMatchObject({ apiVersion: "nvidia.com/v1alpha1" });
      return seen.some(({ url }) => url.includes("v1beta1/"));
    }).toBe(true);
    await follow(source, components).holds("chat");
  });
});

describe("read", () => {
  it("tells an absent object from one that it cannot see", async () => {
    const { namespace } = await namespaceWith(plane, "a");
    const source = open(adminOf(plane));
    expect(await source.read(configMaps, { namespace, name: "a" }, never)).toMatchObject({ kind: "ConfigMap" });
    for (const name of ["b", "", "..", "a/status", "a?watch=1", "a#b", "%61"]) {
      expect(await source.read(configMaps, { namespace, name }, never), name).toBeUndefined();
    }
    expect(await source.read(cliques, chat, never)).toBeUndefined();
    expect(await source.read(graphs, { ...chat, namespace: "absent" }, never)).toBeUndefined();
    const denied = open(as(plane.users.carol)).read(configMaps, { namespace, name: "a" }, never);
    await expect(denied).rejects.toMatchObject({ name: "SourceError", code: "forbidden" });
  });
});

describe("request", () => {
  it("writes, and passes on what the server says against a write", async () => {
    const { namespace } = await namespaceWith(plane);
    const source = open(adminOf(plane));
    const target = { resource: configMaps, address: { namespace, name: "a" } };
    const body = (value: string) => ({ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a" }, data: { value } });
    const create = () => source.request({ ...target, method: "POST", body: body("größer") }, never);
    expect(await create()).toMatchObject({ data: { value: "größer" } });
    await expect(create()).rejects.toMatchObject({ status: 409, reason: "AlreadyExists" });

    const apply = {
      contentType: "application/apply-patch+yaml",
      query: { fieldManager: "a b&c" },
      body: body("other"),
    };
    const conflict = source.request({ ...target, ...apply, method: "PATCH" }, never);
    await expect(conflict).rejects.toBeInstanceOf(ApiError);
    await expect(conflict).rejects.toMatchObject({
      causes: [{ reason: "FieldManagerConflict", field: ".data.value" }],
    });

    const guarded = source.request({ ...target, method: "DELETE", body: { preconditions: { uid: "another" } } }, never);
    await expect(guarded).rejects.toMatchObject({ status: 409, reason: "Conflict" });
    await source.request({ ...target, method: "DELETE" }, never);
    await expect(source.request({ ...target, method: "GET" }, never)).rejects.toMatchObject({
      status: 404,
      objectName: "a",
    });
  });

  it("writes in the version of its body, and in no other", async () => {
    const body = { apiVersion: "nvidia.com/v1beta1", kind: graphs.kind, metadata: { name: "new" }, spec: {} };
    const { server, seen } = await startFrontEnd(plane);
    const write = open(adminOf(plane, { server })).request(
      { method: "POST", resource: graphs, address: chat, body },
      never,
    );
    await expect(write).rejects.toBeInstanceOf(ApiError);
    expect(seen.map(({ url }) => url)).toEqual(["/apis/nvidia.com/v1beta1/namespaces/default/dynamographdeployments"]);
  });

  it.each(["", "..", "a/.."])("refuses to delete %j, which would reach beyond one object", async (name) => {
    const { namespace } = await namespaceWith(plane);
    const deletion = open(adminOf(plane)).request(
      { method: "DELETE", resource: configMaps, address: { namespace, name } },
      never,
    );
    await expect(deletion).rejects.toMatchObject({ code: "invalid-input" });
  });

  it.each(["GET", "DELETE"] as const)("gives 404 for a %s of a kind that is not served", async (method) => {
    const attempt = open(adminOf(plane)).request({ method, resource: cliques, address: chat }, never);
    await expect(attempt).rejects.toMatchObject({ status: 404, objectName: "" });
  });
});
