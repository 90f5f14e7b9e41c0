import { describe, expect, it, vi } from "vitest";
import { createProgram } from "./program.js";

vi.mock("./version.js", () => ({ version: "1.2.3" }));

const wordsOf = (line: string) => line.match(/'[^']*'|"[^"]*"|\S+/g)!.map((word) => word.replace(/^['"]|['"]$/g, ""));

describe.each(createProgram().commands.map((command) => [command.name(), command] as const))(
  "muster %s --help",
  (name, command) => {
    let help = "";
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    const examples = [
      ...(help.split("\nExamples:\n")[1] ?? "").matchAll(new RegExp(`muster ${name}\\b([^|>#&\n]*)`, "g")),
    ];

    it("has examples", () => expect(examples).not.toEqual([]));

    it("has no example with a flag or a value that the command refuses", () => {
      for (const [, args] of examples) expect(command.parseOptions(wordsOf(`${name} ${args}`)).unknown).toEqual([]);
    });
  },
);
