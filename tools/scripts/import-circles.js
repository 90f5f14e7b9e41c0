// An ESLint rule. Unlike those of the import plug-ins it counts imports of types too, which tangle a reader as much.
// Circles between packages are Nx's to find.
import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import ts from "typescript";

const cache = new Map();

function importsIn(file, text) {
  return ts
    .preProcessFile(text)
    .importedFiles.filter(({ fileName }) => fileName.startsWith("."))
    .flatMap(({ fileName, pos }) => {
      const path = resolve(dirname(file), fileName);
      const target = [".ts", ".tsx", ".js"].map((ending) => path.replace(/\.js$/, ending)).find(existsSync);
      return target ? [{ target, pos }] : [];
    });
}

/** An editor keeps ESLint running, so a file is read again once it has changed. */
function importsOf(file) {
  const { mtimeMs } = statSync(file);
  if (cache.get(file)?.mtimeMs !== mtimeMs)
    cache.set(file, { mtimeMs, imports: importsIn(file, readFileSync(file, "utf8")) });
  return cache.get(file).imports;
}

/** The shortest chain of imports from one file to another. `paths` holds the files that are known not to lead there. */
function chain(from, to, paths) {
  if (paths.has(from)) return undefined;
  paths.set(from, [from]);
  const queue = [from];
  for (const file of queue) {
    if (file === to) return paths.get(file);
    for (const { target } of importsOf(file)) {
      if (paths.has(target)) continue;
      paths.set(target, [...paths.get(file), target]);
      queue.push(target);
    }
  }
  return undefined;
}

export const noImportCircles = {
  meta: { type: "problem", messages: { circle: "Imports go round in a circle: {{files}}" } },
  create: ({ filename, sourceCode, report }) => ({
    Program() {
      const paths = new Map();
      for (const { target, pos } of importsIn(filename, sourceCode.text)) {
        const circle = chain(target, filename, paths);
        if (!circle) continue;
        const files = [filename, ...circle].map((file) => relative(dirname(filename), file)).join(" → ");
        report({ loc: sourceCode.getLocFromIndex(pos), messageId: "circle", data: { files } });
        return;
      }
    },
  }),
};
