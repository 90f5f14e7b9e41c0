import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { awkwardText, retyped } from "../test/text.js";
import { toYaml } from "./yaml.js";

describe("toYaml", () => {
  it.each(retyped)("quotes %j as a key and as a value", (text) => {
    expect(toYaml({ [text]: text })).toBe(`"${text}": "${text}"\n`);
  });

  it("leaves words, paths, numbers and booleans bare, and prints a script as a block", () => {
    const value = { image: "nvidia/dcgm:4.6", path: "/run", port: 5555, privileged: true, args: ["set -e\nexec x\n"] };
    expect(toYaml(value)).toBe(
      "image: nvidia/dcgm:4.6\npath: /run\nport: 5555\nprivileged: true\nargs:\n  - |\n    set -e\n    exec x\n",
    );
  });

  it("repeats a shared value and drops an undefined one, as JSON does", () => {
    const labels = { app: "a" };
    expect(toYaml({ one: labels, none: undefined, two: labels })).toBe("one:\n  app: a\ntwo:\n  app: a\n");
  });

  it("escapes what a terminal would obey or a reader would take for a line break", () => {
    expect(toYaml(["a\u001b[2J\u0085\u2028\u202e\u007f"])).toBe('- "a\\e[2J\\N\\L\\u202e\\x7F"\n');
  });

  it.each(["1.1", "1.2"] as const)("gives any text back to a YAML %s reader", (version) => {
    fc.assert(
      fc.property(awkwardText, awkwardText, (key, text) => {
        const value = { map: { [key]: text }, list: [text, [key]] };
        expect(parse(toYaml(value), { version })).toEqual(value);
      }),
      { seed: 5, numRuns: 1000 },
    );
  });
});
