// Finds a Chromium for the page's tests, and fetches one into the user's cache if there is none.
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, rename, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { chromium } from "playwright-core";
import { repository, run } from "./programs.js";

const programs = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const onMacOs = ["Chromium", "Google Chrome"].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`);
const debianPackages = ["chromium-headless-shell", "fonts-dejavu-core"];

export async function findChromium(env = process.env): Promise<string> {
  const { CHROMIUM_PATH: chosen, PATH: path = "", XDG_CACHE_HOME: cacheHome = "" } = env;
  if (chosen && !existsSync(chosen)) throw new Error(`CHROMIUM_PATH is ${chosen}, which does not exist.`);
  const cache = resolve(cacheHome || join(homedir(), ".cache"), "muster/chromium");
  const onPath = path.split(delimiter).flatMap((folder) => programs.map((program) => join(folder, program)));
  const places = [chosen ?? "", chromium.executablePath(), ...onPath, ...onMacOs, join(cache, "chromium")];
  const found = places.find(existsSync);
  if (found) return found;
  try {
    return (await isDebian()) ? await unpackDebianPackages(cache) : await installWithPlaywright();
  } catch (cause) {
    throw new Error("Cannot fetch Chromium. Install it or Chrome, or set CHROMIUM_PATH to the program.", { cause });
  }
}

/** Not Ubuntu, whose Chromium is a snap. */
async function isDebian(): Promise<boolean> {
  return (await run(".", "sh", ["-c", '[ ! -r /etc/os-release ] || . /etc/os-release; echo "$ID"'])) === "debian\n";
}

async function installWithPlaywright(): Promise<string> {
  await run(repository, "npx", ["playwright-core", "install", "--no-shell", "chromium"]);
  return chromium.executablePath();
}

const launcher = `#!/bin/sh
root=$(dirname "$0")
export LD_LIBRARY_PATH=$(printf '%s:' "$root"/lib/*-linux-* "$root"/usr/lib/*-linux-* "$root"/usr/lib/*-linux-*/pulseaudio)$root/usr/lib/chromium
export FONTCONFIG_FILE=$root/fonts.conf
exec "$root/usr/lib/chromium/chromium-headless-shell" "$@"
`;

const fonts = `<fontconfig>
  <dir prefix="relative">usr/share/fonts</dir>
  <dir>/usr/share/fonts</dir>
  <cachedir prefix="xdg">fontconfig</cachedir>
</fontconfig>
`;

/** Unlike Playwright's download, this brings the libraries that the machine lacks, and needs no root. */
async function unpackDebianPackages(cache: string): Promise<string> {
  await mkdir(join(cache, ".."), { recursive: true });
  const scratch = await mkdtemp(`${cache}-`);
  const [lists, archives, root] = [join(scratch, "lists"), join(scratch, "archives"), join(scratch, "root")];
  const settings = [`Dir::State::lists=${lists}`, `Dir::Cache::archives=${archives}`, "Debug::NoLocking=true"];
  const apt = (...args: string[]) => run(scratch, "apt-get", [...settings.map((one) => `-o${one}`), "-qq", ...args]);
  try {
    for (const folder of [lists, archives]) await mkdir(join(folder, "partial"), { recursive: true });
    await apt("update");
    await apt("install", "--download-only", "--reinstall", "--no-install-recommends", ...debianPackages);
    for (const file of (await readdir(archives)).filter((name) => name.endsWith(".deb"))) {
      await run(archives, "dpkg-deb", ["--extract", file, root]);
    }
    await writeFile(join(root, "fonts.conf"), fonts);
    await writeFile(join(root, "chromium"), launcher, { mode: 0o755 });
    await rename(root, cache);
  } catch (error) {
    const anotherWasFirst = existsSync(cache);
    if (!anotherWasFirst) throw error;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
  return join(cache, "chromium");
}
