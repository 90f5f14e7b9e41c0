// The floor: one watch of pods for each cluster, which only splits lines. It notes when each of the first arrived.
import { once } from "node:events";
import { connect } from "node:http2";
import { text } from "node:stream/consumers";

const [server = "", ca, token, clusters] = process.argv.slice(2);
const headers = { authorization: `Bearer ${token ?? ""}` };
let arrivals: number[] = [];

async function watch(notes: boolean): Promise<void> {
  const session = connect(server, { ca });
  const page = await text(session.request({ ...headers, ":path": "/api/v1/pods?limit=1" }));
  const { resourceVersion } = (JSON.parse(page) as { metadata: { resourceVersion: string } }).metadata;
  const stream = session.request({ ...headers, ":path": `/api/v1/pods?watch=1&resourceVersion=${resourceVersion}` });
  stream.on("data", (chunk: Buffer) => {
    const now = Number(process.hrtime.bigint()) / 1e6;
    for (let at = chunk.indexOf(10); at !== -1; at = chunk.indexOf(10, at + 1)) if (notes) arrivals.push(now);
  });
  await once(stream, "response");
}

const watching = Promise.all(Array.from({ length: Number(clusters) }, (_, at) => watch(at === 0)));
process.on("message", (question) => {
  if (question !== "arrivals") return;
  void watching.then(() => {
    process.send?.({ arrivals });
    arrivals = [];
  });
});
