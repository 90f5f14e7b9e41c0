import { afterEach, expect, it, vi } from "vitest";
import { ApiError } from "../errors.js";
import type { Client } from "../http/client.js";
import { defaultTimings } from "../timings.js";
import { Heartbeat } from "./heartbeat.js";

const stops: (() => void)[] = [];
afterEach(() => stops.splice(0).forEach((stop) => stop()));

it("goes on to the next kind in the same beat when one is refused", async () => {
  const asked: string[] = [];
  const json = ({ path }: { path: string }) => {
    asked.push(path.split("/").at(-1)!);
    return path.endsWith("pods") ? Promise.reject(new ApiError(403, {})) : Promise.resolve({ body: {} });
  };
  const heartbeat = new Heartbeat({ json } as unknown as Client, { ...defaultTimings, heartbeat: 300 });
  let askedAfterRefusal: string[] | undefined;
  const fail = vi.fn(() => void setImmediate(() => (askedAfterRefusal = [...asked])));
  for (const plural of ["pods", "events"]) {
    const resource = { group: "", kind: plural, plural, versions: ["v1"], namespaced: true } as const;
    stops.push(heartbeat.monitor({ resource, version: "v1", fail, markLagging: vi.fn(), onTurn: vi.fn() }));
  }
  await expect.poll(() => askedAfterRefusal).toBeDefined();
  expect(askedAfterRefusal).toEqual(["pods", "events"]);
  expect(fail).toHaveBeenCalledOnce();
});
