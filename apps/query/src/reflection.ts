import type { handleBidiStreamingCall, Server, ServiceDefinition, UntypedServiceImplementation } from "@grpc/grpc-js";
import { ReflectionService } from "@grpc/reflection";
import { fileDescriptors } from "@muster/api/server";

type Handler = handleBidiStreamingCall<unknown, unknown>;

export function addReflection(server: Server): void {
  new ReflectionService({
    // Reflection takes the files from any message's definition, and reads nothing else of it.
    files: {
      format: "Protocol Buffer 3 DescriptorProto",
      type: {},
      fileDescriptorProtos: fileDescriptors.map((file) => Buffer.from(file, "base64")),
    },
  }).addToServer({
    addService(service: ServiceDefinition, handlers: UntypedServiceImplementation) {
      server.addService(service, { ServerReflectionInfo: paced(handlers.ServerReflectionInfo as Handler) });
    },
  });
}

/** The library answers every request at once, whether or not its earlier answers have been read. */
function paced(handle: Handler): Handler {
  return (call) => {
    handle(call);
    call.on("data", () => call.writableNeedDrain && call.pause()).on("drain", () => call.resume());
  };
}
