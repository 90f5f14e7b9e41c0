// Runs the built command on the example fleet, and has it keep the bytecode of what it called.
import { execFileSync } from "node:child_process";

const runAndSave = `const { loader } = require(process.argv[1]); process.on("exit", () => loader.saveBytecode());`;

/** Each run starts from the bytecode of those before, and adds to it. */
const runs = [
  ["status", "--example"],
  ["explain", "dgd/reasoner", "--example"],
];

export function writeCodeCache(program) {
  // Without NODE_OPTIONS, since bytecode is good only for the V8 flags that it was made with.
  const options = { env: { ...process.env, NODE_OPTIONS: "" }, stdio: ["ignore", "ignore", "inherit"] };
  for (const args of runs) execFileSync(process.execPath, ["--eval", runAndSave, program, ...args], options);
}
