// npm runs `prepare` after every install in a checkout, where a build would only cost time. It is also the one script
// that npm runs on a git dependency before packing it, and then the install was started in another project.
import { execSync } from "node:child_process";
import { realpathSync } from "node:fs";

const startedIn = realpathSync(process.env.INIT_CWD ?? ".");
const isDependency = startedIn !== realpathSync(".") && process.env.npm_command !== "pack";

if (isDependency) execSync("npm run build", { stdio: "inherit" });
