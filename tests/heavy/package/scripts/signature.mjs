// Runs the engine's bench in the package's own Pyodide, which no call of the service offers.

import { readdirSync } from "node:fs";

const assets = new URL("node_modules/azul-engine/assets/", import.meta.url);
const worker = new URL(`${readdirSync(assets).find((name) => name.startsWith("worker"))}/`, assets);
const [{ host }, { startPython }, { NETWORKS }] = await Promise.all(
  ["node.js", "python.js", "files.js"].map((name) => import(new URL(name, worker))),
);

const read = ({ url }) => host.read(new URL(url, worker), () => {});
const entry = async (file) => [new URL(file.url, worker).href, await read(file)];
const python = await startPython(host, async (all) => new Map(await Promise.all(all.map(entry))));
for (const [path, file] of Object.entries(NETWORKS)) {
  python.FS.mkdirTree(python.PATH.dirname(path));
  python.FS.writeFile(path, await read(file));
}
python.runPython(`
import json
from azul_engine.evaluation.network import kernels
from azul_engine.search.benchmark import run_benchmark
print(json.dumps({"kernels": kernels(), "signature": run_benchmark().signature}))
`);
