import { status as codes } from "@grpc/grpc-js";
import { compareRefs, type Listing, type Ref, type Status } from "@muster/api";
import { readinessService, type ListStatusesRequest } from "@muster/api/server";
import fc from "fast-check";
import { afterEach, expect, it, vi } from "vitest";
import * as any from "../test/arbitraries.js";
import { collect, start, statusOf } from "../test/fleet.js";

const numbered = (length: number, fields?: Partial<Status>) =>
  Array.from({ length }, (_, index) => statusOf(String(index).padStart(6, "0"), fields));

async function startListing(list: () => Listing<Status>) {
  const { client, call } = await start({ listStatuses: () => Promise.resolve(list()) });
  async function page(request: Partial<ListStatusesRequest>) {
    const defaults = { filter: undefined, pageSize: 0, pageToken: "" };
    return (await collect(call(readinessService.listStatuses, { ...defaults, ...request })))[0]!;
  }
  return { client, page };
}

afterEach(() => void vi.useRealTimers());

function outliveListings() {
  vi.setSystemTime(Date.now() + 5000);
}

it("lists the fleet once for all the pages, and again when that listing is five seconds old", async () => {
  const list = vi.fn(() => ({ items: numbered(40), unsynced: [] }));
  const { page } = await startListing(list);
  const listingsAfter: number[] = [];
  let pageToken = "";
  do {
    if (listingsAfter.length === 5) outliveListings();
    pageToken = (await page({ pageSize: 5, pageToken })).nextPageToken;
    listingsAfter.push(list.mock.calls.length);
  } while (pageToken);
  expect(listingsAfter).toEqual([1, 1, 1, 1, 1, 2, 2, 2]);
});

it("gives a page again to a client that retries, and keeps two readers at one place apart", async () => {
  let items = numbered(3);
  const { page } = await startListing(() => ({ items, unsynced: [] }));
  const early = await page({ pageSize: 1 });
  items = numbered(4);
  const late = await page({ pageSize: 1 });
  const rest = async ({ nextPageToken }: typeof early) => (await page({ pageToken: nextPageToken })).items.length;
  expect([await rest(early), await rest(late), await rest(late)]).toEqual([2, 3, 3]);
});

it("sends each object that stays exactly once and in order, whatever comes and goes between pages", async () => {
  let items: Status[] = [];
  const { page } = await startListing(() => ({ items, unsynced: [] }));
  // Bit n of `presence` says whether the object exists when page n is asked for.
  const objects = fc.uniqueArray(fc.record({ ref: any.ref, presence: fc.oneof(fc.constant(-1), fc.integer()) }), {
    comparator: (a, b) => compareRefs(a.ref, b.ref) === 0,
    minLength: 4,
  });

  const property = fc.asyncProperty(objects, fc.integer({ min: 1, max: 4 }), async (all, pageSize) => {
    const sorted = all.toSorted((a, b) => compareRefs(a.ref, b.ref));
    const seen: Ref[] = [];
    let pageToken = "";
    let turn = 0;
    do {
      items = sorted.filter(({ presence }) => (presence >> turn) & 1).map(({ ref }) => statusOf("", { ref }));
      const response = await page({ pageSize, pageToken });
      expect(response.items.length).toBeLessThanOrEqual(pageSize);
      seen.push(...response.items.map(({ ref }) => ref!));
      pageToken = response.nextPageToken;
      if (++turn % 3 !== 0) outliveListings();
    } while (pageToken);

    expect(seen.slice(1).filter((ref, index) => compareRefs(seen[index]!, ref) >= 0)).toEqual([]);
    expect(seen).toEqual(
      expect.arrayContaining(sorted.filter(({ presence }) => presence === -1).map(({ ref }) => ref)),
    );
  });
  await fc.assert(property, { seed: 2, numRuns: 50 });
});

it("sends 500 items by default and 10,000 at most", async () => {
  const items = numbered(10_001);
  const { page } = await startListing(() => ({ items, unsynced: [] }));
  expect((await page({})).items).toHaveLength(500);
  expect((await page({ pageSize: 50_000 })).items).toHaveLength(10_000);
});

it("keeps a page of large items within what clients accept by default", async () => {
  const items = numbered(50, { message: "x".repeat(100_000) });
  const { page } = await startListing(() => ({ items, unsynced: [] }));
  const first = await page({});
  const second = await page({ pageToken: first.nextPageToken });
  expect([first.items.length + second.items.length, second.nextPageToken]).toEqual([50, ""]);
});

it("is followed to the end by the client, which names every cluster that any page lacked", async () => {
  const items = numbered(3, { message: "x".repeat(4_000_000) });
  const unsynced = [["a"], ["a", "b"], []];
  // Encoding a page takes so long that the next needs a new listing.
  const slow = items.map((item) => ({
    ...item,
    get since() {
      outliveListings();
      return "";
    },
  }));
  const { client } = await startListing(() => ({ items: slow, unsynced: unsynced.shift()! }));
  expect(await client.listStatuses({})).toEqual({ items, unsynced: ["a", "b"] });
});

it("refuses a negative size, a damaged token, and the token of another filter", async () => {
  const { page } = await startListing(() => ({ items: numbered(2), unsynced: [] }));
  const pageToken = (await page({ pageSize: 1 })).nextPageToken;
  const filter = { clusters: [], kind: "pod", namespace: "", name: "", labelSelector: "", notReady: false };
  for (const request of [
    { pageSize: -1 },
    { pageToken: "2" },
    { pageToken: pageToken.slice(1) },
    { pageToken, filter },
  ]) {
    await expect(page(request)).rejects.toMatchObject({ code: codes.INVALID_ARGUMENT });
  }
});
