import { join } from "node:path";
import { it } from "vitest";
import { expectExampleInReadme } from "../../predicates/test/readme.js";

it("shows an example that runs", () => expectExampleInReadme(join(import.meta.dirname, "..")));
