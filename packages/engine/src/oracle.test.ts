import { counter, defineKind, isRecord, rule } from "@muster/predicates";
import type { Kind, Selection } from "@muster/predicates";
import { basicsOf, catalog } from "@muster/readiness/rules";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { cliqueGateFields } from "../../readiness/src/systems/dynamo/grove-gates.js";
import { merge, object, under } from "../../readiness/test/build.js";
import { consultOracle, scale } from "../test/oracle.js";
import { scenes } from "../test/scenes.js";
import { declaredBy } from "./cache/kept.js";

const declared = declaredBy(catalog);

it("keeps every rule's results equal to fresh ones, whatever happens", { timeout: scale * 300_000 }, async () => {
  const { kinds } = catalog;
  const rules = [...kinds.map((kind) => catalog.ruleFor(kind)), ...catalog.topLevel.values()];
  const telling = (result: unknown) => !isRecord(result) || result.state !== "unknown";

  const exercised = await consultOracle({ rules, kinds, declared, scenes, telling, historiesPerScene: 3 });

  expect(rules.filter((rule) => !exercised.has(rule)).map(({ selection }) => selection.kind.id)).toEqual([]);
});

it("catches a real rule whose watch filter forgets updatedReplicas", async () => {
  const { changedField } = cliqueGateFields;
  const planted = vi.spyOn(cliqueGateFields, "changedField").mockImplementation((before, after) => {
    const [a, b] = [before, after].map((clique) => clique && merge(clique, { status: { updatedReplicas: null } }));
    return changedField(a, b);
  });
  onTestFinished(() => planted.mockRestore());
  const { kinds } = catalog;
  const graphs = kinds.find(({ kind }) => kind === "DynamoGraphDeployment")!;
  const withGraphs = scenes.filter((scene) => scene.some(({ kind }) => kind === graphs.kind));

  await expect(
    consultOracle({ rules: [catalog.ruleFor(graphs)], kinds, declared, scenes: withGraphs, historiesPerScene: 10 }),
  ).rejects.toThrow(/^DynamoGraphDeployment .* as kept, but .* afresh, after[^]*PodClique\//);
});

describe("a graph that is ready when its cliques are", () => {
  type Fields = Selection<{ status: { readyReplicas: number; updatedReplicas: number } }>;

  function consult(plant: (all: Fields, fewer: Selection<unknown>) => Fields) {
    const resource = { group: "example.com", versions: ["v1"], namespaced: true } as const;
    const Graph = defineKind<object>({ ...resource, kind: "Graph", plural: "graphs" });
    const Clique = defineKind<{ status: Record<string, number> }>({ ...resource, kind: "Clique", plural: "cliques" });
    const fields = plant(
      Clique.select({ status: { readyReplicas: counter, updatedReplicas: counter } }),
      Clique.select({ status: { readyReplicas: counter } }),
    );
    const rolledOut = rule(fields, ({ status }) => status.readyReplicas === status.updatedReplicas);
    const ready = rule(Graph.select({}), (_graph, view) => view.owned(rolledOut).results().every(Boolean));
    const graph = object("example.com/v1", "Graph", "chat");
    const clique = object("example.com/v1", "Clique", "decode", under(graph), {
      status: { readyReplicas: 2, updatedReplicas: 2 },
    });
    const declared = (kind: Kind) => [fields, basicsOf(kind).common].filter((one) => one.kind === kind);
    return consultOracle({
      rules: [ready],
      kinds: [Graph, Clique],
      declared,
      scenes: [[graph, clique]],
      historiesPerScene: 30,
    });
  }

  it("passes as it is", async () => {
    expect((await consult((all) => all)).size).toBe(1);
  });

  it("is caught when the change predicate drops a field", async () => {
    await expect(consult((all, { changed, changedField }) => ({ ...all, changed, changedField }))).rejects.toThrow(
      /Graph serving\/chat\S*: .* as kept, but .* afresh, after[^]*Clique\/decode\S*: status/,
    );
  });

  it("is caught when the cache drops a field", async () => {
    const dropped = (all: Fields, { shape }: Selection<unknown>) => ({ ...all, shape });
    await expect(consult(dropped)).rejects.toThrow("Graph serving/chat: result is false as kept, but true afresh");
  });
});
