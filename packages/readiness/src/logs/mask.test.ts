import { expect, it } from "vitest";
import { maskArguments, maskSecrets } from "./mask.js";

it.each([
  ["non-default args: {'hf_token': 'SECRET', 'port': 8000}", "non-default args: {'hf_token': '***', 'port': 8000}"],
  ["ServerArgs(api_key='a SECRET', tp_size=2)", "ServerArgs(api_key='***', tp_size=2)"],
  ["{'api_key': ['SECRET', 'SECRET']}", "{'api_key': ***}"],
  ['Args { hf_api_token: Some("SECRET") }', 'Args { hf_api_token: Some("***") }'],
  [String.raw`body="{\"password\":\"SECRET\"}"`, String.raw`body="{\"password\":\"***\"}"`],
  ["password: hunter", "password: ***"],
  ["password='never closed SECRET", "password='***'"],
  ["+ export AWS_SECRET_ACCESS_KEY=SE/CR+ET", "+ export AWS_SECRET_ACCESS_KEY=***"],
  ["+ SIGNER_KEY=SECRET serve", "+ SIGNER_KEY=*** serve"],
  ["unrecognized arguments: --auth-token SECRET --x 1", "unrecognized arguments: --auth-token *** --x 1"],
  ["Command '['serve', '--api-key', 'SECRET']' died", "Command '['serve', '--api-key', '***']' died"],
  ["+ curl -u me:SECRET https://host", "+ curl -u me:*** https://host"],
  ["+ docker login -u me -p SECRET host", "+ docker login -u me -p *** host"],
  [String.raw`Illegal header value b'Bearer SECRET\n'`, String.raw`Illegal header value b'Bearer ***\n'`],
  ["Authorization: Basic U0VDUkVU", "Authorization: Basic ***"],
  ["dial postgres://me:SE@CR/ET@db:5432/usage", "dial postgres://me:***@db:5432/usage"],
  ["redis://:SECRET@cache", "redis://:***@cache"],
  ["GET 'https://s3/a.tar?X-Amz-Date=1&X-Amz-Signature=SECRET' failed", "GET 'https://s3/a.tar?***' failed"],
  [
    "Max retries exceeded with url: /a.bin?sig=SECRET (Caused by",
    "Max retries exceeded with url: /a.bin?*** (Caused by",
  ],
  ["bad hf_EXAMPLEEXAMPLE, nvapi-EXAMPLE-1 and sk-example-0", "bad ***, *** and ***"],
  ["as AKIAEXAMPLEEXAMPLE00 with eyJhbGciOiJub25lIn0.e30.c2ln", "as *** with ***"],
  ["-----BEGIN PRIVATE KEY-----\nSECRET\n-----END PRIVATE KEY----- is bad", "*** is bad"],
  [String.raw`request 1: prompt: 'it\'s SECRET', params: x`, "request 1: prompt: '***', params: x"],
  [`bad body {"messages": [{"content": "SECRET"}]}`, `bad body {"messages": ***`],
])("masks %s", (text, expected) => {
  expect(maskSecrets(text)).toBe(expected);
  expect(maskSecrets(expected)).toBe(expected);
});

it.each([
  "Using token KEY for login",
  "Incorrect API key provided: KEY.",
  "[(b'x-api-key', b'KEY')]",
  '{"name":"HF_TOKEN","value":"KEY"}',
  "{Name:DB_PASSWORD Value:KEY ValueFrom:nil}",
  'os.environ["HF_TOKEN"] = "KEY"',
  "<AWSAccessKeyId>KEY</AWSAccessKeyId>",
  "| api_key    | KEY |",
  "Server=a;Uid=b;Pwd=KEY;",
  "user:KEY@tcp(db:3306)/usage",
  "nats://KEY@nats:4222",
  "+ redis-cli -h cache -a KEY ping",
  "+ aws configure set aws_secret_access_key KEY",
  "Cookie: theme=dark; session=KEY",
  "SECRET_KEY_BASE=KEY HF_TOKEN_2=KEY",
  "next=token%3DKEY",
  "gsk_KEYKEY",
  `{"input": "tell me of KEY"}`,
])("masks the key in %s", (form) => {
  const once = maskSecrets(form.replace(/(?<![A-Z]_)KEY/g, "EXAMPLE0example"));
  expect(once).not.toContain("EXAMPLE0");
  expect(maskSecrets(once)).toBe(once);
});

it.each([
  "KeyError: 'Qwen3MoeForCausalLM' in tokenizer Qwen2TokenizerFast",
  "missing key 'model.layers.0.mlp' of 131072 tokens: 1234567890123",
  'secret "s3-credentials" not found',
  "max_tokens=512 tokenizer='/models/heron' #token: 15840",
  "{'hf_token': None, 'api_key': ''}",
  "failed to get token: connection refused",
  'secret "hf-token" not found',
  "in hf_hub_download and hf_raise_for_status",
  "http://etcd.serving:2379/health for me@example.com",
  "disk-pressure on task-runner-0",
  "image@sha256:0502794a4d86974839e701dadd6d06e693ec78a0f6e87f68c391e88c52154f3f",
])("leaves %s", (text) => expect(maskSecrets(text)).toBe(text));

it("masks a flag's value in the next word, and in a script", () => {
  const words = ["--api-key", "a b", "--hf-token=c d", "--max-num-batched-tokens", "8192", "serve --token e"];
  expect(maskArguments(words)).toEqual([
    ...["--api-key", "***", "--hf-token=***", "--max-num-batched-tokens", "8192", "serve --token ***"],
  ]);
});
