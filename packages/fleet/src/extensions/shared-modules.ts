// Kinds and errors are known by identity, so a plug-in must use this thread's own copy of Muster's packages, and not
// the one that was installed with it. The command is a bundle with no file to point it to, so a resolve hook answers
// its imports with modules that re-export what is loaded here.
import { register } from "node:module";
import * as controllers from "@muster/controllers";
import * as define from "@muster/controllers/define";
import * as predicates from "@muster/predicates";
import * as readiness from "@muster/readiness";
import * as kinds from "@muster/readiness/kinds";
import * as rules from "@muster/readiness/rules";
import { defineSharedKind } from "./shared-kinds.js";

const modules = {
  "@muster/predicates": { ...predicates, defineKind: defineSharedKind },
  "@muster/readiness": readiness,
  "@muster/readiness/kinds": kinds,
  "@muster/readiness/rules": rules,
  "@muster/controllers": controllers,
  "@muster/controllers/define": define,
};

const key = "muster.modules";
/** Asks the hook to resolve a name from another place, which Node itself does only behind a flag. */
const resolveFrom = "muster-resolve:";

function urlOf(source: string): string {
  return `data:text/javascript,${encodeURIComponent(source)}`;
}

function reexport([name, exports]: [string, object]): [string, string] {
  const names = Object.keys(exports).join();
  return [name, urlOf(`export const {${names}} = globalThis[Symbol.for("${key}")]["${name}"];`)];
}

const hook = `
const urls = new Map(${JSON.stringify(Object.entries(modules).map(reexport))});
export function resolve(specifier, context, next) {
  if (urls.has(specifier)) return { url: urls.get(specifier), shortCircuit: true };
  if (!specifier.startsWith("${resolveFrom}")) return next(specifier, context);
  const [name, parentURL] = JSON.parse(specifier.slice(${resolveFrom.length}));
  return next(name, { ...context, parentURL });
}`;

let registered = false;

/** From now on, this thread's imports of Muster's packages get the running ones. */
export function shareModules(): void {
  if (registered) return;
  registered = true;
  Object.defineProperty(globalThis, Symbol.for(key), { value: modules });
  register(urlOf(hook));
}

/** Finds a package as an import in the file `parent` would. */
export function resolvePackage(name: string, parent: URL): string {
  shareModules();
  return import.meta.resolve(resolveFrom + JSON.stringify([name, parent]));
}
