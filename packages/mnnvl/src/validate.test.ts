import { describe, expect, it } from "vitest";
import { clique, cliqueSet, enabled, group } from "../test/build.js";
import { computeDomainsFor, InvalidSetError, validate, validateUpdate } from "./index.js";

const key = '["grove.io/mnnvl-group"]';

describe("validate", () => {
  it.each([
    ["", "must not be empty"],
    ["Rack", '"Rack" must be lower-case'],
    ["rack-", '"rack-" must be lower-case'],
    ["a.b", '"a.b" must be lower-case'],
    ["rack\n", '"rack\\n" must be lower-case'],
    ["g".repeat(64), "at most 63 characters, but has 64"],
  ])("refuses the group %j", (name, message) => {
    expect(validate(cliqueSet({ annotations: group(name) })).errors).toEqual([
      { field: `metadata.annotations${key}`, message: expect.stringContaining(message) },
    ]);
  });

  it("checks layers that decide nothing", () => {
    const scalingGroups = [{ name: "g", annotations: group("_"), cliqueNames: [] }];
    const { errors } = validate(cliqueSet({ scalingGroups, cliques: [clique("a"), clique("cpu", group("_"), 0)] }));
    expect(errors.map(({ field }) => field)).toEqual([
      `spec.template.podCliqueScalingGroups[0].annotations${key}`,
      `spec.template.cliques[1].annotations${key}`,
    ]);
  });

  it("only warns of a switch that is neither enabled nor disabled", () => {
    expect(validate(cliqueSet({ annotations: { "grove.io/auto-mnnvl": "true" } }))).toEqual({
      errors: [],
      warnings: [
        { field: 'metadata.annotations["grove.io/auto-mnnvl"]', message: expect.stringContaining('"true" is ignored') },
      ],
    });
  });

  it.each([
    [{ replicas: 10_000 }, []],
    [{ replicas: 10_001 }, ["spec.replicas"]],
    [{ replicas: -1 }, ["spec.replicas"]],
    [{ name: "s".repeat(251), replicas: 10 }, []],
    [{ name: "s".repeat(251), replicas: 11 }, ["metadata.name"]],
  ])("limits the number of domains and the length of their names (%#)", (shape, fields) => {
    expect(validate(cliqueSet({ annotations: enabled, ...shape })).errors.map(({ field }) => field)).toEqual(fields);
  });
});

describe("validateUpdate", () => {
  it.each([
    [{}, group("a"), "cannot be added after creation"],
    [enabled, {}, "cannot be removed after creation"],
    [group("a"), group("b"), 'cannot be changed from "a" to "b"'],
  ])("refuses %j to %j", (before, after, message) => {
    const [was, is] = [before, after].map((annotations) => cliqueSet({ cliques: [clique("x", annotations)] }));
    expect(validateUpdate(was, is)).toMatchObject([{ message }]);
  });

  it("pairs cliques by name", () => {
    const [x, y, z] = ["x", "y", "z"].map((name) => clique(name, group(name)));
    expect(validateUpdate(cliqueSet({ cliques: [x, y] }), cliqueSet({ cliques: [z, y, x] }))).toEqual([]);
  });
});

describe("computeDomainsFor", () => {
  const set = cliqueSet({ annotations: group("none") });
  const annotated = (value: unknown) => ({
    ...set,
    metadata: { name: "s", annotations: { "grove.io/mnnvl-group": value } },
  });

  it("passes its options on", () => {
    expect(computeDomainsFor(set)).toEqual([]);
    expect(computeDomainsFor(set, { groups: "union" })).toMatchObject([{ metadata: { name: "s-0-none" } }]);
  });

  it("reads null as absent, and absent replicas as none", () => {
    const template = { cliques: [{ ...clique("x"), annotations: null }], podCliqueScalingGroups: null };
    expect(computeDomainsFor({ ...annotated("a"), spec: { replicas: 1, template } })).toHaveLength(1);
    expect(computeDomainsFor({ ...annotated("a"), spec: { template } })).toEqual([]);
  });

  it.each([
    ["text", "PodCliqueSet: "],
    [{ ...set, spec: {} }, "spec.template: is required"],
    [{ ...set, spec: { ...set.spec, replicas: "2" } }, "spec.replicas: "],
    [annotated(1), `metadata.annotations${key}: must be a string; in YAML, put it in quotes`],
    [annotated(null), `metadata.annotations${key}: must not be empty`],
    [
      cliqueSet({ cliques: [clique("x", {}, "four")] }),
      'containers[0].resources.limits["nvidia.com/gpu"]: must be a quantity',
    ],
  ])("names the field that is wrong (%#)", (input, message) => {
    expect(() => computeDomainsFor(input)).toThrow(InvalidSetError);
    expect(() => computeDomainsFor(input)).toThrow(message);
  });
});
