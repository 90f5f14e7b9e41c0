import { join } from "node:path";
import ts from "typescript";
import { beforeAll, expect, it } from "vitest";

const preamble = `
  import { byType, combine, counter, eachValue, optional, rule } from "../src/index.js";
  import { Widget } from "./widget.js";
  const fields = Widget.select({
    metadata: { creationTimestamp: true, labels: { app: String } },
    spec: { multinode: optional({}) },
    status: {
      observedGeneration: Number,
      readyReplicas: counter,
      parts: [{ name: String }],
      conditions: byType({ Ready: { status: String } }),
    },
  });
  declare const input: ReturnType<typeof fields.project>;
`;

const accepted = [
  "input.status.readyReplicas satisfies number",
  "input.metadata.uid satisfies string",
  "input.metadata.creationTimestamp satisfies string | undefined",
  "input.metadata.labels.app satisfies string | undefined",
  "input.status.conditions.Ready?.status satisfies string | undefined",
  "input.status.parts.map(({ name }) => name)",
  "Widget.select({ metadata: { labels: eachValue(String) } })",
  "rule(combine(fields, Widget.select({ spec: { paused: Boolean } })), ({ spec }) => [spec.paused, spec.multinode])",
];

const undeclared = (name: string) => `Property '${name}' does not exist`;
const unknownKey = /not assignable to type '.*never|does not exist in type/;

const refused: [string, string | RegExp][] = [
  ["rule(fields, ({ spec }) => spec.replicas)", undeclared("replicas")],
  ["rule(fields, (_, view) => view.get(fields, 'a')?.spec.paused)", undeclared("paused")],
  ["rule(fields, (_, view) => view.list(fields).map(({ spec }) => spec.next))", undeclared("next")],
  ["input.metadata.labels.tier", undeclared("tier")],
  ["input.status.parts[0]?.size", undeclared("size")],
  ["input.status.conditions.Stalled", undeclared("Stalled")],
  ["input.status.conditions.Ready?.reason", undeclared("reason")],
  ["input.spec.multinode?.nodeCount", undeclared("nodeCount")],
  // A helper that takes one selection's input cannot be given another's.
  ["rule(Widget.select({ status: { readyReplicas: counter } }), (other: typeof input) => other)", "is not assignable"],
  ["input.status.observedGeneration + 1", "possibly 'undefined'"],
  ["input.status.readyReplicas = 1", "read-only"],
  ["Widget.select({ spec: { replicas: Number }, statsu: {} })", unknownKey],
  ["Widget.select({ spec: { replicas: Number, replicsa: Number } })", unknownKey],
  ["Widget.select({ status: { parts: [{ name: String, colour: String }] } })", unknownKey],
  ["Widget.select({ status: { conditions: byType({ Ready: { status: String, why: String } }) } })", unknownKey],
  ["Widget.select({ spec: { multinode: optional({ nodeCount: Number, nodes: Number }) } })", unknownKey],
  ["Widget.select({ spec: { replicas: String } })", "'StringConstructor' is not assignable"],
];

const complaints = new Map<string, string>();

beforeAll(() => {
  const lines = [...accepted, ...refused.map(([line]) => line)];
  const files = new Map(lines.map((line, at) => [join(import.meta.dirname, `../test/line-${at}.ts`), line]));
  const root = join(import.meta.dirname, "../../..");
  const { config } = ts.readConfigFile(join(root, "tsconfig.base.json"), (file) => ts.sys.readFile(file));
  const { options } = ts.convertCompilerOptionsFromJson({ ...config.compilerOptions, rootDir: "." }, root);
  const host = ts.createCompilerHost(options);
  host.readFile = (file) => (files.has(file) ? `${preamble}${files.get(file)};` : ts.sys.readFile(file));
  const program = ts.createProgram([...files.keys()], options, host);
  for (const [file, line] of files) {
    const source = program.getSourceFile(file)!;
    const found = [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)];
    complaints.set(line, found.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n")).join("\n"));
  }
}, 60_000);

it.each(accepted)("compiles %s", (line) => {
  expect(complaints.get(line)).toBe("");
});

it.each(refused)("refuses %s", (line, complaint) => {
  expect(complaints.get(line)).toMatch(complaint);
});
