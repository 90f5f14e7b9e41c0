// Preloaded into the command. At exit it tells on standard error which of the slow things have happened.
/* global process */
const vm = process.getBuiltinModule("node:vm");

const seen = new Set();

Intl.Segmenter = class extends Intl.Segmenter {
  constructor(...args) {
    super(...args);
    seen.add("segmenter");
  }
};

vm.Script = class extends vm.Script {
  constructor(source, options) {
    super(source, options);
    seen.add(this.cachedDataRejected === false ? "bytecode" : "compiling");
    if (source.includes("YAMLException")) seen.add("yaml");
  }
};

process.on("exit", () => {
  for (const name of ["crypto", "http2", "tls"]) {
    if (process.moduleLoadList.includes(`NativeModule ${name}`)) seen.add(name);
  }
  process.stderr.write([...seen].sort().join(" "));
});
