// Drives `sayso mcp` with the official client. The argument is the program.

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import process from "node:process";

const client = new Client({ name: "test", version: "1" });
const args = ["mcp", "--secret", "pass=hunter22"];
await client.connect(new StdioClientTransport({ command: process.argv[2], args, env: process.env }));

async function call(name, given = {}) {
  const { content, isError, structuredContent } = await client.callTool({ name, arguments: given });
  assert.doesNotMatch(JSON.stringify([content, structuredContent]), /hunter22/);
  return { text: content[0].text, isError, ...structuredContent };
}

async function step(text, status, refs) {
  const result = await call("step", { text, refs });
  assert.equal(result.status, status, `${text}: ${result.text}`);
  return result;
}

const { tools } = await client.listTools();
assert.deepEqual(tools.map((own) => own.name), ["open", "look", "step", "save", "run"]);
assert.match(client.getInstructions(), /\{\{pass\}\}/);
assert.match((await call("look")).text, /call open first/);
assert.ok((await call("open", { url: "file:///" })).isError);
assert.match((await call("open", { url: "/" })).text, /heading "Members"/);

const { text: outline } = await call("look");
const ref = (pattern) => new RegExp(`${pattern} (e\\d+)`).exec(outline)?.[1] ?? assert.fail(outline);
const [moreAnn, remindAnn, remindBob] = ['"12" e\\d+ \\| button[^|]*?', '"Ann".*"Remind"', '"Bob".*"Remind"'].map(ref);
assert.equal((await step("click Remind", "unclear")).candidates.length, 2);
// Refs are held to the step.
await step("click Remind", "unclear", [remindBob]);
await step("click Remind for Bob", "unclear", [remindAnn]);
await step("click the gizmo for Bob", "unclear", [moreAnn]);
await step("click the gizmo", "unclear", [ref('"Purge"')]);
await step("Ann's arrears should be 40", "unclear", [ref('"40"')]);
await step("click the gizmo", "error", ["e999"]);
assert.match((await step("click the gizmo for Ann", "passed", [moreAnn])).changed, /Noted/);
await step('type "{{pass}}" into "Password"', "passed");
await step('"Dues" for "Bob" is "41"', "failed");
await step('"Dues" for "Bob" is "40"', "passed");

symlinkSync("..", "way-out");
for (const path of ["../a.feature", "way-out/a.feature", "new/../../a.feature", "mine.feature", "sayso.toml"]) {
  assert.ok((await call("save", { path })).isError, path);
}
assert.equal(readFileSync("mine.feature", "utf8"), "mine");
assert.match((await call("save", { path: "tests/a.feature", name: "More for Ann" })).text, /4 steps/);
assert.match((await call("run", { paths: ["way-out"] })).text, /outside the project/);
assert.equal((await call("run", { paths: ["tests"], frozen: true })).status, "passed");
await client.close();
