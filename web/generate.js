/**
 * Writes every generated file under web/. With `--check` it writes nothing, and fails if one is out of date.
 */
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import openapiTS, { astToString } from 'openapi-typescript';
import { bundle } from './bundle.js';

const HEADING = '// Generated from the OpenAPI document by `npm run generate`.\n\n';
const document = JSON.parse(await readFile(join(import.meta.dirname, '../functions/openapi.json'), 'utf8'));

/** @type {(file: string, text: string) => Promise<void>} */
async function save(file, text) {
  const path = join(import.meta.dirname, file);
  if (!process.argv.includes('--check')) return writeFile(path, text);
  if ((await readFile(path, 'utf8')) === text) return;
  console.error(`${file} is out of date. Run \`npm run generate\`, and commit what it writes.`);
  process.exitCode = 1;
}

async function types() {
  // The client's methods stand for the routes, so only the schemas are wanted.
  return astToString(await openapiTS({ ...document, paths: {} }, { emptyObjectsUnknown: true }));
}

function idempotenceRules() {
  const lines = Object.entries(document.paths).flatMap(([path, operations]) =>
    Object.entries(operations).flatMap(([method, { 'x-idempotent': rule }]) =>
      rule ? `  '${method.toUpperCase()} ${path}': ${JSON.stringify(rule)},\n` : [],
    ),
  );
  const type = "Record<string, 'never' | {withField: string} | {withoutHeaders: string[]}>";
  return `/** @type {${type}} */\nexport const IDEMPOTENT = {\n${lines.join('')}};\n`;
}

await save('client/api.d.ts', HEADING + (await types()));
await save('client/src/idempotent.js', HEADING + idempotenceRules());
// Last, since the bundle holds the client.
for (const [part, script] of Object.entries(await bundle())) await save(`app/dist/${part}.js`, script);
