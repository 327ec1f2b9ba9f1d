// Starts Pyodide, with the engine's modules in it.

import { FILES, LOCK } from "./files.js";
import { loadPyodide } from "./pyodide.js";

const address = ({ url }) => new URL(url, import.meta.url);

/** `download(files)` gives the bytes of each, by its address. */
export async function startPython(host, download) {
  const files = await download(Object.values(FILES));
  const load = (locate) =>
    loadPyodide({
      indexURL: locate(new URL(".", address(FILES.wasm))),
      stdLibURL: locate(address(FILES.stdlib)),
      lockFileContents: LOCK,
      stdin: () => null,
      stdout: console.log,
      stderr: console.error,
    });
  const python = await host.startPyodide(load, files);
  const extractDir = python.pyimport("site").getsitepackages()[0];
  python.unpackArchive(files.get(address(FILES.engine).href), "zip", { extractDir });
  return python;
}
