// Rules that nobody wrote by hand cannot go stale either.
import { systemOf } from "@muster/custom-rules";
import { builtInSystems } from "@muster/readiness";
import { catalogOf } from "@muster/readiness/rules";
import type { Verdict } from "@muster/readiness/rules";
import fc from "fast-check";
import { expect, it } from "vitest";
import { compile, ExpressionError } from "../../custom-rules/src/expression.js";
import { selectPaths } from "../../custom-rules/src/paths.js";
import { kindOf } from "../../custom-rules/src/rule.js";
import { crashing, object, pod, under } from "../../readiness/test/build.js";
import { declaredBy } from "./cache/kept.js";
import { consultOracle, seed } from "../test/oracle.js";

const number = fc.constantFrom(
  "status.ready",
  "spec.replicas",
  "status.nested.count",
  "status['nested']['count']",
  "status.counts[spec.key]",
  "size(status.conditions)",
  "size(status.nested)",
  "metadata.generation",
  "1",
);
const text = fc.constantFrom(
  "status.phase",
  "spec.key",
  "metadata.labels['tier']",
  "status.conditions[0].status",
  "(spec.replicas > 1 ? status : spec).phase",
  "'a'",
);
const { test } = fc.letrec<{ test: string }>((tie) => ({
  test: fc.oneof(
    { maxDepth: 2 },
    fc.oneof(
      fc.tuple(number, fc.constantFrom("==", "<", ">="), number).map((parts) => parts.join(" ")),
      fc.tuple(text, fc.constantFrom("==", "<"), text).map((parts) => parts.join(" ")),
      fc.constantFrom(
        "has(status.nested)",
        "has(status.nested.count)",
        "'b' in status.counts",
        "status.counts.exists(k, status.counts[k] > 1)",
      ),
    ),
    fc
      .tuple(tie("test"), fc.constantFrom("&&", "||", "!="), tie("test"))
      .map(([a, operator, b]) => `(${a}) ${operator} (${b})`),
    fc
      .tuple(fc.constantFrom("all", "exists"), tie("test"))
      .map(([macro, inner]) => `status.conditions.${macro}(c, c.status == 'True' && (${inner}))`),
  ),
}));

const fieldsOf = (n: number) => ({
  metadata: { generation: 1 + (n % 2), labels: { tier: "ab"[n % 2] } },
  spec: { replicas: n, key: "ab"[n % 2], phase: "a" },
  status: {
    ready: 3 - n,
    phase: "abc"[n % 3],
    nested: { count: n },
    counts: { a: n, b: 1 },
    conditions: [{ type: "Ready", status: n % 2 ? "True" : "False" }],
  },
});

it("keeps the verdicts of generated CEL rules equal to fresh ones", async () => {
  const expressions = fc.record(
    { inProgress: test, failed: test, current: test, message: text },
    { requiredKeys: ["current"] },
  );
  const custom = fc
    .sample(expressions, { seed, numRuns: 12 })
    .map((rule, n) => ({ apiVersion: "example.com/v1", kind: `Model${n}`, ...rule }));
  const catalog = catalogOf([...builtInSystems, systemOf(custom)]);
  const rules = catalog.kinds.filter(({ guessed }) => guessed).map((kind) => catalog.ruleFor(kind));
  const scenes = custom.map(({ apiVersion, kind }) => {
    const models = [0, 1, 2, 3].map((n) => object(apiVersion, kind, `m${n}`, fieldsOf(n)));
    return [...models, pod("server", under(models[1]!), crashing)];
  });
  const telling = (verdict: unknown) => verdict !== undefined && (verdict as Verdict).state !== "unknown";
  expect(
    (
      await consultOracle({
        rules,
        kinds: catalog.kinds,
        declared: declaredBy(catalog),
        scenes,
        historiesPerScene: 4,
        telling,
      })
    ).size,
  ).toBe(custom.length);
});

// The oracle's fresh results go through the derived fields too, so it cannot notice one that is missing.
it("gives an expression the same result on its derived fields as on the whole object", () => {
  const outcome = (run: () => unknown) => {
    try {
      return run();
    } catch (error) {
      if (error instanceof ExpressionError) return "fails";
      throw error;
    }
  };
  const lacking = fc.subarray(["ready", "phase", "nested", "counts", "conditions"], { maxLength: 2 });
  fc.assert(
    fc.property(test, fc.nat(3), lacking, (current, n, absent) => {
      const type = { apiVersion: "example.com/v1", kind: "Model", current };
      const { status, ...fields } = fieldsOf(n);
      const whole = object(type.apiVersion, type.kind, "m", fields, {
        status: Object.fromEntries(Object.entries(status).filter(([key]) => !absent.includes(key))),
      });
      const expression = compile(current);
      const derived = selectPaths(kindOf(type), expression.paths).project(whole);
      expect(outcome(() => expression.evaluate(derived))).toBe(outcome(() => expression.evaluate(whole)));
    }),
    { seed, numRuns: 300 },
  );
});
