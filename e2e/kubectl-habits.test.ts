// What people type because kubectl takes it.
import { expect, it } from "vitest";
import { muster } from "./support/muster.js";

const run = (line: string) => muster([...line.split(" "), "--example"]);

it("takes get, and short flags with an equals sign", async () => {
  const { items } = JSON.parse((await run("get dgd -n=team-a -o=json")).stdout);
  expect(items).toMatchObject([{ ref: { namespace: "team-a" } }]);
});

it("takes describe", async () => {
  expect((await run("describe dgd reasoner")).stdout).toContain("root cause");
});

it("says where it looked, if it finds nothing", async () => {
  expect((await run("status -n sevring -l app=chat")).stderr).toContain("in namespace sevring with labels app=chat.");
});

it.each([
  ["status dgd,lws", "name one kind at a time"],
  ["explain dgd/assistant dgd/mixtral", "name one object at a time"],
  ["explain dgd", "name one object as KIND/NAME, such as dgd/chat"],
  ["status pods.yaml", "pods.yaml is no kind; give each file its own -f, or name their folder"],
])("refuses %s: %s", async (line, message) => {
  expect(await run(line)).toMatchObject({ code: 2, stdout: "", stderr: `error: ${message}\n` });
});
