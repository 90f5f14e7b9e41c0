import type { ControllerDefinition } from "@muster/controllers/define";
import type { CustomRule } from "@muster/custom-rules";
import { entry } from "@muster/predicates";
import { builtInSystems } from "@muster/readiness";
import type { Deadlines } from "@muster/readiness";
import { catalog, catalogOf } from "@muster/readiness/rules";
import type { Catalog } from "@muster/readiness/rules";
import type { Plugin } from "./plugin.js";

/** How the configuration changes Muster's rules and controllers. Plain data, from which each thread builds its own. */
export interface Extensions {
  readonly rules?: readonly CustomRule[] | undefined;
  /** Those that are false are switched off. */
  readonly systems?: Readonly<Record<string, boolean>> | undefined;
  /** The URLs of their modules. */
  readonly plugins?: readonly string[] | undefined;
  readonly deadlines?: Deadlines | undefined;
  /** The keys of the labels that statuses carry. */
  readonly statusLabels?: readonly string[] | undefined;
}

const catalogs = new Map<string, Promise<Catalog>>();

/** Clusters with the same extensions share one. CEL and the plug-in loader are loaded only if they are needed. */
export function catalogFor(extensions: Extensions): Promise<Catalog> {
  const { rules = [], systems = {}, plugins = [], deadlines, statusLabels = [] } = extensions;
  if (rules.length + Object.keys(systems).length + plugins.length + statusLabels.length === 0 && !deadlines)
    return Promise.resolve(catalog);
  return entry(catalogs, JSON.stringify([rules, systems, plugins, deadlines, statusLabels]), async () => {
    const added = (await pluginsOf(extensions)).flatMap((plugin) => plugin.systems);
    const custom = rules.length > 0 ? [(await import("@muster/custom-rules")).systemOf(rules)] : [];
    return catalogOf(
      [...[...builtInSystems, ...added].filter(({ name }) => systems[name] !== false), ...custom],
      deadlines,
      statusLabels,
    );
  });
}

export async function controllersFor(extensions: Extensions): Promise<ControllerDefinition[]> {
  const { builtInControllers } = await import("@muster/controllers");
  return [...builtInControllers, ...(await pluginsOf(extensions)).flatMap(({ controllers }) => controllers)];
}

async function pluginsOf({ plugins = [] }: Extensions): Promise<Plugin[]> {
  const loaded: Plugin[] = [];
  // One by one, since the first to define a kind defines it for all.
  for (const url of plugins) loaded.push(await (await import("./plugin.js")).loadPlugin(url));
  return loaded;
}
