// A bundle is a copy of other people's code, and their licences ask to go with it.
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";

/** The licence of each package that went into these builds, given esbuild's metafiles. */
export async function licencesOf(metafiles) {
  const inputs = metafiles.flatMap((metafile) => Object.keys(metafile.inputs));
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  return (await Promise.all([...folders].map(licenceIn))).sort().join("\n\n");
}

async function licenceIn(folder) {
  const { name, version, license } = JSON.parse(await readFile(join(folder, "package.json"), "utf8"));
  const files = (await readdir(folder)).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  const texts = await Promise.all(files.map((file) => readFile(join(folder, file), "utf8")));
  return [`=== ${name} ${version} (${license}) ===`, ...texts].join("\n\n");
}
