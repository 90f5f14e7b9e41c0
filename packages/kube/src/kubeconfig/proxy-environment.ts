import { BlockList, isIP } from "node:net";
import { hostOf, portOf } from "../http/url.js";

/** The proxy that Go programs such as kubectl would use for a server. */
export function proxyFromEnvironment(server: URL, env: NodeJS.ProcessEnv): string | undefined {
  const variable = (name: string): string | undefined => [env[name], env[name.toLowerCase()]].find(Boolean);
  const proxy = variable(server.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY");
  const host = hostOf(server);
  if (proxy === undefined || host === "localhost") return undefined;
  const exceptions = ["127.0.0.0/8", "::1", ...(variable("NO_PROXY") ?? "").toLowerCase().split(",")];
  if (exceptions.some((exception) => covers(exception.trim(), host, portOf(server)))) return undefined;
  return proxy.includes("://") ? proxy : `http://${proxy}`;
}

function covers(exception: string, host: string, port: number): boolean {
  if (exception === "*") return true;
  const [, network, bits] = /^(.+)\/(\d+)$/.exec(exception) ?? [];
  if (network !== undefined) return inNetwork(host, network, Number(bits));
  const [, name = exception, onlyPort] = /^\[(.+)\]:(\d+)$/.exec(exception) ?? /^([^:]+):(\d+)$/.exec(exception) ?? [];
  if (name === "" || (onlyPort !== undefined && Number(onlyPort) !== port)) return false;
  if (isIP(name) || isIP(host)) return inNetwork(host, name);
  // "example.com" covers itself and its subdomains; ".example.com" and "*.example.com" only the subdomains.
  const domain = name.replace(/^\*\./, ".");
  return domain.startsWith(".") ? host.endsWith(domain) : `.${host}`.endsWith(`.${domain}`);
}

function inNetwork(host: string, network: string, bits?: number): boolean {
  const version = isIP(network);
  const [family, allBits] = version === 4 ? (["ipv4", 32] as const) : (["ipv6", 128] as const);
  if (version === 0 || version !== isIP(host) || (bits ?? 0) > allBits) return false;
  const list = new BlockList();
  list.addSubnet(network, bits ?? allBits, family);
  return list.check(host, family);
}
