import js from "@eslint/js";
import nx from "@nx/eslint-plugin";
import { defineConfig, globalIgnores } from "eslint/config";
import regexp from "eslint-plugin-regexp";
import tseslint from "typescript-eslint";
import { noImportCircles } from "./tools/scripts/import-circles.js";

const pure = ["predicates", "readiness", "mnnvl", "rendering", "controllers", "custom-rules"];

/** Who may import whom. docs/architecture.md gives the reasons. */
const mayImport = {
  predicates: [],
  readiness: ["predicates"],
  mnnvl: [],
  rendering: ["predicates", "mnnvl"],
  controllers: ["predicates", "readiness", "mnnvl", "rendering"],
  "custom-rules": ["predicates", "readiness"],
  kube: ["predicates", "api"],
  engine: [...pure, "kube", "api"],
  api: [],
  fleet: [...pure, "kube", "engine", "api"],
  operator: [...pure, "kube", "engine", "api", "fleet"],
  query: ["api", "kube"],
  page: ["api"],
  cli: [...pure, "kube", "api", "fleet", "operator", "query"],
  testing: [],
  demo: ["testing"],
  bench: ["api", "testing"],
};

const tests = ["**/*.test.ts", "**/test/**", "e2e/**"];

export default defineConfig(
  globalIgnores(["**/dist/", "dist-*/", ".nx/", "packages/api/src/generated/"]),
  js.configs.recommended,
  {
    files: ["**/*.js"],
    languageOptions: { globals: { process: "readonly", URL: "readonly" } },
  },
  {
    files: ["**/*.{ts,tsx}"],
    extends: [tseslint.configs.strictTypeChecked, tseslint.configs.stylisticTypeChecked],
    languageOptions: { parserOptions: { project: "./tsconfig.json", tsconfigRootDir: import.meta.dirname } },
    rules: {
      eqeqeq: "error",
      "@typescript-eslint/consistent-type-imports": "error",
      "@typescript-eslint/no-confusing-void-expression": [
        "error",
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true, argsIgnorePattern: "^_" }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
    },
  },
  {
    files: ["**/*.{ts,tsx}"],
    // These two types define each other: a hook is given the view, and the view holds the hooks.
    ignores: ["packages/readiness/src/core/{hooks,judge}.ts"],
    plugins: { muster: { rules: { "no-import-circles": noImportCircles } } },
    rules: { "muster/no-import-circles": "error" },
  },
  {
    files: ["**/*.{ts,tsx}"],
    ignores: tests,
    plugins: { "@nx": nx },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@nx/enforce-module-boundaries": [
        "error",
        {
          // The command loads a package's heavy entry point on demand and its light one up front.
          checkDynamicDependenciesExceptions: ["@muster/**"],
          depConstraints: Object.entries(mayImport).map(([scope, allowed]) => ({
            sourceTag: `scope:${scope}`,
            onlyDependOnLibsWithTags: allowed.map((name) => `scope:${name}`),
          })),
        },
      ],
    },
  },
  {
    files: pure.map((name) => `packages/${name}/src/**/*.ts`),
    ignores: tests,
    rules: {
      "@typescript-eslint/no-restricted-imports": [
        "error",
        {
          patterns: [
            { group: ["node:*"], message: "Pure packages import nothing from Node." },
            { group: ["@kubernetes/client-node"], allowTypeImports: true, message: "It is slow to load: types only." },
          ],
        },
      ],
      "no-restricted-properties": [
        "error",
        { object: "Date", property: "now", message: "Ask the view for the time." },
        { object: "Math", property: "random", message: "The same objects must give the same result." },
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: "NewExpression[callee.name='Date'][arguments.length=0], CallExpression[callee.name='Date']",
          message: "Ask the view for the time.",
        },
      ],
      "no-restricted-globals": [
        "error",
        ...["performance", "crypto", "process", "fetch", "setTimeout", "setInterval", "setImmediate", "globalThis"].map(
          (name) => ({ name, message: "Pure packages have no clock, chance or I/O." }),
        ),
      ],
    },
  },
  {
    files: ["packages/readiness/src/systems/*/**/*.ts"],
    ignores: tests,
    rules: {
      "no-restricted-imports": [
        "error",
        {
          patterns: [
            {
              regex: String.raw`^\.\./(?!\.\./authoring\.js$|\.\./kubernetes/kinds\.js$|[\w-]+/kinds\.js$)`,
              message: "A system imports only authoring.js, and the kinds.js of other systems.",
            },
          ],
        },
      ],
    },
  },
  {
    files: ["packages/readiness/src/{answers,core,kubernetes,logs}/**/*.ts"],
    ignores: tests,
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: [{ regex: "/systems/", message: "The core knows no operator." }] },
      ],
    },
  },
  {
    // Callers and clusters choose the text, so matching it must take linear time.
    files: ["{apps,packages}/*/src/**/*.{ts,tsx}"],
    ignores: tests,
    plugins: { regexp },
    rules: { "regexp/no-super-linear-backtracking": "error", "regexp/no-super-linear-move": "error" },
  },
  {
    files: ["apps/page/**/*.{ts,tsx}"],
    languageOptions: { parserOptions: { project: "./apps/page/tsconfig.json" } },
    rules: {
      "@typescript-eslint/no-restricted-imports": [
        "error",
        { patterns: [{ regex: "^@muster/(?!api/fleet$)", message: "Only @muster/api/fleet runs in a browser." }] },
      ],
    },
  },
  {
    // Tests hand loose JSON around, and go without annotations.
    files: tests,
    rules: Object.fromEntries(
      ["argument", "assignment", "call", "member-access", "return"]
        .map((use) => `no-unsafe-${use}`)
        .concat("no-non-null-assertion", "restrict-template-expressions")
        .map((rule) => [`@typescript-eslint/${rule}`, "off"]),
    ),
  },
);
