// Serves the bundle and appends each POST /api/KIND to STATE/saved.jsonl.
// The pages always start from their own sample data, so no case sees what another saved.
import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const [port, state] = process.argv.slice(2);
const dist = new URL("../dist/", import.meta.url);
const assets = new Map(readdirSync(dist).map((name) => [`/${name}`, readFileSync(new URL(name, dist))]));
const types = { ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const shell = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Ledgerly</title>
<link rel="icon" href="data:,"><link rel="stylesheet" href="/app.css"><div id="app"></div><script src="/app.js"></script></html>`;

createServer(async (request, response) => {
  const path = request.url.split("?")[0];
  if (request.method === "POST" && path.startsWith("/api/")) {
    try {
      const chunks = [];
      for await (const chunk of request) chunks.push(chunk);
      const record = { ...JSON.parse(Buffer.concat(chunks)), kind: path.slice("/api/".length) };
      appendFileSync(join(state, "saved.jsonl"), `${JSON.stringify(record)}\n`);
      response.writeHead(204).end();
    } catch {
      response.writeHead(400).end();
    }
  } else if (assets.has(path)) {
    response.writeHead(200, { "content-type": types[extname(path)] ?? "application/octet-stream" }).end(assets.get(path));
  } else {
    response.writeHead(200, { "content-type": "text/html" }).end(shell);
  }
}).listen(Number(port), "127.0.0.1");
