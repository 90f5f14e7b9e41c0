// The ceiling for GetStatus: grpc-js with a handler that does nothing but hand back one status.
import { promisify } from "node:util";
import { Server, ServerCredentials } from "@grpc/grpc-js";
import type { sendUnaryData } from "@grpc/grpc-js";
import type { Status } from "@muster/api/fleet";
import { encodeStatus, readinessService } from "@muster/api/server";

const response = { status: encodeStatus(JSON.parse(process.argv[2] ?? "") as Status) };
const server = new Server();
server.addService(
  { getStatus: readinessService.getStatus },
  { getStatus: (_call: unknown, answer: sendUnaryData<unknown>) => answer(null, response) },
);
const port = promisify(server.bindAsync.bind(server))("127.0.0.1:0", ServerCredentials.createInsecure());
process.on("message", (question) => {
  if (question === "address") void port.then((bound) => process.send?.({ address: `127.0.0.1:${bound}` }));
});
