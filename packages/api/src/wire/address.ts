import { BlockList, isIP, isIPv6 } from "node:net";
import { FleetError } from "../fleet/index.js";

export interface Address {
  readonly host: string;
  readonly port: number;
}

const hostAndPort = /^(?:\[(?<ipv6>[^\]]+)\]|(?<name>[\w.-]+)):(?<port>\d{1,5})$/;

export function parseAddress(text: string): Address {
  const { ipv6, name, port } = hostAndPort.exec(text.trim())?.groups ?? {};
  const host = ipv6 !== undefined && isIPv6(ipv6) ? ipv6 : name;
  if (host === undefined || Number(port) > 65_535) {
    throw new FleetError(
      "invalid-argument",
      `${JSON.stringify(text)} is not an address: write HOST:PORT, such as 127.0.0.1:50051 or [::1]:50051`,
    );
  }
  return { host, port: Number(port) };
}

const loopback = new BlockList();
loopback.addSubnet("127.0.0.0", 8);
loopback.addAddress("::1", "ipv6");

/** For an IP address or `localhost`. No other name is looked up, since the next answer could differ. */
export function isLoopback(host: string): boolean {
  return isIP(host) ? loopback.check(host, isIPv6(host) ? "ipv6" : "ipv4") : host.toLowerCase() === "localhost";
}

export function formatAddress({ host, port }: Address): string {
  return isIPv6(host) ? `[${host}]:${port}` : `${host}:${port}`;
}
