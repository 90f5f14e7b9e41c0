// Preloaded into the command. At exit it tells on standard error which of the slow things have happened.
/* global process */
const seen = new Set();

Intl.Segmenter = class extends Intl.Segmenter {
  constructor(...args) {
    super(...args);
    seen.add("segmenter");
  }
};

/** A debugger that is switched on is told of every script that has been loaded. */
function loadedSources() {
  const session = new (process.getBuiltinModule("node:inspector").Session)();
  const scripts = [];
  const sources = [];
  session.connect();
  session.on("Debugger.scriptParsed", ({ params }) => params.url.startsWith("file:") && scripts.push(params));
  session.post("Debugger.enable");
  for (const { scriptId } of scripts.filter(({ url }) => !url.endsWith(".cjs"))) {
    session.post("Debugger.getScriptSource", { scriptId }, (_error, { scriptSource }) => sources.push(scriptSource));
  }
  session.disconnect();
  return sources;
}

process.on("exit", () => {
  for (const name of ["crypto", "http2", "tls"]) {
    if (process.moduleLoadList.includes(`NativeModule ${name}`)) seen.add(name);
  }
  if (loadedSources().some((source) => source.includes("YAMLException"))) seen.add("yaml");
  process.stderr.write([...seen].sort().join(" "));
});
