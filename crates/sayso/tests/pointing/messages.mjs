// Holds each line of a file against the published schema of Cucumber Messages.

import Ajv from "ajv/dist/2020.js";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import process from "node:process";
import { URL } from "node:url";

const schema = new URL("../../../../node_modules/@cucumber/messages/messages.schema.json", import.meta.url);
const isValid = new Ajv({ strict: false }).compile(JSON.parse(readFileSync(schema, "utf8")));
assert.ok(!isValid({ pickle: {} }));
for (const line of readFileSync(process.argv[2], "utf8").trim().split("\n")) {
  assert.ok(isValid(JSON.parse(line)), JSON.stringify(isValid.errors));
}
