// The checks of a configuration that need its plug-ins loaded and its rules compiled.
import { stat } from "node:fs/promises";
import { dirname, isAbsolute, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { FleetError } from "@muster/api/fleet";
import { controllerNames } from "@muster/controllers/settings";
import { kindId, messageOf } from "@muster/predicates";
import type { Path } from "@muster/predicates";
import type { Plugin } from "../extensions/plugin.js";
import type { Config } from "./schema.js";

export interface Problem {
  readonly path: Path;
  readonly message: string;
}

interface Loaded extends Plugin {
  readonly name: string;
  readonly url: string;
}

/** Gives the configuration with its plug-ins as URLs, and with the controllers that there then are. */
export async function withExtensions(config: Config, file: string): Promise<{ config: Config; problems: Problem[] }> {
  const plugins: Loaded[] = [];
  for (const [at, name] of (config.plugins ?? []).entries()) {
    try {
      plugins.push(await load(name, file, plugins));
    } catch (error) {
      const message = messageOf(error instanceof FleetError ? (error.cause ?? error) : error);
      // What follows may need its systems and controllers, and would only add noise.
      return { config, problems: [{ path: ["plugins", at], message: `cannot load ${name}: ${message}` }] };
    }
  }
  const controllers = [...controllerNames, ...plugins.flatMap((plugin) => plugin.controllers.map(({ name }) => name))];
  const problems = [
    ...unknownControllers(config, controllers),
    ...(await problemsOfSystems(config, plugins)),
    ...(await problemsOfRules(config, plugins)),
  ];
  if (plugins.length === 0) return { config, problems };
  return { config: { ...config, plugins: plugins.map(({ url }) => url), controllers }, problems };
}

async function load(name: string, file: string, earlier: readonly Loaded[]): Promise<Loaded> {
  const url = await urlOf(name, file);
  const plugin = await (await import("../extensions/plugin.js")).loadPlugin(url);
  const taken = new Set([
    ...controllerNames,
    ...earlier.flatMap(({ controllers }) => controllers.map((one) => one.name)),
  ]);
  for (const controller of plugin.controllers) {
    if (taken.has(controller.name)) throw new Error(`there is already a controller called ${controller.name}`);
    taken.add(controller.name);
  }
  return { ...plugin, name, url };
}

async function urlOf(name: string, file: string): Promise<string> {
  const isPath = isAbsolute(name) || name.startsWith(".") || (!name.includes("/") && /\.[cm]?[jt]s$/.test(name));
  if (!isPath) return (await import("../extensions/shared-modules.js")).resolvePackage(name, pathToFileURL(file));
  const path = resolve(dirname(file), name);
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile())
    throw new Error(found ? `${path} is a folder; name the file in it` : `there is no file ${path}`);
  return pathToFileURL(path).href;
}

function unknownControllers({ manage, groups = [], clusters = {} }: Config, known: readonly string[]): Problem[] {
  const lists: [Path, readonly string[] | undefined][] = [
    [[], manage],
    ...groups.map((group, at): [Path, typeof manage] => [["groups", at], group.manage]),
    ...Object.entries(clusters).map(([name, own]): [Path, typeof manage] => [["clusters", name], own.manage]),
  ];
  const message = `must be one of ${known.join(", ")}`;
  return lists.flatMap(([path, names = []]) =>
    names.flatMap((name, at) => (known.includes(name) ? [] : [{ path: [...path, "manage", at], message }])),
  );
}

async function problemsOfSystems({ systems }: Config, plugins: readonly Loaded[]): Promise<Problem[]> {
  if (!systems && plugins.length === 0) return [];
  const [{ builtInSystems }, { catalogOf }] = await Promise.all([
    import("@muster/readiness"),
    import("@muster/readiness/rules"),
  ]);
  const all = [...builtInSystems];
  for (const [at, plugin] of plugins.entries()) {
    all.push(...plugin.systems);
    try {
      catalogOf(all.filter(({ name }) => systems?.[name] !== false));
    } catch (error) {
      return [{ path: ["plugins", at], message: `cannot load ${plugin.name}: ${messageOf(error)}` }];
    }
  }
  const names = all.map(({ name }) => name).sort();
  const message = `is no system that can be switched off; those are ${names.join(", ")}`;
  return Object.keys(systems ?? {}).flatMap((name) =>
    names.includes(name) ? [] : [{ path: ["systems", name], message }],
  );
}

async function problemsOfRules({ rules }: Config, plugins: readonly Loaded[]): Promise<Problem[]> {
  if (!rules) return [];
  const { problemsOf } = await import("@muster/custom-rules");
  const clashes = rules.flatMap((rule, at): Problem[] => {
    const plugin = plugins.find(({ kinds }) => kinds.some(({ id }) => id === kindId(rule)));
    return plugin ? [{ path: [at, "kind"], message: `the plug-in ${plugin.name} defines ${kindId(rule)}` }] : [];
  });
  return [...problemsOf(rules), ...clashes].map(({ path, message }) => ({ path: ["rules", ...path], message }));
}
