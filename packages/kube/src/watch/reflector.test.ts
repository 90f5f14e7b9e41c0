import type { ServerResponse } from "node:http";
import { setImmediate as nextTurn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { eventually, follow, kind, lost, never, open } from "../../test/following.js";
import {
  hang,
  line,
  page,
  refuse,
  serving,
  startScriptedServer,
  status,
  stayOpen,
  widget,
} from "../../test/scripted-server.js";
import type { Timings } from "../timings.js";

const widgets = kind("example.com", "Widget", "v1");
const [a, b] = [widget("a", "1"), widget("b", "2")];
const send = (text: string) => (response: ServerResponse) => response.end(text);

async function run(script: Parameters<typeof startScriptedServer>[0], timings: Partial<Timings> = {}) {
  const server = await startScriptedServer(script);
  return { ...server, ...follow(open(server.access, { timings }), widgets) };
}

describe("a watch", () => {
  it("survives chunks that split lines and characters", async () => {
    const object = widget("a", "2", { note: "größer 🚀" });
    async function byteByByte(response: ServerResponse) {
      for (const byte of Buffer.from(line("ADDED", object) + line("ADDED", b))) {
        response.write(Buffer.of(byte));
        await nextTurn();
      }
    }
    const { holds, objects } = await run({ watch: [byteByByte] });
    await holds("a", "b");
    expect(objects.get("a")).toEqual(object);
  });

  it("resumes from the last event or bookmark, and drops half a line", async () => {
    const { watchedFrom, types } = await run({
      watch: [
        send(line("ADDED", b) + '{"type":"ADD'),
        send(line("BOOKMARK", { metadata: { resourceVersion: "9" } })),
        (response) => response.write(line("DELETED", widget("b", "10")), () => response.destroy()),
        stayOpen,
      ],
    });
    await eventually(watchedFrom).toEqual(["1", "2", "9", "10"]);
    expect(types()).toEqual(["listed", "applied", "deleted"]);
  });

  it.each([
    ["an Expired event", send(line("ERROR", status(410, { reason: "Expired" })))],
    ["a Gone event", send(line("ERROR", status(410, { reason: "Gone" })))],
    ["HTTP 410", refuse(410)],
    ["another error event", send(line("ERROR", status(500)))],
    ["a version from the future", refuse(504, { details: { causes: [{ reason: "ResourceVersionTooLarge" }] } })],
  ])("is followed by a list, without an outage, after %s", async (_, failure) => {
    const { holds, types, watchedFrom } = await run({
      list: [page("1", [a]), page("5", [b])],
      watch: [failure, stayOpen],
    });
    await holds("b");
    await eventually(watchedFrom).toEqual(["1", "5"]);
    expect(types()).toEqual(["listed", "listed"]);
  });

  it("is lost on a line that is not an event, and lists again", async () => {
    const { types, changes } = await run({ watch: [send("<html>\n"), stayOpen] });
    await eventually(types).toEqual(["listed", "lost", "listed"]);
    expect(changes[1]).toEqual(lost("does not answer like a Kubernetes API server"));
  });

  it.each([429, 503])("waits out the Retry-After of a %i and keeps its version", async (code) => {
    const { seen, watchedFrom, types } = await run({ watch: [refuse(code, {}, { "retry-after": "1" }), stayOpen] });
    await eventually(watchedFrom).toEqual(["1", "1"]);
    expect(seen.watch[1]!.at - seen.watch[0]!.at).toBeGreaterThan(990);
    expect(types()).toEqual(["listed"]);
  });

  it("is out of sync when Retry-After outlasts its grace, and still resumes without a list", async () => {
    const throttled = refuse(429, { message: "slow down" }, { "retry-after": "2" });
    const { seen, changes, types } = await run({ watch: [throttled, stayOpen] }, { grace: 700, settle: 50 });
    await eventually(types).toEqual(["listed", "lagging", "caught-up"]);
    expect(changes[1]).toMatchObject({ message: expect.stringContaining("429") });
    expect(seen.watch[1]!.at - seen.watch[0]!.at).toBeGreaterThan(1990);
    expect(seen.list).toHaveLength(1);
  });

  it("backs off and is lost when every watch ends at once", async () => {
    const { changes, seen } = await run({ watch: [send("")] }, { grace: 700 });
    await eventually(() => changes[1]).toEqual(lost("ends each watch of Widget.example.com at once"));
    expect(seen.watch.length).toBeLessThan(30);
  });

  it("is lost when it is never accepted, and no list puts it back in sync until one is", async () => {
    const { types, seen } = await run({ watch: [hang, hang, stayOpen] }, { grace: 400, settle: 50 });
    await eventually(types).toEqual(["listed", "lost", "listed"]);
    expect(seen.list).toHaveLength(3);
  });

  it("is lost when it outlives the timeout that it asked for", async () => {
    const { changes } = await run({}, { watch: 400, grace: 400, settle: 50 });
    await eventually(() => changes[1]).toEqual(lost("did not answer within 1.4 s"));
  });

  it("holds the server back while its follower does not read", async () => {
    const event = line("ADDED", widget("a", "2", { filler: "x".repeat(100_000) }));
    let sent = 0;
    function flood(response: ServerResponse) {
      const more = () => response.write(event, (error) => error ?? (++sent < 2000 && more()));
      more();
    }
    const { access, seen } = await startScriptedServer({ watch: [flood] });
    const source = open(access, { timings: { heartbeat: 300 } });
    const changes = source.follow(widgets, (object) => object, never);
    await changes[Symbol.asyncIterator]().next();
    await eventually(() => seen.heartbeat.length).toBeGreaterThan(3);
    expect(sent).toBeLessThan(500);
  });
});

describe("a list", () => {
  it("asks for smaller pages when one is over the limit of an answer", async () => {
    const huge = Buffer.concat(Array<Buffer>(257).fill(gzipSync(Buffer.alloc(1 << 20, " "))));
    const tooLarge = (response: ServerResponse) => response.writeHead(200, { "content-encoding": "gzip" }).end(huge);
    const { holds, seen } = await run({ list: [page("1", [a], "more"), tooLarge, page("1", [b])] });
    await holds("a", "b");
    expect(seen.list.map(({ query }) => `${query.get("limit")} ${query.get("continue")}`)).toEqual([
      "500 null",
      "500 more",
      "50 more",
    ]);
  });

  it("starts again, without the earlier pages, when its continue token has expired", async () => {
    const expired = refuse(410, { reason: "Expired", metadata: { continue: "inconsistent" } });
    const { first, seen } = await run({ list: [page("1", [a], "more"), expired, page("2", [b])] });
    expect(await first()).toMatchObject({ type: "listed", objects: [b] });
    expect(seen.list.map(({ query }) => query.get("continue"))).toEqual([null, "more", null]);
  });

  it("is lost when it is slow after a 410", async () => {
    const { changes } = await run(
      { list: [page("1", [a]), hang], watch: [refuse(410, { message: "too old" })] },
      { grace: 300 },
    );
    await eventually(() => changes[1]).toEqual(lost("did not answer within 0.3 s"));
  });

  it("may take long at first, while its pages keep coming", async () => {
    const slowPages = Array.from({ length: 12 }, (_, index) => (response: ServerResponse, query: URLSearchParams) => {
      setTimeout(() => page("1", [], `page-${index}`)(response, query), 100);
    });
    const { first } = await run({ list: [...slowPages, page("1", [a])] }, { firstAnswer: 800, grace: 300 });
    expect(await first()).toMatchObject({ type: "listed", objects: [a] });
  });

  it.each([
    ["a login page", send("<html>Sign in</html>")],
    ["JSON without items", send("{}")],
    ["an item without a name", page("1", [{ metadata: {} }])],
  ])("is lost, not empty, on %s", async (_, answer) => {
    const { first } = await run({ list: [answer] });
    expect(await first()).toEqual(lost("does not answer like a Kubernetes API server"));
  });

  it("has at most six pages in flight, and a follower that waits for its turn can leave", async () => {
    const { access, seen } = await startScriptedServer({ list: [hang] });
    const source = open(access, { timings: { firstAnswer: 500 } });
    const leave = new AbortController();
    const earlier = Array.from({ length: 9 }, () => follow(source, widgets));
    const last = follow(source, widgets, undefined, leave.signal);
    for (const { first } of [...earlier, last]) expect(await first()).toEqual(lost("did not answer"));
    expect(seen.list).toHaveLength(6);
    leave.abort();
    await last.ended;
  });

  it("keeps nothing of its pages alive but what was not pruned", async () => {
    setFlagsFromString("--expose-gc");
    const collect = runInNewContext("gc") as () => void;
    const heap = () => (collect(), process.memoryUsage().heapUsed + process.memoryUsage().external);
    const pages = Array.from({ length: 40 }, (_, index) => (response: ServerResponse, query: URLSearchParams) => {
      const item = widget(`a-name-long-enough-to-be-a-slice-${index}`, "1", { filler: "x".repeat(2_000_000) });
      page("1", [item], index < 39 ? `page-${index}` : "")(response, query);
    });
    const { access } = await startScriptedServer({ list: pages });
    const before = heap();
    const { objects } = follow(open(access), widgets, ({ filler, ...rest }) => rest);
    await eventually(() => objects.size).toBe(40);
    await eventually(() => heap() - before).toBeLessThan(20_000_000);
  });
});

describe("the routine list", () => {
  it("finds what a silent watch has missed, also when versions went backwards", async () => {
    const { holds, types, watchedFrom } = await run(
      { list: [page("900", [a]), page("5", [b])] },
      { relist: 200, relistUndisturbed: 200 },
    );
    await holds("b");
    await eventually(watchedFrom).toContain("5");
    expect(types()).not.toContain("lost");
  });

  it.each([
    ["the watch was interrupted", { watch: [send(""), stayOpen], heartbeat: [page("900", [])] }],
    ["the server's version went backwards", { heartbeat: [page("5", [])] }],
  ])("comes sooner after %s, as when etcd is restored", async (_, script) => {
    const { holds } = await run(
      { list: [page("900", [a]), page("5", [b])], ...script },
      { relist: 100, heartbeat: 500 },
    );
    await holds("b");
  });

  it("is put off while nothing disturbs the watch", async () => {
    const { seen } = await run({}, { relist: 50, heartbeat: 500 });
    await eventually(() => seen.heartbeat.length).toBeGreaterThan(1);
    expect(seen.list).toHaveLength(1);
  });

  it("lets events through meanwhile, and does not take them back", async () => {
    let watching: ServerResponse;
    const newer = widget("a", "11");
    async function overtaken(response: ServerResponse, query: URLSearchParams) {
      watching.write(line("MODIFIED", newer) + line("DELETED", widget("b", "12")));
      await eventually(types).toContain("deleted");
      page("9", [a, b, widget("missed", "3")])(response, query);
    }
    const { types, changes, watchedFrom } = await run(
      { list: [page("2", [a, b]), overtaken, hang], watch: [(response) => (watching = response).flushHeaders()] },
      { relist: 300, relistUndisturbed: 300 },
    );
    await eventually(watchedFrom).toEqual(["2", "12"]);
    expect(changes.at(-1)).toMatchObject({
      type: "listed",
      resourceVersion: "12",
      objects: [widget("missed", "3"), newer],
    });
  });

  it("is no outage when it fails", async () => {
    const { holds, types } = await run(
      { list: [page("1", [a]), refuse(500), page("2", [b])] },
      { relist: 100, relistUndisturbed: 100 },
    );
    await holds("b");
    expect(types()).not.toContain("lost");
  });
});

describe("discovery", () => {
  it("does not take a stale group for an absent one", async () => {
    const { first } = await run({ discovery: [serving("Stale", [])] });
    expect(await first()).toEqual(lost("example.com/v1 is unavailable"));
  });

  it("does not take a starting server's incomplete answer for absence", async () => {
    const { holds, types } = await run({ discovery: [serving("Current", [])], list: [refuse(503), page("1", [a])] });
    await holds("a");
    expect(types()).not.toContain("unserved");
  });
});

describe("the heartbeat", () => {
  it("also serves to check a watch that has long been silent", async () => {
    const { seen } = await run(
      { heartbeat: [page("7", [])], watch: [stayOpen, send("")] },
      { heartbeat: 600, quiet: 1 },
    );
    await eventually(() => seen.watch.length).toBeGreaterThan(2);
    expect(seen.heartbeat.length).toBeLessThanOrEqual(seen.watch.length);
  });

  it("takes a 429 for a sign of life, and waits as long as it is told", async () => {
    const heartbeat = [refuse(429, {}, { "retry-after": "2" }), page("1", [])];
    const { seen, types } = await run({ heartbeat }, { heartbeat: 600 });
    await eventually(() => seen.heartbeat.length).toBeGreaterThan(2);
    expect(seen.heartbeat[1]!.at - seen.heartbeat[0]!.at).toBeGreaterThan(1990);
    expect(types()).toEqual(["listed"]);
  });

  it("is out of sync while it gets nothing but 429s, and keeps its watch", async () => {
    let answer = refuse(429);
    const { seen, types } = await run(
      { heartbeat: [(...call) => answer(...call)] },
      { heartbeat: 600, throttled: 500 },
    );
    await eventually(types).toEqual(["listed", "lagging"]);
    answer = page("1", []);
    await eventually(types).toEqual(["listed", "lagging", "caught-up"]);
    expect(seen.list).toHaveLength(1);
  });

  it("forgives a failure, but not failures that last", async () => {
    const heartbeat = [
      refuse(500, { message: "once" }),
      page("1", []),
      refuse(500, { message: "etcdserver: no leader" }),
    ];
    const { changes } = await run({ heartbeat }, { heartbeat: 400 });
    await eventually(() => changes[1]).toEqual(lost("etcdserver: no leader"));
  });
});
