#!/usr/bin/env node
// The installed command.
import module from "node:module";

// Node 20 has no compile cache. It serves only what is imported after this call.
(module as { enableCompileCache?: () => unknown }).enableCompileCache?.();
await import("./main.js");
