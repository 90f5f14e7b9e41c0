// The SOCKS client is loaded on demand, which works differently in the bundle than in the source.
import { readFile, writeFile } from "node:fs/promises";
import { startControlPlane, writeKubeconfig } from "@muster/testing";
import { expect, it, onTestFinished } from "vitest";
import { startSocksProxy } from "../packages/kube/test/middlemen.js";
import { killAfterTest, muster, startOperator } from "./support/muster.js";

it("reaches a cluster through a SOCKS proxy, from a command and from a worker", async () => {
  const plane = await startControlPlane();
  onTestFinished(() => plane.stop());
  const { address, asked } = await startSocksProxy(plane.server);
  const kubeconfig = await writeKubeconfig([plane]);
  const config = JSON.parse(await readFile(kubeconfig, "utf8"));
  config.clusters[0].cluster["proxy-url"] = `socks5://${address}`;
  await writeFile(kubeconfig, JSON.stringify(config));
  const operator = await startOperator(["--kubeconfig", kubeconfig, "--workers", "1"]);
  killAfterTest(operator);

  for (const source of [
    ["--kubeconfig", kubeconfig],
    ["--server", operator.address],
  ]) {
    const explain = () => muster(["explain", "namespace/default", ...source]);
    await expect.poll(explain).toMatchObject({ code: 0, stdout: expect.stringContaining("Namespace/default") });
  }
  expect(new Set(asked)).toEqual(new Set([new URL(plane.server).host]));
});
