import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { receive, unpack } from "./body.js";
import type { TakeChunk } from "./link.js";

const page = "a page of pods ".repeat(100_000);

function answer(body: Buffer, encoding?: string) {
  const read = (take: TakeChunk) => Promise.resolve(take(body));
  return receive({ status: 200, headers: { "content-encoding": encoding }, read });
}

const gunzipped = async (body: Buffer) => unpack(await answer(body, "gzip"), String);

it.each([
  ["plain", Buffer.from(page), undefined],
  ["compressed", gzipSync(page, { level: 0 }), "gzip"],
])("frees a large %s answer once it has been read, without waiting for the collector", async (_, body, encoding) => {
  const received = await answer(body, encoding);
  const [text, bytes] = await unpack(received, (unpacked) => [unpacked.toString(), unpacked] as const);
  expect(text === page).toBe(true);
  expect([received.bytes.buffer.byteLength, bytes.buffer.byteLength]).toEqual([0, 0]);
});

it("leaves alone the memory that a small answer shares with others", async () => {
  const [first, second] = [await answer(Buffer.from("first")), await answer(Buffer.from("second"))];
  expect([await unpack(first, String), await unpack(second, String)]).toEqual(["first", "second"]);
});

it("unpacks all of an answer that is larger than its last bytes say", async () => {
  expect((await gunzipped(Buffer.concat([gzipSync(page), gzipSync("end")]))) === `${page}end`).toBe(true);
});

it.each([1, 20, -1])("refuses a compressed answer that is cut at byte %i", async (end) => {
  await expect(gunzipped(gzipSync(page).subarray(0, end))).rejects.toThrow("unexpected end of file");
});
